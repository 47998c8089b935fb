package session

import (
	"errors"
	"math"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/model/query"
	"cueline/internal/pose"
)

// ErrNoShots is the answer of a command that needs an edit.
var ErrNoShots = errors.New("the sequence has no shots; make some with Time > Shots")

// OnEdit reports whether the transport plays the edit, and not the scene.
func (t *Transport) OnEdit() bool { return t.onEdit && t.s.Document().HasEdit() }

// Edit returns the shots laid end to end.
func (t *Transport) Edit() pose.Edit { return t.cache().edit }

// Clock returns the playhead in the frames of what plays: the scene, or the edit.
func (t *Transport) Clock() engine.Cursor { return t.cursor }

// Length returns the last frame of what plays.
func (t *Transport) Length() int {
	if t.OnEdit() {
		return t.Edit().Length()
	}
	return t.s.Document().Duration
}

// Range returns the frames of the clock that play. The edit always plays whole.
func (t *Transport) Range() doc.FrameRange {
	if t.OnEdit() {
		return doc.FrameRange{End: t.Length()}
	}
	return t.s.Range()
}

// Time returns the moment at the playhead.
func (t *Transport) Time() pose.Time {
	if t.OnEdit() {
		return t.Edit().At(t.cursor.Frame)
	}
	if i := query.ShotIndex(t.s.Document(), t.through); i >= 0 {
		if now, ok := t.Edit().Through(i, t.cursor.Frame); ok {
			return now
		}
	}
	return t.Edit().Showing(t.cursor.Frame)
}

// UsesEditTime reports whether a track's keys count the edit's frames, and these differ from the scene's.
func (t *Transport) UsesEditTime(track *doc.Track) bool {
	return track != nil && track.OnEdit && t.s.Document().HasEdit()
}

// FrameOf returns the whole frame on which a key at the playhead goes on a track.
func (t *Transport) FrameOf(track *doc.Track) int { return int(math.Round(t.Time().On(track))) }

// SetOnEdit changes between the edit and the scene. It keeps the picture where it can, and goes on playing.
func (t *Transport) SetOnEdit(on bool) error {
	now, playing := t.Time(), t.s.Playing()
	switch {
	case on == t.OnEdit():
		return nil
	case !on:
		t.SeekScene(math.Floor(now.Scene))
	case !t.s.Document().HasEdit():
		return ErrNoShots
	default:
		t.SeekEdit(math.Floor(now.Edit))
	}
	if playing {
		return t.Play(t.cursor.Direction)
	}
	return nil
}

// Seek puts the playhead on a frame of what plays, also outside the range.
func (t *Transport) Seek(frame float64) {
	_ = t.move(t.playback().Scrub(engine.DefaultSettings(), t.cursor, frame)) // the problems panel says why it cannot
}

// SeekEdit goes to a frame of the edit.
func (t *Transport) SeekEdit(frame float64) {
	t.onEdit = t.s.Document().HasEdit()
	t.Seek(frame)
}

// SeekScene goes to a frame of the scene. The shot that was in view keeps the camera wherever it shows the scene.
func (t *Transport) SeekScene(frame float64) {
	if t.OnEdit() {
		t.through = t.s.Document().Shots[t.Time().Shot].ID
	}
	t.onEdit = false
	t.Seek(frame)
}

// SeekOn goes to one of the frames that a track's keys count.
func (t *Transport) SeekOn(track *doc.Track, frame float64) {
	if t.UsesEditTime(track) {
		t.SeekEdit(frame)
	} else {
		t.s.Scrub(frame)
	}
}

// EnterShot goes to the scene, on the first frame of a shot and through its camera.
func (t *Transport) EnterShot(i int) {
	shot := t.s.Document().Shots[i]
	t.onEdit, t.through = false, shot.ID
	t.Seek(float64(shot.InFrame))
}
