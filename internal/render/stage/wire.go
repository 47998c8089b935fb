package stage

import (
	"image/color"
	"math"

	"cueline/internal/render/paint"
)

// wireStep is how often along a line, in units, to ask whether a solid hides it.
const wireStep = 1.5

// firstFrom returns the first whole number from v on, held within low..high.
func firstFrom(v float64, low, high int) int {
	switch {
	case v >= float64(high):
		return high
	case v > float64(low):
		return int(math.Ceil(v))
	}
	return low
}

// gap breaks a polyline.
var gap = paint.Point{X: math.NaN()}

// Wire draws polylines of world points, less the parts behind the near plane or a solid.
func (s *drawing) Wire(c *paint.Canvas, width float64, colour color.NRGBA, lines ...[]vec) {
	s.outline = s.outline[:0]
	for _, line := range lines {
		for from, i := 0, 1; i < len(line); i++ {
			a, b, visible := s.lens.clipSegment(line[from], line[i])
			if visible && i+1 < len(line) && s.tooShort(a, b) {
				continue
			}
			from = i
			if visible {
				s.addUnhidden(a, b)
			}
		}
	}
	c.Polyline(s.outline, width, colour)
}

// tooShort reports whether a segment in the lens's space may be joined to the next, so that a dense path costs by the pixel.
func (s *drawing) tooShort(a, b vec) bool {
	const shortest = 3
	from, to := s.lens.flatten(a), s.lens.flatten(b)
	return max(math.Abs(to.X-from.X), math.Abs(to.Y-from.Y)) < shortest
}

// addUnhidden adds the stretches that show of a segment in the lens's space.
func (s *drawing) addUnhidden(a, b vec) {
	from, to := s.lens.flatten(a), s.lens.flatten(b)
	steps := firstFrom(math.Hypot(to.X-from.X, to.Y-from.Y)/wireStep, 1, 1<<14)
	at := func(fraction float64) paint.Point {
		return paint.Point{X: from.X + (to.X-from.X)*fraction, Y: from.Y + (to.Y-from.Y)*fraction}
	}
	start := 0
	for step := range steps + 1 {
		// Nearness, unlike depth, changes evenly across the picture.
		middle := (float64(step) + 0.5) / float64(steps)
		if step < steps && !s.solids.hides(at(middle), (1-middle)*s.lens.nearness(a[0])+middle*s.lens.nearness(b[0])) {
			continue
		}
		if start < step {
			s.outline = append(s.outline, at(float64(start)/float64(steps)), at(float64(step)/float64(steps)), gap)
		}
		start = step + 1
	}
}
