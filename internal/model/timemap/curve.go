package timemap

import (
	"math"
	"sort"

	"cueline/doc"
)

// Knot is a corner of a map's speed, which changes evenly from one knot's frame to the next's.
type Knot struct{ Frame, Source, Speed float64 }

// curve is a mapping whose speed changes. Neither the frames nor the sources of its knots ever fall.
type curve []Knot

// rounding is the frames by which sums of durations may be off.
const rounding = 1e-9

// snapped returns a frame as the whole one that it is but for rounding, so that keys on it count as reached.
func snapped(frame float64) float64 {
	if whole := math.Round(frame); math.Abs(frame-whole) < rounding {
		return whole
	}
	return frame
}

// usablePoints returns a shot's speed curve, or none if that has errors.
func usablePoints(s doc.Shot) []doc.SpeedPoint {
	for i, p := range s.SpeedCurve {
		sound := p.Speed >= doc.MinSpeed && p.Speed <= doc.MaxSpeed && p.HoldFrames >= 0 && !math.IsNaN(0*p.Frame*p.HoldFrames)
		if !sound || i > 0 && p.Frame < s.SpeedCurve[i-1].Frame {
			return nil
		}
	}
	return s.SpeedCurve
}

// SpeedAt returns the speed that sorted points give on a frame of the scene, as it is reached.
func SpeedAt(points []doc.SpeedPoint, frame float64) float64 {
	return speedBefore(points, sort.Search(len(points), func(i int) bool { return points[i].Frame >= frame }), frame)
}

// speedBefore returns the speed on a frame between a point and the one before it.
func speedBefore(points []doc.SpeedPoint, next int, frame float64) float64 {
	switch {
	case len(points) == 0:
		return 1
	case next == 0:
		return points[0].Speed
	case next == len(points):
		return points[next-1].Speed
	}
	// Under even acceleration, the square of the speed is linear in the distance.
	a, b := points[next-1], points[next]
	fraction := min(max((frame-a.Frame)/(b.Frame-a.Frame), 0), 1)
	return math.Sqrt(a.Speed*a.Speed + fraction*(b.Speed*b.Speed-a.Speed*a.Speed))
}

// trace plays the scene's frames from..to at a multiple of the points' speeds. It also returns the frames spent in holds.
func trace(points []doc.SpeedPoint, from, to, multiple float64) (c curve, held float64) {
	next := sort.Search(len(points), func(i int) bool { return points[i].Frame > from-rounding })
	c = curve{{0, from, multiple * speedBefore(points, next, from)}}
	reach := func(source, speed float64) {
		last := c.last()
		c = append(c, Knot{last.Frame + 2*(source-last.Source)/(last.Speed+speed), source, speed})
	}
	for ; next < len(points) && points[next].Frame < to+rounding; next++ {
		p := points[next]
		reach(min(max(p.Frame, from), to), multiple*p.Speed)
		if at := c.last(); p.HoldFrames > 0 {
			end := at.Frame + p.HoldFrames
			c = append(c, Knot{at.Frame, at.Source, 0}, Knot{end, at.Source, 0}, Knot{end, at.Source, at.Speed})
			held += p.HoldFrames
		}
	}
	reach(to, multiple*speedBefore(points, next, to))
	return c, held
}

// Durations returns the frames for which a shot would move at the speeds of its curve, and those for which it holds.
func Durations(s doc.Shot) (moving, held float64) {
	from, to := s.Range()
	if len(s.SpeedCurve) == 0 || !(from < to) {
		return to - from, 0
	}
	c, held := trace(usablePoints(s), from, to, 1)
	return c.last().Frame - held, held
}

// ShotSpeed returns the multiple of its curve's speeds at which a shot fills its length; 0 is a freeze.
func ShotSpeed(s doc.Shot) float64 {
	moving, held := Durations(s)
	if room := float64(s.Length()) - held; room > 0 {
		return moving / room
	}
	return moving
}

// curveOf returns nil for a shot that plays whole frames at one speed.
func curveOf(s doc.Shot) curve {
	from, to := s.Range()
	length := float64(s.Length())
	if len(s.SpeedCurve) == 0 && s.InOffset == 0 && s.OutOffset == 0 || !(from <= to) || length <= 0 {
		return nil
	}
	if moving, held := Durations(s); moving <= 0 || held >= length {
		speed := (to - from) / length
		return curve{{0, from, speed}, {length, to, speed}}
	}
	c, _ := trace(usablePoints(s), from, to, ShotSpeed(s))
	for i := range c {
		c[i].Frame = min(snapped(c[i].Frame), length)
	}
	c[len(c)-1].Frame = length
	return c
}

func (c curve) last() Knot { return c[len(c)-1] }

// source returns the source frame that plays on a frame.
func (c curve) source(frame float64) float64 {
	next := sort.Search(len(c), func(i int) bool { return c[i].Frame > frame })
	if next == 0 || next == len(c) {
		return c[max(next-1, 0)].Source
	}
	a, b := c[next-1], c[next]
	elapsed := frame - a.Frame
	meanSpeed := a.Speed + (b.Speed-a.Speed)*elapsed/(b.Frame-a.Frame)/2
	return min(max(snapped(a.Source+meanSpeed*elapsed), a.Source), b.Source)
}

// frame returns the first frame on which a source frame plays.
func (c curve) frame(source float64) float64 {
	next := sort.Search(len(c), func(i int) bool { return c[i].Source >= source })
	if next == len(c) || next == 0 || c[next].Source == source {
		return c[min(next, len(c)-1)].Frame
	}
	a, b := c[next-1], c[next]
	travelled := source - a.Source
	speed := math.Sqrt(a.Speed*a.Speed + (b.Speed*b.Speed-a.Speed*a.Speed)*travelled/(b.Source-a.Source))
	return min(max(snapped(a.Frame+2*travelled/(a.Speed+speed)), a.Frame), b.Frame)
}
