package curve

import "cueline/internal/sys/scalar"

// guessCells is how many pieces of x have a first guess of their own.
const guessCells = 16

// Ease is the Bezier ease (0,0), (x1,y1), (x2,y2), (1,1), prepared to be
// evaluated many times. It is safe for concurrent use.
type Ease struct {
	x, y    cubic
	uniform bool
	shape   Bezier
	guesses *[guessCells]guess
}

// guess is a cubic estimate of t over one piece of x.
type guess struct {
	start float64
	rise  cubic
}

// NewEase prepares an ease. Control points are brought within 0..1.
func NewEase(x1, y1, x2, y2 float64) *Ease {
	x1, y1, x2, y2 = scalar.Unit(x1), scalar.Unit(y1), scalar.Unit(x2), scalar.Unit(y2)
	e := &Ease{
		x: newCubic(x1, x2, 1), y: newCubic(y1, y2, 1),
		uniform: isUniform(x1, x2), shape: Bezier{x1, x2, 0, y1, y2, 1},
	}
	if e.uniform {
		return e
	}
	e.guesses = new([guessCells]guess)
	t0 := 0.0
	for i := range e.guesses {
		t1 := e.shape.parameter(float64(i+1) / guessCells)
		// A Hermite piece of t(x), its end slopes limited so that it never turns back.
		span := t1 - t0
		out := min(span, 1/(3*guessCells*max(e.x.slope(t0), 0)))
		in := min(span, 1/(3*guessCells*max(e.x.slope(t1), 0)))
		e.guesses[i] = guess{start: t0, rise: newCubic(out, span-in, span)}
		t0 = t1
	}
	return e
}

// At returns the eased alpha, within 1e-9 wherever the slope is at most 1000.
func (e *Ease) At(alpha float64) float64 {
	if !(alpha > 0) {
		return 0
	}
	if alpha >= 1 {
		return 1
	}
	if e.uniform {
		return e.y.at(alpha)
	}
	scaled := alpha * guessCells
	cell := int(scaled) % guessCells
	g := &e.guesses[cell]
	if t, ok := e.x.refine(g.start+g.rise.at(scaled-float64(cell)), alpha, 3); ok {
		return e.y.at(t)
	}
	return scalar.Unit(e.shape.At(alpha))
}

// EndSlope is Bezier.EndSlope for the ease.
func (e *Ease) EndSlope(alpha float64) float64 { return e.shape.EndSlope(alpha) }
