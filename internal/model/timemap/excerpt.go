package timemap

import (
	"math"
	"slices"

	"cueline/doc"
)

// Extended is a shot that plays on both ways, to the ends of its scene. Its frames count from the shot's own start.
type Extended struct {
	shot  doc.Shot
	curve curve
	// start is the curve's frame on which the shot starts.
	start float64
}

// Extend extends a shot that is no freeze, in a scene of that duration.
func Extend(s doc.Shot, duration int) Extended {
	from, to := s.Range()
	c, _ := trace(usablePoints(s), min(from, 0), max(to, float64(duration)), ShotSpeed(s))
	// A hold on the shot's first moment is all its own, even where rounding has put it just before.
	if i := slices.IndexFunc(c, func(k Knot) bool { return math.Abs(k.Source-from) < rounding }); i >= 0 {
		from = c[i].Source
	}
	return Extended{s, c, c.frame(from)}
}

// Room returns how many whole frames there are before the shot, and after it.
func (e Extended) Room() (before, after int) {
	whole := func(frames float64) int { return int(min(max(snapped(frames), 0), doc.MaxFrame)) }
	return whole(e.start), whole(e.curve.last().Frame - e.start - float64(e.shot.Length()))
}

// Excerpt returns the shot that shows exactly the frames first..last.
func (e Extended) Excerpt(first, last int) doc.Shot {
	s, start, end := e.shot, e.start+float64(first), e.start+float64(last)
	if first != 0 {
		s.InFrame, s.InOffset = FrameAndOffset(e.curve.source(start))
	}
	if last != e.shot.Length() {
		s.OutFrame, s.OutOffset = FrameAndOffset(e.curve.source(end))
	}
	s.LengthFrames, s.SpeedCurve = doc.Some(last-first), slices.Clone(s.SpeedCurve)
	from, to := s.Range()
	holdEnd := 0.0
	for i, p := range s.SpeedCurve {
		holdStart := max(e.curve.frame(p.Frame), holdEnd)
		holdEnd = holdStart + p.HoldFrames
		if math.Abs(p.Frame-from) < rounding || math.Abs(p.Frame-to) < rounding {
			s.SpeedCurve[i].HoldFrames = max(snapped(min(holdEnd, end)-max(holdStart, start)), 0)
		}
	}
	if to-from < rounding {
		s.OutFrame, s.OutOffset, s.SpeedCurve = s.InFrame, s.InOffset, nil
	}
	return s
}

// FrameAndOffset returns a time in the scene as one end of a shot has it.
func FrameAndOffset(source float64) (frame int, offset float64) {
	source = snapped(source)
	whole := math.Ceil(source)
	return int(whole), source - whole
}
