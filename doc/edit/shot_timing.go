package edit

import (
	"errors"
	"math"
	"slices"

	"cueline/doc"
	"cueline/internal/model/query"
	"cueline/internal/model/timemap"
	"cueline/internal/model/timing"
	"cueline/internal/pose"
)

// SetShotSpeed plays the frames of shot i at a speed. At 0 it holds its first frame
// for as long as it lasts now, and a freeze that is given a speed plays on from its frame.
func SetShotSpeed(d *doc.Document, i int, speed float64) (*doc.Document, error) {
	s, err := withSpeed(d.Shots[i], speed, d.Duration)
	if err != nil {
		return nil, err
	}
	return SetShot(d, i, s)
}

func withSpeed(s doc.Shot, speed float64, duration int) (doc.Shot, error) {
	length := s.Length()
	switch {
	case !(speed >= 0):
		return s, errors.New("a shot's speed cannot be below zero")
	case speed == 0:
		s.OutFrame, s.OutOffset, s.SpeedCurve = s.InFrame, s.InOffset, nil
		return timing.ShotLasting(s, length), nil
	case s.Frozen():
		s.InOffset, s.OutOffset = 0, 0
		if s.InFrame >= duration {
			return s, errors.New("the scene ends on this freeze, so there is nothing to play")
		}
		s.OutFrame += int(min(max(math.Round(float64(length)*speed), 1), float64(duration-s.InFrame)))
	}
	return timing.ShotAtSpeed(s, speed), nil
}

// ShotEnd is one end of a shot.
type ShotEnd bool

// The ends.
const (
	ShotIn  ShotEnd = false
	ShotOut ShotEnd = true
)

// curved reports whether a shot moves, but not at one speed between whole frames. Such a shot is cut exactly, between frames.
func curved(s doc.Shot) bool {
	s.Disabled = false
	return timemap.Of(s, 0).Curved() && !s.Frozen()
}

// shotRoom returns the least and the most frames that a shot can gain at one end, at its speed.
func shotRoom(d *doc.Document, s doc.Shot, end ShotEnd) (least, most int) {
	if curved(s) {
		before, after := timemap.Extend(s, d.Duration).Room()
		if end == ShotOut {
			return 1 - s.Length(), after
		}
		return 1 - s.Length(), before
	}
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
func grown(d *doc.Document, s doc.Shot, end ShotEnd, frames int) doc.Shot {
	length, span := s.Length()+frames, 0
	if curved(s) {
		first := 0
		if end == ShotIn {
			first = -frames
		}
		return timing.ShotLasting(timemap.Extend(s, d.Duration).Excerpt(first, first+length), length)
	}
	if s.OutFrame > s.InFrame {
		span = max(int(math.Round(float64(length)*timemap.ShotSpeed(s))), 1)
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
	return SetShot(d, i, grown(d, d.Shots[i], end, max(min(frames, most), least)))
}

// RollShot is TrimShot with no ripple: the neighbour at that end takes up the difference.
func RollShot(d *doc.Document, i int, end ShotEnd, frames int) (*doc.Document, error) {
	_, next := query.Takes(d, i)
	if end == ShotIn {
		i, next = pose.EditOf(d).Before(i), i
	}
	if i == pose.None || next >= len(d.Shots) {
		return nil, errors.New("no shot lies beyond this end to take up the difference")
	}
	before, after := d.Shots[i], d.Shots[next]
	leastBefore, mostBefore := shotRoom(d, before, ShotOut)
	leastAfter, mostAfter := shotRoom(d, after, ShotIn)
	frames = max(min(frames, mostBefore, -leastAfter), leastBefore, -mostAfter)
	shots := slices.Clone(d.Shots[i : next+1])
	shots[0], shots[next-i] = grown(d, before, ShotOut, frames), grown(d, after, ShotIn, -frames)
	return spliceShots(d, i, next+1, shots...)
}

// SplitShot cuts the shot on a frame of the edit in two, and its takes likewise. Where a shot with
// no speed curve shows the scene between two frames, the halves meet on the nearer.
func SplitShot(d *doc.Document, frame int) (*doc.Document, error) {
	edit := pose.EditOf(d)
	at := edit.At(float64(frame))
	if at.Shot == pose.None || frame <= edit.Start(at.Shot) || frame >= edit.Length() {
		return nil, errors.New("put the playhead inside a shot to split it")
	}
	first, end := query.Takes(d, at.Shot)
	into, namer := frame-edit.Start(at.Shot), newShotNamer(d)
	var heads, tails []doc.Shot
	for _, take := range takesOf(d, first, end)[0] {
		if from, to := take.Range(); into < take.Length() && from <= to {
			var tail doc.Shot
			take, tail = halves(d, take, into)
			tails = append(tails, namer.fresh(tail))
		}
		heads = append(heads, take)
	}
	return spliceShots(d, first, end, slices.Concat(heads, tails)...)
}

// halves returns the parts of a shot before and after one of its frames. The blend stays with the first.
func halves(d *doc.Document, s doc.Shot, into int) (head, tail doc.Shot) {
	head, tail = s, s
	if curved(s) {
		whole := timemap.Extend(s, d.Duration)
		head, tail = whole.Excerpt(0, into), whole.Excerpt(into, s.Length())
	} else {
		head.OutFrame = int(math.Round(timemap.Map{In: s.InFrame, Out: s.OutFrame, End: s.Length()}.Source(float64(into))))
		tail.InFrame = head.OutFrame
	}
	head.BlendFrames, tail.BlendFrames = min(s.BlendFrames, into), 0
	return timing.ShotLasting(head, into), timing.ShotLasting(tail, s.Length()-into)
}

// InsertFreeze holds the picture on a frame of the edit for a length, and returns the new shot's position.
func InsertFreeze(d *doc.Document, frame, length int) (_ *doc.Document, position int, err error) {
	edit := pose.EditOf(d)
	at := edit.At(float64(frame))
	if at.Shot == pose.None {
		return nil, 0, errors.New("there is no shot to freeze")
	}
	held := shotOf(d.Shots[at.Shot].CameraBindingID, int(math.Round(at.Scene)), int(math.Round(at.Scene)))
	if edit.Map(at.Shot).Curved() {
		held.InFrame, held.InOffset = timemap.FrameAndOffset(at.Scene)
		held.OutFrame, held.OutOffset = held.InFrame, held.InOffset
	}
	held.Name = "Freeze"
	held = newShotNamer(d).fresh(timing.ShotLasting(held, length))
	position, end := query.Takes(d, at.Shot)
	if frame > edit.Start(at.Shot) {
		position = end
		if frame < edit.Length() {
			if d, err = SplitShot(d, frame); err != nil {
				return nil, 0, err
			}
		}
	}
	if d, err = insertShot(d, position, held); err != nil {
		return nil, 0, err
	}
	return d, query.ShotIndex(d, held.ID), nil
}
