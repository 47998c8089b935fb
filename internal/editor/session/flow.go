package session

import (
	"errors"
	"slices"

	"cueline/doc"
	"cueline/engine"
)

// ErrNotWaiting is the answer of Release when there is nothing to release.
var ErrNotWaiting = errors.New("playback is not waiting at a marker")

// Skip goes to the next Skip marker, or else to the end, as a game does, and logs the events that fire.
func (t *Transport) Skip() error {
	c := t.cursor
	if c.Status != engine.Playing {
		c.Direction = engine.Forward
	}
	settings := t.Settings()
	settings.Loop = false // or the end, where a game would stop, would never be seen
	result := t.playback().Skip(settings, c)
	if len(result.Issues) == 0 && result.Cursor.Frame == c.Frame && result.Cursor.Completed && !c.Waiting {
		return errors.New("the playhead is at the end, so there is nothing to skip")
	}
	t.logEvents(result)
	return t.move(result)
}

// Release lets playback go on from the Wait marker that holds it.
func (t *Transport) Release() error {
	if !t.cursor.Waiting {
		return ErrNotWaiting
	}
	return t.move(t.playback().Release(t.Settings(), t.cursor))
}

// reachedWait returns the Wait that playback is at, or whose loop it is finishing, on the frames of the clock.
func (t *Transport) reachedWait() (m doc.Marker, found bool) {
	if reached := t.cursor.WaitFrame; reached.Set {
		t.playback()
		for _, m := range t.cached.markers {
			if m.Kind == doc.MarkerWait && m.Frame == reached.Value {
				return m, true
			}
		}
	}
	return m, false
}

// Wait returns the marker at which playback is waiting, as the scene has it.
func (t *Transport) Wait() (m doc.Marker, waiting bool) {
	if placed, found := t.reachedWait(); found && t.cursor.Waiting {
		markers := t.s.Document().Markers
		if i := slices.IndexFunc(markers, func(m doc.Marker) bool { return m.ID == placed.ID }); i >= 0 {
			return markers[i], true
		}
	}
	return m, false
}

// WaitLoop returns the frames of the clock that a Wait is repeating.
func (t *Transport) WaitLoop() (loop doc.FrameRange, looping bool) {
	m, found := t.reachedWait()
	loop = doc.FrameRange{Start: max(m.LoopStart(), t.Range().Start), End: m.Frame}
	return loop, found && t.cursor.Waiting && loop.Start < loop.End
}

// Holding reports whether a Wait marker keeps the playhead on one frame.
func (t *Transport) Holding() bool {
	return t.cursor.Waiting && t.cursor.Frame == float64(t.cursor.WaitFrame.Value)
}
