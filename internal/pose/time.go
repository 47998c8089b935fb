package pose

import (
	"slices"

	"cueline/doc"
	"cueline/internal/model/timemap"
)

// Time is one moment on both clocks: the scene's, and the edit's.
type Time = timemap.Time

// Edit is a document's shots laid end to end. It relates the two clocks without a Scene.
type Edit struct{ shots timemap.Sequence }

// EditOf returns the edit of d.
func EditOf(d *doc.Document) Edit { return Edit{timemap.Shots(d)} }

// EditLength returns how many frames the shots last; with none, the duration.
func EditLength(d *doc.Document) int { return timemap.EditLength(d) }

// Length returns how many frames the shots last.
func (e Edit) Length() int { return e.shots.End() }

// Map returns the time mapping of one shot.
func (e Edit) Map(shot int) timemap.Map { return e.shots[shot] }

// Before returns the shot that plays before one, or None.
func (e Edit) Before(shot int) int { return e.shots.Before(shot) }

// Start returns the edit's frame on which a shot starts. One past the last shot, that is the length.
func (e Edit) Start(shot int) int { return e.shots[:shot].End() }

// At returns the moment on a frame of the edit.
func (e Edit) At(frame float64) Time {
	if len(e.shots) == 0 {
		return Time{Scene: frame, Edit: frame, Shot: None}
	}
	i := e.shots.Find(frame)
	return Time{Scene: e.shots[i].Source(frame), Edit: frame, Shot: i}
}

// Showing returns the moment on a frame of the scene. In the edit that is where the
// first shot to show it does; a frame that none shows counts as the edit's start.
func (e Edit) Showing(frame float64) Time {
	if len(e.shots) == 0 {
		return Time{Scene: frame, Edit: frame, Shot: None}
	}
	t := Time{Scene: frame, Shot: None}
	for i, shot := range e.shots.Enabled() {
		from, to := shot.Range()
		if from < to && shot.Shows(frame) {
			return Time{Scene: frame, Edit: shot.Apply(frame), Shot: i}
		}
		if frame == to && t.Shot == None {
			t.Edit, t.Shot = float64(shot.End), i
		}
	}
	return t
}

// Through returns the moment on which one shot shows a frame of the scene, if it does.
func (e Edit) Through(shot int, frame float64) (t Time, shows bool) {
	m := e.shots[shot]
	return Time{Scene: frame, Edit: m.Apply(frame), Shot: shot}, m.Shows(frame)
}

// SameTiming reports whether two edits show the same frames at the same times.
func (e Edit) SameTiming(other Edit) bool {
	return slices.EqualFunc(e.shots, other.shots, timemap.Map.Equal)
}

// HasEdit reports whether any shot is in the edit.
func (s *Scene) HasEdit() bool { return len(s.edit.shots) > 0 }

// ShotStart returns the edit's frame on which a shot starts.
func (s *Scene) ShotStart(shot int) int { return s.edit.Start(shot) }

// Frame returns the moment on a frame of the scene, as Edit.Showing does.
func (s *Scene) Frame(frame float64) Time { return s.edit.Showing(frame) }

// EditFrame returns the moment on a frame of the edit.
func (s *Scene) EditFrame(frame float64) Time { return s.edit.At(frame) }
