package edit

import (
	"errors"
	"math"

	"cueline/doc"
	"cueline/internal/model/timing"
	"cueline/internal/pose"
)

// SetShotSpeed plays the frames of shot i at a speed. At 0 it holds its first frame
// for as long as it lasts now, and a freeze that is given a speed plays on from its frame.
func SetShotSpeed(d *doc.Document, i int, speed float64) (*doc.Document, error) {
	s := d.Shots[i]
	length := s.Length()
	switch {
	case !(speed >= 0):
		return nil, errors.New("a shot's speed cannot be below zero")
	case speed == 0:
		s.OutFrame = s.InFrame
		return SetShot(d, i, timing.ShotLasting(s, length))
	case s.InFrame == s.OutFrame:
		if s.InFrame >= d.Duration {
			return nil, errors.New("the scene ends on this freeze, so there is nothing to play")
		}
		s.OutFrame += int(min(max(math.Round(float64(length)*speed), 1), float64(d.Duration-s.InFrame)))
	}
	return SetShot(d, i, timing.ShotLasting(s, int(min(max(math.Round(float64(s.OutFrame-s.InFrame)/speed), 1), doc.MaxFrame+1))))
}

// ShotEnd is one end of a shot.
type ShotEnd bool

// The ends.
const (
	ShotIn  ShotEnd = false
	ShotOut ShotEnd = true
)

// shotRoom returns the least and the most frames that a shot can gain at one end, at its speed.
func shotRoom(d *doc.Document, s doc.Shot, end ShotEnd) (least, most int) {
	spare := s.InFrame
	if end == ShotOut {
		spare = d.Duration - s.OutFrame
	}
	if s.OutFrame <= s.InFrame {
		return 1 - s.Length(), doc.MaxFrame
	}
	return 1 - s.Length(), spare * s.Length() / (s.OutFrame - s.InFrame)
}

// grown returns a shot that has gained frames at one end. It keeps its speed as nearly as whole frames allow.
func grown(s doc.Shot, end ShotEnd, frames int) doc.Shot {
	length, span := s.Length()+frames, 0
	if s.OutFrame > s.InFrame {
		span = max(int(math.Round(float64(length)*timing.ShotSpeed(s))), 1)
	}
	if end == ShotOut {
		s.OutFrame = s.InFrame + span
	} else {
		s.InFrame = s.OutFrame - span
	}
	return timing.ShotLasting(s, length)
}

// TrimShot moves one end of shot i later by frames of the edit, or as far as the scene
// allows. The shots after it ripple: they follow on, and the edit's length changes.
func TrimShot(d *doc.Document, i int, end ShotEnd, frames int) (*doc.Document, error) {
	if end == ShotIn {
		frames = -frames
	}
	least, most := shotRoom(d, d.Shots[i], end)
	return SetShot(d, i, grown(d.Shots[i], end, max(min(frames, most), least)))
}

// RollShot is TrimShot with no ripple: the neighbour at that end takes up the difference.
func RollShot(d *doc.Document, i int, end ShotEnd, frames int) (*doc.Document, error) {
	if end == ShotIn {
		i--
	}
	if i < 0 || i+1 >= len(d.Shots) {
		return nil, errors.New("no shot lies beyond this end to take up the difference")
	}
	before, after := d.Shots[i], d.Shots[i+1]
	leastBefore, mostBefore := shotRoom(d, before, ShotOut)
	leastAfter, mostAfter := shotRoom(d, after, ShotIn)
	frames = max(min(frames, mostBefore, -leastAfter), leastBefore, -mostAfter)
	return spliceShots(d, i, i+2, grown(before, ShotOut, frames), grown(after, ShotIn, -frames))
}

// SplitShot cuts the shot on a frame of the edit in two. Where that shows the scene
// between two frames, the halves meet on the nearer.
func SplitShot(d *doc.Document, frame int) (*doc.Document, error) {
	edit := pose.EditOf(d)
	at := edit.At(float64(frame))
	if at.Shot == pose.None || frame <= edit.Start(at.Shot) || frame >= edit.Length() {
		return nil, errors.New("put the playhead inside a shot to split it")
	}
	whole, into := d.Shots[at.Shot], frame-edit.Start(at.Shot)
	first, second := whole, newShotNamer(d).fresh(whole)
	first.OutFrame = int(math.Round(at.Scene))
	second.InFrame = first.OutFrame
	return spliceShots(d, at.Shot, at.Shot+1, timing.ShotLasting(first, into), timing.ShotLasting(second, whole.Length()-into))
}

// InsertFreeze holds the picture on a frame of the edit for a length, and returns the new shot's position.
func InsertFreeze(d *doc.Document, frame, length int) (_ *doc.Document, position int, err error) {
	edit := pose.EditOf(d)
	at := edit.At(float64(frame))
	if at.Shot == pose.None {
		return nil, 0, errors.New("there is no shot to freeze")
	}
	position = at.Shot
	if frame > edit.Start(at.Shot) {
		position++
		if frame < edit.Length() {
			if d, err = SplitShot(d, frame); err != nil {
				return nil, 0, err
			}
		}
	}
	held := shotOf(d.Shots[at.Shot].CameraBindingID, int(math.Round(at.Scene)), int(math.Round(at.Scene)))
	held.Name = "Freeze"
	d, err = spliceShots(d, position, position, newShotNamer(d).fresh(timing.ShotLasting(held, length)))
	return d, position, err
}
