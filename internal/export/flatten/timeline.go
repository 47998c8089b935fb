package flatten

import (
	"math"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/model/fit"
	"cueline/internal/model/timemap"
	"cueline/internal/pose"
)

// Timeline relates the frames of the edit, which an export has, to those of the scene.
type Timeline struct {
	scene  *pose.Scene
	edit   pose.Edit
	length int
	// windows follow one another. With no shots, one shows the whole scene.
	windows []window
	// byShot holds the position among them of each shot that is in the edit.
	byShot map[int]int
	// live holds the windows of each camera, by its binding.
	live map[int][]window
}

// window is a shot's time mapping, with its camera.
type window struct {
	timemap.Map
	shot, camera int
}

// TimelineOf returns the timeline of a scene.
func TimelineOf(scene *pose.Scene) *Timeline {
	d := scene.Program().Document()
	t := &Timeline{scene: scene, edit: pose.EditOf(d), length: pose.EditLength(d), byShot: map[int]int{}, live: map[int][]window{}}
	if !scene.HasEdit() {
		t.windows = []window{{timemap.Identity(d.Duration), pose.None, pose.None}}
	}
	for i, shot := range d.Shots {
		if shot.Disabled {
			continue
		}
		t.byShot[i] = len(t.windows)
		w := window{t.edit.Map(i), i, scene.Find(shot.CameraBindingID)}
		t.windows = append(t.windows, w)
		t.live[w.camera] = append(t.live[w.camera], w)
	}
	return t
}

// windowOf returns the window of a shot; for None, the first.
func (t *Timeline) windowOf(shot int) window { return t.windows[t.byShot[shot]] }

// Coverage is the part of the edit in which something is baked.
type Coverage struct {
	timeline *Timeline
	windows  []window
	// camera is None where that is all of it.
	camera int
}

// Whole returns the coverage of the whole edit.
func (t *Timeline) Whole() Coverage { return Coverage{t, t.windows, pose.None} }

// Of returns the coverage of a binding: with shots, a camera is baked only while it is live.
func (t *Timeline) Of(binding int) Coverage {
	if t.scene.HasEdit() && t.scene.Program().Document().Bindings[binding].Kind == doc.BindingCamera {
		return Coverage{t, t.live[binding], binding}
	}
	return t.Whole()
}

// Time returns the moment on a frame of the edit. Where a camera is cut away from, its own shot runs to the cut.
func (c Coverage) Time(frame float64) pose.Time {
	at, windows := c.timeline.edit.At(frame), c.timeline.windows
	if c.camera == pose.None {
		return at
	}
	if i := c.timeline.byShot[at.Shot]; i > 0 && windows[i].camera != c.camera {
		if before := &windows[i-1]; before.camera == c.camera && frame == float64(before.End) {
			return pose.Time{Scene: before.Source(frame), Edit: frame, Shot: before.shot}
		}
	}
	return at
}

// Spans returns the frames to sample for a value that changes only within those frames of the scene.
// With endless ones that is everything, since tracks on the edit move even in a freeze.
func (c Coverage) Spans(changes engine.Extent) (spans []fit.Span) {
	for i, w := range c.windows {
		from, to := w.Range()
		first, last := max(changes.Min, from), min(changes.Max, to)
		span := fit.Span{First: w.Start, Last: w.End, Speed: w.Speed()}
		moves := math.IsInf(changes.Min, -1)
		if !moves && first < last {
			span.First, span.Last, moves = int(math.Floor(w.Apply(first))), int(math.Ceil(w.Apply(last))), true
		}
		side := w.side(changes)
		mayJump := i == 0 || side == 0 || side != c.windows[i-1].side(changes)
		if mayJump && (!moves || span.First > w.Start) {
			spans = append(spans, fit.Span{First: w.Start, Last: w.Start})
		}
		if moves {
			spans = append(spans, span)
		}
	}
	return spans
}

// side is -1 if all that the window shows comes before those scene frames, 1 if after, and else 0.
func (w window) side(frames engine.Extent) int {
	switch from, to := w.Range(); {
	case to < frames.Min:
		return -1
	case from > frames.Max:
		return 1
	}
	return 0
}
