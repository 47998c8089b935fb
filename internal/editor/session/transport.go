package session

import (
	"errors"
	"math"
	"slices"

	"cueline/doc"
	"cueline/engine"
)

// keptEvents is how many of the latest events the log holds.
const keptEvents = 1000

// Transport runs the playhead through the scene or the edit, and logs the events that it crosses.
type Transport struct {
	s *Session
	// cursor counts the frames of the clock that plays.
	cursor engine.Cursor
	loop   bool
	onEdit bool
	// through is the id of the shot that the scene is seen through, where several show a frame.
	through string
	// selectedShot is the id of the shot selected last, and selectedShots holds those that are selected with it.
	selectedShot  string
	selectedShots map[string]bool
	// pausedAt is where a Paused cursor was, before it went back to a whole frame.
	pausedAt float64
	log      []engine.Event
	fired    int

	cached playbackCache
}

func newTransport(s *Session, loop bool) Transport {
	cursor := engine.Cursor{Status: engine.Stopped, Direction: engine.Forward, Rate: 1}
	return Transport{s: s, loop: loop, cursor: cursor, onEdit: s.Document().HasEdit()}
}

// Transport returns what runs the playhead.
func (s *Session) Transport() *Transport { return &s.transport }

// Play starts the playhead in a direction.
func (t *Transport) Play(direction engine.Direction) error {
	c, settings := t.cursor, t.Settings()
	first := settings.StartFrame
	if direction == engine.Reverse {
		first = settings.EndFrame
	}
	// Leaving the first frame fires its events, so a playhead that has left it already goes on from where it was.
	if c.Status == engine.Paused && c.Direction == direction && c.Frame == float64(first) {
		c.Frame = t.pausedAt
	}
	return t.move(t.playback().Play(settings, c, direction))
}

// Settings returns how the transport plays.
func (t *Transport) Settings() engine.Settings {
	r := t.Range()
	return engine.Settings{Loop: t.loop, Rate: 1, StartFrame: r.Start, EndFrame: r.End, ClampScrubs: true}
}

func (t *Transport) move(result engine.Result) error {
	if len(result.Issues) > 0 {
		return errors.New(result.Issues[0].Message)
	}
	t.cursor = result.Cursor
	t.s.notify(Played)
	return nil
}

// Pause stops on the last whole frame passed, so that no event is skipped or fired twice.
func (t *Transport) Pause() {
	c := &t.cursor
	if c.Status != engine.Playing {
		return
	}
	t.pausedAt = c.Frame
	if c.Direction == engine.Reverse {
		c.Frame = math.Ceil(c.Frame)
	}
	c.Frame, c.Status = math.Floor(c.Frame), engine.Paused // even if an edit has made the sequence unplayable
	c.Seconds = t.s.Document().Rate.Seconds(c.Frame)
	t.s.notify(Played)
}

// SetRate sets the speed.
func (t *Transport) SetRate(rate float64) error {
	return t.move(t.playback().SetRate(t.Settings(), t.cursor, rate))
}

// SetLoop says whether playback wraps.
func (t *Transport) SetLoop(loop bool) {
	t.loop = loop
	t.s.notify(Played)
}

// Tick moves a playing playhead by that much wall-clock time, and logs the events that it crosses.
func (t *Transport) Tick(seconds float64) {
	result := t.playback().Tick(t.Settings(), t.cursor, seconds)
	t.logEvents(result)
	if t.move(result) != nil {
		t.Pause()
	}
}

func (t *Transport) logEvents(result engine.Result) {
	before := t.fired
	for event := range result.Events() {
		t.log = append(t.log, t.cached.authored(event))
		t.fired++
		if t.fired-before == keptEvents {
			break
		}
	}
	t.log = t.log[max(len(t.log)-keptEvents, 0):]
}

// Events returns the latest events that preview fired, in order and on the scene's frames, and how many it has fired in all.
func (t *Transport) Events() (latest []engine.Event, fired int) {
	return t.log, t.fired
}

// StepToKey moves to the next key after the playhead, or before it, on the tracks that pass.
// In the edit it goes to the keys that the shots show, and stops at each cut.
func (t *Transport) StepToKey(forward bool, passes func(t *doc.Track) bool) {
	now, edit := t.Time(), t.Edit()
	var candidates []float64
	if t.OnEdit() {
		if !forward { // from a cut, the keys before it are the previous shot's
			now = edit.At(math.Ceil(now.Edit) - 0.5)
		}
		candidates = append(candidates, float64(edit.Start(now.Shot)), float64(edit.Start(now.Shot+1)))
	}
	for i, track := range t.s.Document().Tracks {
		if !passes(track) || !t.OnEdit() && t.UsesEditTime(track) {
			continue
		}
		frames := t.s.program.Track(i).Frames()
		at, _ := slices.BinarySearch(frames, now.On(track))
		for _, frame := range frames[max(at-1, 0):min(at+2, len(frames))] {
			if !t.OnEdit() || track.OnEdit {
				candidates = append(candidates, frame)
			} else if shown, ok := edit.Through(now.Shot, frame); ok {
				candidates = append(candidates, math.Round(shown.Edit))
			}
		}
	}
	candidates = slices.DeleteFunc(candidates, func(frame float64) bool {
		return frame == t.cursor.Frame || frame > t.cursor.Frame != forward
	})
	if len(candidates) > 0 && forward {
		t.Seek(slices.Min(candidates))
	} else if len(candidates) > 0 {
		t.Seek(slices.Max(candidates))
	}
}

func (t *Transport) keepInside() {
	t.onEdit = t.OnEdit()
	if t.cursor.Frame > float64(t.Length()) {
		t.Seek(float64(t.Length()))
	}
}
