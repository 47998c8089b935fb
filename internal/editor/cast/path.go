package cast

import (
	"errors"
	"fmt"
	"slices"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/model/timing"
	"cueline/internal/pose"
	"cueline/internal/rigs"
)

// travelSeconds is how long a Path lasts where nothing else tells.
const travelSeconds = 3.5

func (s Stage) frames(seconds float64) int {
	return max(timing.RoundFrame(s.document().Rate.Frames(seconds)), 1)
}

// LikelyTravel returns the frames of a new Path: those over which the binding's keys move it, or else a few seconds from this frame.
// Near the scene's end, it arrives there.
func (s Stage) LikelyTravel(binding int) doc.FrameRange {
	if points, start, end := s.keyedLocations(binding); len(points) >= 2 {
		return doc.FrameRange{Start: start, End: end}
	}
	duration, length := max(s.document().Duration, 1), s.frames(travelSeconds)
	if duration-s.Frame < s.frames(1) {
		return doc.FrameRange{Start: max(duration-length, 0), End: duration}
	}
	return doc.FrameRange{Start: s.Frame, End: min(s.Frame+length, duration)}
}

func checkTravel(frames doc.FrameRange) error {
	if frames.Start < 0 || frames.End > doc.MaxFrame {
		return fmt.Errorf("a Path must lie between frames 0 and %d", doc.MaxFrame)
	}
	if frames.End <= frames.Start {
		return fmt.Errorf("the Path starts on frame %d, so it must end later", frames.Start)
	}
	return nil
}

// StartingOn returns a Path's frames with another start. One that is past the end takes the end along.
func StartingOn(frames doc.FrameRange, start int) doc.FrameRange {
	if start >= frames.End {
		frames.End += start - frames.Start
	}
	frames.Start = start
	return frames
}

// AddPath gives a binding a Path over some frames. It ends facing the binding with an id, unless that is empty.
func (s Stage) AddPath(binding int, frames doc.FrameRange, facedID string) (*doc.Document, error) {
	if err := checkTravel(frames); err != nil {
		return nil, err
	}
	d, err := s.matchWalks(s.document(), binding)
	if err != nil {
		return nil, err
	}
	rig, setup := doc.NewRig("", doc.RigPath), s.setup(binding)
	rig.FaceBindingID, setup.Travel = facedID, frames
	initial := rigs.Of(doc.RigPath).Start(setup, &rig)
	return withNewRig(d, binding, rig, initial)
}

// Faceable lists the ids of the bindings that a Path of this one can end facing.
func Faceable(d *doc.Document, binding int) (ids []string) {
	for i := range d.Bindings {
		if b := &d.Bindings[i]; i != binding && b.Kind != doc.BindingGlobal {
			ids = append(ids, b.ID)
		}
	}
	return ids
}

// PathFrames returns where a Path starts and ends: on the first and last keys of its Progress, of which it needs two.
func PathFrames(d *doc.Document, binding, rig int) (frames doc.FrameRange, ok bool) {
	i := NumberTrack(d, binding, rig, rigs.Progress)
	if i == pose.None || d.Tracks[i].Keys.Len() < 2 {
		return frames, false
	}
	keys := d.Tracks[i].Keys
	frames = doc.FrameRange{Start: keys.At(0).Frame, End: keys.At(keys.Len() - 1).Frame}
	return frames, frames.End > frames.Start
}

// SetPathFrames moves and stretches the Progress of a Path to other frames. A walk on it, and the clips that meet that, go along.
func SetPathFrames(d *doc.Document, binding, rig int, to doc.FrameRange) (*doc.Document, error) {
	from, ok := PathFrames(d, binding, rig)
	if !ok {
		return nil, errors.New("the Path has no start and end yet; key its Progress on two frames")
	}
	if err := checkTravel(to); err != nil || to == from {
		return d, err
	}
	track, keys := d.Tracks[NumberTrack(d, binding, rig, rigs.Progress)], doc.KeySet{}
	for _, k := range track.Keys.All() {
		keys.Add(doc.KeyRef{Track: track.ID, Key: k.ID})
	}
	var err error
	if factor := float64(to.End-to.Start) / float64(from.End-from.Start); factor == 1 {
		d, err = edit.MoveKeys(d, keys, edit.Offset{Frames: to.Start - from.Start}, edit.Refuse)
	} else {
		pivot := (float64(to.Start) - factor*float64(from.Start)) / (1 - factor)
		d, err = edit.ScaleKeys(d, keys, edit.Scale{PivotFrame: pivot, Time: factor, Value: 1}, edit.Refuse)
	}
	if err != nil || track.OnEdit {
		return d, err
	}
	return withWalkMoved(d, binding, from, to)
}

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
