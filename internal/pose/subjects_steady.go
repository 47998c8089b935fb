package pose

import (
	"maps"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/doc"
	"cueline/internal/character"
	"cueline/internal/rigs"
)

const (
	// steadySeconds is how far before and after a moment a subject's motion is averaged. A punch is shorter, and a crouch is not.
	steadySeconds = 1
	// steadyRate is about how many samples a second that takes.
	steadyRate = 30
	// headingJump is the turn between two samples, in radians, that counts as a jump, which a camera makes too.
	headingJump = 1.3
)

// FramingReach returns how many frames before and after a moment a Frame rig looks at its subjects.
func FramingReach(rate doc.FrameRate) int {
	return int(min(math.Ceil(rate.Frames(steadySeconds)), doc.MaxFrame)) + 1
}

// bodyHistory remembers a subject on whole frames, for all the cameras that frame it.
type bodyHistory struct {
	measures *character.Measures
	samples  map[float64]*bodySample
}

type bodySample struct {
	landmarks character.Landmarks
	heading   float64
}

// For returns a poser of a later scene. It keeps what p knows of the subjects that the edit left alone, so that dragging
// a camera's key does not pose them again. p may be nil.
func (p *Poser) For(next *Scene) *Poser {
	poser := next.Poser()
	if p == nil || len(p.framed) == 0 {
		return poser
	}
	same := next.SamePoses(p.scene)
	for _, i := range p.framed {
		if same != nil && same[i] {
			h := p.states.at(i).body
			poser.states.at(i).body = &bodyHistory{h.measures, maps.Clone(h.samples)}
			poser.framed = append(poser.framed, i)
		}
	}
	return poser
}

func (p *Poser) bodySample(binding int, h *bodyHistory, frame float64) *bodySample {
	const maxRemembered = 1 << 12
	frame = mgl64.Clamp(frame, 0, float64(max(p.scene.program.Document().Duration, 0)))
	sample := h.samples[frame]
	if sample == nil {
		t := p.scene.lookBack(frame)
		sample = &bodySample{landmarks: p.ownLandmarks(binding, h.measures, t)}
		sample.heading = headingOf(&p.inScene(binding, t).Transform, h.measures)
		if len(h.samples) >= maxRemembered {
			clear(h.samples)
		}
		h.samples[frame] = sample
	}
	return sample
}

func headingOf(place *Transform, measures *character.Measures) float64 {
	forward := place.Axes.Mul3x1(measures.Rest.Face)
	return math.Atan2(forward[1], forward[0])
}

// steadied returns a binding as a Frame rig sees it. The average is centred on the moment, so it does not lag.
func (p *Poser) steadied(binding int, t Time) rigs.Subject {
	state := p.states.at(binding)
	if state.body == nil {
		state.body = &bodyHistory{p.scene.Measures(binding), map[float64]*bodySample{}}
		p.framed = append(p.framed, binding)
	}
	h, rate := state.body, p.scene.program.Document().Rate
	step := mgl64.Clamp(math.Round(rate.Frames(1.0/steadyRate)), 1, doc.MaxFrame)
	reach := mgl64.Clamp(rate.Frames(steadySeconds), step, 2*steadyRate*step)
	now := mgl64.Clamp(t.Scene, 0, doc.MaxFrame)
	base := p.bodySample(binding, h, math.Floor(now))
	s := rigs.Subject{Measures: h.measures, Steady: base.landmarks, Heading: base.heading}

	// Differences from the nearest sample are summed, so that what is still stays exactly so.
	var sum character.Landmarks
	var turn, total float64
	sums, bases := sum.Points(), base.landmarks.Points()
	before := math.Floor(now/step) * step
	for _, side := range [...]struct{ first, step float64 }{{before, -step}, {before + step, step}} {
		heading, turned := base.heading, 0.0
		for frame := side.first; math.Abs(frame-now) < reach; frame += side.step {
			sample, x := p.bodySample(binding, h, frame), (frame-now)/reach
			weight := (1 - x*x) * (1 - x*x)
			for i, point := range sample.landmarks.Points() {
				*sums[i] = sums[i].Add(point.Sub(*bases[i]).Mul(weight))
			}
			sum.Face = sum.Face.Add(sample.landmarks.Face.Sub(base.landmarks.Face).Mul(weight))
			if by := math.Remainder(sample.heading-heading, 2*math.Pi); math.Abs(by) < headingJump {
				turned += by
			}
			heading = sample.heading
			turn += turned * weight
			total += weight
		}
	}
	if total > 0 {
		for i, point := range s.Steady.Points() {
			*point = point.Add(sums[i].Mul(1 / total))
		}
		s.Steady.Face = s.Steady.Face.Add(sum.Face.Mul(1 / total))
		s.Heading += turn / total
	}
	s.Head = p.ownLandmarks(binding, h.measures, t).Head
	s.Place = p.inScene(binding, t).Matrix()
	return s
}
