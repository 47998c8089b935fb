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
	rig.ID = freeRigID(&d.Bindings[binding], doc.RigPath)
	located := slices.ContainsFunc(d.Bindings[binding].Rigs, func(r doc.Rig) bool { return rigs.Of(r.Kind).Effect == rigs.Locates })
	if d, err = withNewRig(d, binding, rig, initial); err != nil || !located || frames.Start == 0 {
		return d, err
	}
	// It takes over as it starts, or it would hold the binding on its first point through the earlier rig's move.
	takeOver := rigs.Initial{Number: rigs.Weight, Keys: []rigs.Key{{Frame: frames.Start - 1}, {Frame: frames.Start, Value: 1}}}
	return withKeys(d, d.Bindings[binding].ID, rig.ID, takeOver)
}

// withTakeOverMoved keeps the keys with which a Path takes over from an earlier rig on its start.
func withTakeOverMoved(d *doc.Document, binding, rig, from, to int) (*doc.Document, error) {
	i := NumberTrack(d, binding, rig, rigs.Weight)
	if i == pose.None || from == to {
		return d, nil
	}
	t := d.Tracks[i]
	if t.Keys.Len() != 2 || t.Keys.At(0).Frame != from-1 || t.Keys.At(1).Frame != from {
		return d, nil
	}
	if to == 0 {
		return nil, errors.New("the Path takes over from an earlier rig, so it must start after frame 0")
	}
	return edit.MoveKeys(d, AllKeys(t), edit.Offset{Frames: to - from}, edit.Refuse)
}

// AllKeys returns the keys of a track.
func AllKeys(t *doc.Track) doc.KeySet {
	keys := doc.KeySet{}
	for _, k := range t.Keys.All() {
		keys.Add(doc.KeyRef{Track: t.ID, Key: k.ID})
	}
	return keys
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
	track := d.Tracks[NumberTrack(d, binding, rig, rigs.Progress)]
	keys := AllKeys(track)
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
	if d, err = withTakeOverMoved(d, binding, rig, from.Start, to.Start); err != nil {
		return nil, err
	}
	return withWalkMoved(d, binding, from, to)
}
