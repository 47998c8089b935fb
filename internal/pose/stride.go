package pose

import (
	"math"
	"slices"
	"sync"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/character"
)

// stride drives a clip by the distance that its binding travels.
type stride struct {
	gait character.Gait
	// timing is measured when a pose first needs it, and is shared by all Posers of the scene.
	timing func() *strideTiming
}

// strideTiming is how much of its animation a stride-matched clip has played on each frame.
type strideTiming struct {
	odometer
	// start is the seconds played on its first frame.
	start float64
}

// played returns how many seconds of its animation a clip has played by a frame, over all its loops and with its offset.
func (c *playingClip) played(rate doc.FrameRate, frame float64) float64 {
	if c.stride == nil {
		return Played(c.Clip, rate, frame)
	}
	timing := c.stride.timing()
	return timing.start + timing.at(frame)/c.stride.gait.Velocity.Len()
}

// fastest returns the highest speed at which a clip plays.
func (c *playingClip) fastest(rate doc.FrameRate) float64 {
	if c.stride == nil {
		return c.Speed
	}
	return rate.Frames(c.stride.timing().fastest) / c.stride.gait.Velocity.Len()
}

// span returns the seconds in one loop.
func (c *playingClip) span() float64 { return max(c.OutSeconds.Or(c.animation.Length)-c.InSeconds, 0) }

func gaitOf(c *doc.Clip, a *character.Animation) (character.Gait, error) {
	return a.Gait(c.InSeconds, c.OutSeconds.Or(a.Length))
}

// planStrides gives a stride to each clip of a layer that asks for one and walks.
func (s *Scene) planStrides(binding int, layer *playingLayer) {
	type cycle struct {
		animation *character.Animation
		in        float64
		out       doc.Optional[float64]
		loop      bool
	}
	latest := map[cycle]*playingClip{}
	for i := range layer.clips {
		c := &layer.clips[i]
		if !c.MatchStride || c.animation == nil {
			continue
		}
		gait, err := gaitOf(c.Clip, c.animation)
		if err != nil {
			const message = "cannot match the stride of its clip %q, since %v; it plays at its own speed"
			s.reportMissing(binding, engine.MissingStride, false, message, c.ID, err)
			continue
		}
		key := cycle{c.animation, c.InSeconds, c.OutSeconds, c.Loop}
		earlier := latest[key]
		latest[key] = c
		s.asksForStrides = true
		c.stride = &stride{gait, sync.OnceValue(func() *strideTiming { return s.timeStride(binding, c, earlier) })}
	}
}

func (s *Scene) timeStride(binding int, c, earlier *playingClip) *strideTiming {
	rate := s.program.Document().Rate
	timing := &strideTiming{start: max(c.OffsetSeconds, 0)}
	if earlier != nil && c.resumes(earlier, rate) {
		timing.start = earlier.played(rate, float64(c.StartFrame))
	}
	if c.Speed > 0 {
		timing.odometer = s.measureTravel(binding, c.stride.gait.Velocity, c.StartFrame, c.EndFrame)
	}
	// A walk backwards starts whole loops later, so that no game is given a time before the animation's.
	if lowest := timing.start + timing.lowest/c.stride.gait.Velocity.Len(); lowest < 0 && c.Loop && c.span() > 0 {
		timing.start += c.span() * math.Ceil(-lowest/c.span())
	}
	return timing
}

// resumes reports whether c goes on from where an earlier clip of the same walk is, as the pieces of a split or a time edit must.
// Those edits know no model, so the offsets that they write follow the clock.
func (c *playingClip) resumes(earlier *playingClip, rate doc.FrameRate) bool {
	if earlier.EndFrame >= c.StartFrame && (c.Loop || c.OffsetSeconds > earlier.OffsetSeconds) {
		return true
	}
	apart := c.OffsetSeconds - Played(earlier.Clip, rate, float64(c.StartFrame))
	if c.Loop {
		apart = math.Remainder(apart, c.span())
	}
	return math.Abs(apart) < 1e-4
}

// MatchesStride reports whether the distance that a binding travels drives any of its clips.
func (s *Scene) MatchesStride(binding int) bool {
	b := s.nodes[binding].animator
	return b != nil && slices.ContainsFunc(b.layers, func(l playingLayer) bool {
		return slices.ContainsFunc(l.clips, func(c playingClip) bool { return c.stride != nil })
	})
}

// touchStrides marks the bindings whose strides must be measured again, since they or what they follow may move differently in next.
func (s *Scene) touchStrides(next *Scene, touched []bool) {
	if !s.asksForStrides {
		return
	}
	moved := slices.Clone(touched)
	for track, owner := range s.owners {
		if owner != None && s.program.Track(track) != next.program.Track(track) {
			moved[owner] = true
		}
	}
	for _, i := range s.order {
		moved[i] = moved[i] || slices.ContainsFunc(s.nodes[i].needs, func(needed int) bool { return moved[needed] })
	}
	for i, turned := range s.withFacers(moved) {
		touched[i] = touched[i] || turned && s.MatchesStride(i)
	}
}

// Gait returns how a clip would cover the ground on a binding's model, or why it would not.
// It returns neither if the animation is missing or still loading.
func (s *Scene) Gait(binding int, c *doc.Clip) (character.Gait, error) {
	model := s.Model(binding)
	source := model
	if model != nil && c.Source != "" {
		source, _ = s.sourceOf(c) // Missing reports it
	}
	if source == nil || source.Animation(c.Animation) == nil {
		return character.Gait{}, nil
	}
	return gaitOf(c, model.Retarget(source.Animation(c.Animation)))
}

// StrideOffset returns the OffsetSeconds with which a stride-matched clip keeps its poses if it starts on another frame.
// It reports false for any other clip.
func (s *Scene) StrideOffset(binding int, clipID string, frame int) (float64, bool) {
	c := s.strideClip(binding, clipID)
	if c == nil {
		return 0, false
	}
	played := c.played(s.program.Document().Rate, float64(frame))
	if velocity := c.stride.gait.Velocity; frame < c.StartFrame && c.Speed > 0 {
		before := s.measureTravel(binding, velocity, frame, c.StartFrame)
		played -= before.at(float64(c.StartFrame)) / velocity.Len()
	}
	if c.Loop && c.span() > 0 {
		played -= c.span() * math.Floor(played/c.span())
	}
	return max(played, 0), true
}

func (s *Scene) strideClip(binding int, id string) *playingClip {
	if b := s.nodes[binding].animator; b != nil {
		for _, layer := range b.layers {
			if i := slices.IndexFunc(layer.clips, func(c playingClip) bool { return c.ID == id && c.stride != nil }); i >= 0 {
				return &layer.clips[i]
			}
		}
	}
	return nil
}
