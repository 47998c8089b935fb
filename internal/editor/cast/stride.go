package cast

import (
	"errors"
	"fmt"
	"slices"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/engine"
	"cueline/internal/pose"
)

// WithDefaultStride returns a clip that is new to a binding, or has a new animation. It matches its stride
// if it is a walk, and either did so before or the binding is on a Path.
func WithDefaultStride(scene *pose.Scene, binding int, c doc.Clip) doc.Clip {
	onPath := slices.ContainsFunc(scene.Program().Document().Bindings[binding].Rigs, func(r doc.Rig) bool { return r.Kind == doc.RigPath })
	wanted := onPath || c.MatchStride
	c.MatchStride = false
	if gait, _ := scene.Gait(binding, &c); wanted && gait.Cycle {
		return matched(c, true)
	}
	return c
}

// WalksOnTheSpot reports whether a clip is a walk with no travel of its own, on a binding that nothing moves.
func WalksOnTheSpot(scene *pose.Scene, binding int, c doc.Clip) bool {
	gait, _ := scene.Gait(binding, &c)
	return gait.Cycle && !gait.Travels && scene.Moves(binding) == engine.EmptyExtent()
}

// OverTravel returns a new clip that matches its stride lengthened to where its binding stops, or to the next clip of its layer.
func OverTravel(scene *pose.Scene, binding int, c doc.Clip) doc.Clip {
	d := scene.Program().Document()
	end := min(scene.Moves(binding).Max, float64(d.Duration))
	for _, other := range d.Bindings[binding].Clips {
		if other.Layer == c.Layer && other.EndFrame > c.EndFrame {
			end = min(end, float64(other.StartFrame))
		}
	}
	if c.MatchStride && c.Loop && end > float64(c.EndFrame) {
		c.EndFrame = int(end)
	}
	return c
}

// MatchStride returns a clip that matches its stride, or why it cannot.
func MatchStride(scene *pose.Scene, binding int, c doc.Clip) (doc.Clip, error) {
	gait, err := scene.Gait(binding, &c)
	switch {
	case err != nil:
		return c, fmt.Errorf("%s has no stride to match: %w", c.Animation, err)
	case gait.Velocity.Len() == 0:
		return c, errors.New("the clip's animation is not loaded, so its stride cannot be measured")
	}
	return matched(c, gait.Cycle), nil
}

// matched loops a cycle, since the distance now decides how many steps it takes.
func matched(c doc.Clip, cycle bool) doc.Clip {
	c.MatchStride = true
	c.Loop = c.Loop || cycle
	if c.RootMotion == doc.RootCarry {
		c.RootMotion = doc.RootInPlace
	}
	return c
}

// matchWalks makes the walks of a binding match their strides.
func (s Stage) matchWalks(d *doc.Document, binding int) (*doc.Document, error) {
	return change(d, binding, func(b *doc.Binding) {
		b.Clips = slices.Clone(b.Clips)
		for i := range b.Clips {
			if gait, _ := s.Poser.Scene().Gait(binding, &b.Clips[i]); gait.Cycle {
				b.Clips[i] = matched(b.Clips[i], true)
			}
		}
	})
}

// SplitClip is edit.SplitClip. The later piece of a stride-matched loop also keeps its poses once the earlier is moved or deleted.
func SplitClip(scene *pose.Scene, binding int, id string, frame int, seconds float64) (*doc.Document, string, error) {
	d, laterID, err := edit.SplitClip(scene.Program().Document(), binding, id, frame, seconds)
	if err != nil {
		return nil, "", err
	}
	clips := d.Bindings[binding].Clips
	later := clips[slices.IndexFunc(clips, func(c doc.Clip) bool { return c.ID == laterID })]
	if offset, matches := scene.StrideOffset(binding, id, frame); matches && later.Loop {
		later.OffsetSeconds = offset
		d, err = edit.SetClip(d, binding, later)
	}
	return d, laterID, err
}
