package cast

import (
	"fmt"
	"slices"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/model/timing"
)

// withWalkMoved keeps a walk over its Path, and the cross-fades at both ends, or the character would slide.
func withWalkMoved(d *doc.Document, binding int, from, to doc.FrameRange) (*doc.Document, error) {
	old, near := d.Bindings[binding].Clips, timing.RoundFrame(d.Rate.Frames(2*idleFadeSeconds))
	walks := func(c doc.Clip) bool {
		return c.Layer == 0 && c.MatchStride && c.StartFrame < from.End && c.EndFrame > from.Start
	}
	if !slices.ContainsFunc(old, walks) {
		return d, nil
	}
	moved := func(frame int) int {
		return to.Start + timing.RoundFrame(float64(frame-from.Start)*float64(to.End-to.Start)/float64(from.End-from.Start))
	}
	early, late := to.Start-from.Start, to.End-from.End
	clips := slices.Clone(old)
	for i := range clips {
		switch c := &clips[i]; {
		case c.Layer != 0 || c.EndFrame < from.Start-near || c.StartFrame > from.End+near:
		case walks(*c):
			c.StartFrame, c.EndFrame = walkEdge(c.StartFrame, from, to, near, moved), walkEdge(c.EndFrame, from, to, near, moved)
		case c.StartFrame >= from.End-near && c.EndFrame > from.End:
			c.StartFrame += late
			if !c.Loop || c.EndFrame <= to.End+near {
				c.EndFrame += late
			}
		case c.EndFrame <= from.Start+near:
			c.EndFrame += early
			if !c.Loop || c.StartFrame >= to.Start {
				c.StartFrame = max(c.StartFrame+early, 0)
			}
		}
	}
	return withClips(d, binding, clips)
}

// walkEdge returns where an end of a walk goes: with the Path's end that it is near, or stretched within the Path.
// One further out stays, unless the Path passes it.
func walkEdge(frame int, from, to doc.FrameRange, near int, stretched func(int) int) int {
	switch {
	case frame < from.Start-near:
		return min(frame, to.Start)
	case frame > from.End+near:
		return max(frame, to.End)
	case frame <= from.Start:
		return max(frame+to.Start-from.Start, 0)
	case frame >= from.End:
		return frame + to.End - from.End
	}
	return stretched(frame)
}

// withClips replaces a binding's clips all at once, and refuses any that has moved to where it has no room.
func withClips(d *doc.Document, binding int, clips []doc.Clip) (*doc.Document, error) {
	old := d.Bindings[binding].Clips
	out, err := change(d, binding, func(b *doc.Binding) { b.Clips = clips })
	if err != nil {
		return nil, err
	}
	for i, c := range clips {
		if c.StartFrame == old[i].StartFrame && c.EndFrame == old[i].EndFrame {
			continue
		}
		without, err := edit.DeleteClip(out, binding, c.ID)
		if err == nil {
			_, _, err = edit.AddClip(without, binding, c)
		}
		if err != nil {
			return nil, fmt.Errorf("the clip %s cannot follow the Path: %w", c.Animation, err)
		}
		if c.EndFrame > old[i].EndFrame {
			out.Duration = max(out.Duration, c.EndFrame)
		}
	}
	return out, nil
}
