package pose

import (
	"cmp"
	"math"
	"slices"
	"sort"
	"sync"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/character"
)

// footLock holds a humanoid's planted feet in place while its clips match their stride.
// It is planned from the clips and the binding's travel alone, so it is a function of the time.
type footLock struct {
	// sections are in order. Each starts and ends with the clips' own stance, so none depends on another.
	sections []lockSection
	// step is the frames between two stances.
	step    float64
	rotates []int
}

type lockSection struct {
	frames engine.Extent
	// stances are planned when a pose first needs them, and are shared by all Posers of the scene.
	stances func() []character.Stance
}

const (
	// settleSeconds is the time after a walk in which the feet may step into the stance that follows it.
	settleSeconds = 1
	// sectionSeconds bounds the work of the first pose after an edit.
	sectionSeconds = 20
	maxSections    = 1 << 12
)

// planFootLock gives a lock to a humanoid that walks, and lists the joints that it changes.
func (s *Scene) planFootLock(binding int, b *animator) {
	if !s.asksForStrides {
		return
	}
	settle := math.Ceil(b.rate.Frames(settleSeconds))
	walks := b.walks(settle, float64(s.program.Document().Duration))
	if len(walks) == 0 || b.model.Legs() == nil {
		return
	}
	// A game must be able to name each joint in a track.
	rotated, moved := b.model.Legs().Joints()
	if rotated == nil || slices.ContainsFunc(slices.Concat(rotated, moved), func(node int) bool { return !b.model.Nameable(node) }) {
		return
	}
	b.footLock = &footLock{step: footStep(b.rate), rotates: rotated}
	for _, walk := range walks {
		count := min(math.Ceil(b.rate.Seconds(walk.Size())/sectionSeconds), maxSections)
		edge := func(i float64) float64 { return walk.Min + math.Round(i*(walk.Size()+settle)/count) }
		for i := 0.0; i < count; i++ {
			frames := engine.Extent{Min: edge(i), Max: edge(i + 1)}
			plan := func() []character.Stance { return s.planStances(binding, frames, walk.Max) }
			b.footLock.sections = append(b.footLock.sections, lockSection{frames, sync.OnceValue(plan)})
		}
	}
	b.moves = b.moves.Union(b.footLock.frames())
	n := s.nodes[binding]
	n.riggedJoints, n.movedJoints = slices.Sorted(slices.Values(rotated)), moved
}

// walks returns the runs of frames in which clips drive the legs by their stride. Those within a gap of each other are one.
func (b *animator) walks(gap, duration float64) []engine.Extent {
	var clips []engine.Extent
	for _, layer := range b.layers {
		for _, c := range layer.clips {
			frames := engine.Extent{Min: float64(c.StartFrame), Max: min(float64(c.EndFrame), duration)}
			if c.stride != nil && c.mask == (character.Mask{}) && frames.Max > frames.Min {
				clips = append(clips, frames)
			}
		}
	}
	return joinWalks(clips, gap)
}

// FootLocks returns the runs of frames in which a binding's feet may be locked, whatever its model. Each is planned as a whole.
func FootLocks(d *doc.Document, b *doc.Binding) []engine.Extent {
	var clips []engine.Extent
	for _, c := range b.Clips {
		if b.Model != "" && c.MatchStride && c.EndFrame > c.StartFrame {
			clips = append(clips, engine.Extent{Min: float64(c.StartFrame), Max: float64(c.EndFrame)})
		}
	}
	settle := math.Ceil(d.Rate.Frames(settleSeconds))
	locks := joinWalks(clips, settle)
	for i := range locks {
		locks[i].Max += settle
	}
	return locks
}

func joinWalks(clips []engine.Extent, gap float64) (walks []engine.Extent) {
	slices.SortFunc(clips, func(a, b engine.Extent) int { return cmp.Compare(a.Min, b.Min) })
	for _, frames := range clips {
		if last := len(walks) - 1; last >= 0 && frames.Min <= walks[last].Max+gap {
			walks[last] = walks[last].Union(frames)
		} else {
			walks = append(walks, frames)
		}
	}
	return walks
}

// frames returns those outside which the lock does nothing.
func (l *footLock) frames() engine.Extent {
	return l.sections[0].frames.Union(l.sections[len(l.sections)-1].frames)
}

// lockFeet changes the clips' pose on a frame so that its planted feet hold.
func (b *animator) lockFeet(pose *ModelPose, frame float64) {
	l := b.footLock
	if l == nil {
		return
	}
	i := sort.Search(len(l.sections), func(i int) bool { return l.sections[i].frames.Max > frame })
	if i < len(l.sections) && frame > l.sections[i].frames.Min {
		stance := stanceAt(l.sections[i].stances(), (frame-l.sections[i].frames.Min)/l.step)
		b.model.Legs().Shift(pose, &stance)
	}
}

// stanceAt follows a Catmull-Rom spline, so that the legs have no corners for an export to key.
func stanceAt(stances []character.Stance, place float64) (out character.Stance) {
	whole, x := math.Modf(place)
	weights := [...]float64{x * (-0.5 + x*(1-0.5*x)), 1 + x*x*(1.5*x-2.5), x * (0.5 + x*(2-1.5*x)), x * x * 0.5 * (x - 1)}
	for i, weight := range weights {
		s := &stances[min(max(int(whole)+i-1, 0), len(stances)-1)]
		out.Crouch += weight * s.Crouch
		for foot := range s.Feet {
			out.Feet[foot].Offset = out.Feet[foot].Offset.Add(s.Feet[foot].Offset.Mul(weight))
			out.Feet[foot].Yaw += weight * s.Feet[foot].Yaw
		}
	}
	return out
}

// planStances samples the clips over a section. After the walk's end, feet move as their clips have them.
func (s *Scene) planStances(binding int, frames engine.Extent, walkEnd float64) []character.Stance {
	var m mixer
	b := s.nodes[binding].animator
	// Joint rigs may read this binding's skeleton, which waits for the result.
	sampler := footSampler{&Poser{scene: s, skipsJointRigs: true}, binding, func(t Time) *ModelPose {
		m.play(b, t.Scene, nil)
		return &m.pose
	}}
	samples := make([]footSample, int(math.Round(frames.Size()/b.footLock.step))+1)
	for i := range samples {
		samples[i] = sampler.after(&samples[max(i-1, 0)], frames.Min+float64(i)*b.footLock.step)
		if samples[i].frame > walkEnd {
			samples[i].continues = [2]bool{}
		}
	}
	return planStances(b.model.Legs(), samples, b.rate.Seconds(b.footLock.step))
}
