package pose

import (
	"slices"
	"sort"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/doc"
)

// Time is one moment on both clocks: the scene's, and the edit's. With no shots they agree.
type Time struct {
	Scene, Edit float64
	// Shot is the shot that shows the moment, or None.
	Shot int
}

// On returns the moment in the frames that a track's keys count; for no track, the scene's.
func (t Time) On(track *doc.Track) float64 {
	if track != nil && track.OnEdit {
		return t.Edit
	}
	return t.Scene
}

// Edit is a document's shots laid end to end. It relates the two clocks without a Scene.
type Edit struct {
	shots []doc.Shot
	// starts holds the edit's frame on which each shot starts, and last the edit's length.
	starts []int
}

// EditOf returns the edit of d.
func EditOf(d *doc.Document) Edit {
	e := Edit{shots: d.Shots, starts: make([]int, len(d.Shots)+1)}
	for i, shot := range d.Shots {
		e.starts[i+1] = e.starts[i] + max(shot.Length(), 0)
	}
	return e
}

// Length returns how many frames the shots last.
func (e Edit) Length() int { return e.starts[len(e.shots)] }

// Start returns the edit's frame on which a shot starts. One past the last shot, that is the length.
func (e Edit) Start(shot int) int { return e.starts[shot] }

// At returns the moment on a frame of the edit.
func (e Edit) At(frame float64) Time {
	if len(e.shots) == 0 {
		return Time{frame, frame, None}
	}
	i := sort.Search(len(e.shots)-1, func(i int) bool { return float64(e.starts[i+1]) > frame })
	shot, length := &e.shots[i], float64(e.starts[i+1]-e.starts[i])
	into := mgl64.Clamp(frame-float64(e.starts[i]), 0, length)
	return Time{float64(shot.InFrame) + into*float64(shot.OutFrame-shot.InFrame)/max(length, 1), frame, i}
}

// Showing returns the moment on a frame of the scene. In the edit that is where the
// first shot to show it does; a frame that none shows counts as the edit's start.
func (e Edit) Showing(frame float64) Time {
	if len(e.shots) == 0 {
		return Time{frame, frame, None}
	}
	t := Time{frame, 0, None}
	for i := range e.shots {
		in, out := float64(e.shots[i].InFrame), float64(e.shots[i].OutFrame)
		if frame >= in && frame < out {
			return Time{frame, e.place(i, frame), i}
		}
		if frame == out && t.Shot == None {
			t.Edit, t.Shot = float64(e.starts[i+1]), i
		}
	}
	return t
}

// Through returns the moment on which one shot shows a frame of the scene, if it does.
// A shot's out frame belongs to what follows, unless it is a freeze.
func (e Edit) Through(shot int, frame float64) (t Time, shows bool) {
	in, out := float64(e.shots[shot].InFrame), float64(e.shots[shot].OutFrame)
	return Time{frame, e.place(shot, frame), shot}, frame == in || frame > in && frame < out
}

func (e Edit) place(shot int, frame float64) float64 {
	s := &e.shots[shot]
	if s.Length() == s.OutFrame-s.InFrame {
		return float64(e.starts[shot]-s.InFrame) + frame
	}
	return float64(e.starts[shot]) + (frame-float64(s.InFrame))*float64(s.Length())/float64(max(s.OutFrame-s.InFrame, 1))
}

// SameTiming reports whether two edits show the same frames at the same times.
func (e Edit) SameTiming(other Edit) bool {
	return slices.EqualFunc(e.shots, other.shots, func(a, b doc.Shot) bool {
		return a.InFrame == b.InFrame && a.OutFrame == b.OutFrame && a.Length() == b.Length()
	})
}

// HasEdit reports whether the sequence has shots.
func (s *Scene) HasEdit() bool { return len(s.edit.shots) > 0 }

// EditLength returns how many frames the shots last; with none, the duration.
func EditLength(d *doc.Document) int {
	if len(d.Shots) == 0 {
		return d.Duration
	}
	return EditOf(d).Length()
}

// ShotStart returns the edit's frame on which a shot starts.
func (s *Scene) ShotStart(shot int) int { return s.edit.Start(shot) }

// Frame returns the moment on a frame of the scene, as Edit.Showing does.
func (s *Scene) Frame(frame float64) Time { return s.edit.Showing(frame) }

// EditFrame returns the moment on a frame of the edit.
func (s *Scene) EditFrame(frame float64) Time { return s.edit.At(frame) }
