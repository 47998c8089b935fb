// Package curve is the maths of eases and Bezier segments. It knows no document.
package curve

import "math"

// Bezier is one cubic segment whose x runs from 0 to 1 through the control
// values X1 and X2, and whose y runs from Y0 to Y3 through Y1 and Y2.
type Bezier struct {
	X1, X2         float64
	Y0, Y1, Y2, Y3 float64
}

// Smootherstep is the ease of a CustomCurve spec that has no authored curve.
func Smootherstep(a float64) float64 { return a * a * a * (a*(6*a-15) + 10) }

// Unfolded returns b with X1 and X2 limited so that x never runs backwards.
// They may stay outside 0..1, as splitting a segment can leave them.
func (b Bezier) Unfolded() Bezier {
	b.X1, b.X2 = max(b.X1, 0), min(b.X2, 1)
	// x'(t) is a quadratic with the Bernstein weights X1, X2-X1 and 1-X2.
	const rounding = 1e-12
	if b.X1-b.X2 > math.Sqrt(b.X1*(1-b.X2))+rounding {
		b.X1, b.X2 = min(b.X1, 1), max(b.X2, 0)
	}
	return b
}

// At returns y where the curve's x is x. The curve must be unfolded.
func (b Bezier) At(x float64) float64 {
	if x <= 0 {
		return b.Y0
	}
	if x >= 1 {
		return b.Y3
	}
	return b.Y0 + b.rise().at(b.parameter(x))
}

// AtEach sets ys[i] to At(xs[i]). It takes each step of solving for all of them in turn, which keeps the processor busy.
func (b Bezier) AtEach(xs, ys []float64) {
	across, rise, bent := newCubic(b.X1, b.X2, 1), b.rise(), !isUniform(b.X1, b.X2)
	ys = ys[:len(xs)]
	copy(ys, xs)
	for pass := 0; pass < 2 && bent; pass++ {
		for i, x := range xs {
			ys[i] = across.halley(ys[i], x)
		}
	}
	for i, x := range xs {
		switch {
		case x <= 0:
			ys[i] = b.Y0
		case x >= 1:
			ys[i] = b.Y3
		case bent:
			ys[i] = b.Y0 + rise.at(b.settle(across, ys[i], x))
		default:
			ys[i] = b.Y0 + rise.at(x)
		}
	}
}

func (b *Bezier) rise() cubic { return newCubic(b.Y1-b.Y0, b.Y2-b.Y0, b.Y3-b.Y0) }

// EndSlope returns dy/dx where x is 0, or else where it is 1. An upright handle has
// no slope to go on with, so the next control point gives it.
func (b Bezier) EndSlope(x float64) float64 {
	end, inner := [2]float64{0, b.Y0}, [...][2]float64{{b.X1, b.Y1}, {b.X2, b.Y2}}
	if x > 0 {
		end, inner[0], inner[1] = [2]float64{1, b.Y3}, inner[1], inner[0]
	}
	for _, p := range inner {
		if p[0] != end[0] {
			return (p[1] - end[1]) / (p[0] - end[0])
		}
	}
	return b.Y3 - b.Y0
}

// Split returns the parts of b before and after x, each with its x running from 0 to 1.
func (b Bezier) Split(x float64) (before, after Bezier) {
	t := b.parameter(x)
	xs, ys := subdivide(0, b.X1, b.X2, 1, t), subdivide(b.Y0, b.Y1, b.Y2, b.Y3, t)
	before = Bezier{xs[0] / x, xs[1] / x, b.Y0, ys[0], ys[1], ys[2]}
	after = Bezier{(xs[3] - x) / (1 - x), (xs[4] - x) / (1 - x), ys[2], ys[3], ys[4], b.Y3}
	return before, after
}

// subdivide returns the five inner control values of a cubic cut at t.
func subdivide(p0, p1, p2, p3, t float64) [5]float64 {
	mix := func(a, b float64) float64 { return a + (b-a)*t }
	q0, q1, q2 := mix(p0, p1), mix(p1, p2), mix(p2, p3)
	r0, r1 := mix(q0, q1), mix(q1, q2)
	return [5]float64{q0, r0, mix(r0, r1), r1, q2}
}

// parameter returns the t at which the curve's x is x.
func (b *Bezier) parameter(x float64) float64 {
	if isUniform(b.X1, b.X2) {
		return x
	}
	across := newCubic(b.X1, b.X2, 1)
	return b.settle(across, across.halley(across.halley(x, x), x), x)
}

// settle finishes parameter from a guess, which two steps of Halley's method nearly always make good.
func (b *Bezier) settle(across cubic, guess, x float64) float64 {
	if t, ok := across.refine(guess, x, 4); ok {
		return t
	}
	// Doubles are densest near 0, so solve from the nearer end.
	if x > 0.5 {
		return 1 - newCubic(1-b.X2, 1-b.X1, 1).solve(1-x)
	}
	return across.solve(x)
}

// isUniform reports whether x(t) is t, as it is for handles a third of the way along.
func isUniform(x1, x2 float64) bool {
	return math.Abs(x1-1.0/3) < 1e-15 && math.Abs(x2-2.0/3) < 1e-15
}

// cubic is ((a·t + b)·t + c)·t.
type cubic struct{ a, b, c float64 }

// newCubic returns the polynomial of the Bezier values 0, p1, p2, p3.
func newCubic(p1, p2, p3 float64) cubic {
	return cubic{a: p3 + 3*(p1-p2), b: 3 * (p2 - 2*p1), c: 3 * p1}
}

func (p cubic) at(t float64) float64    { return ((p.a*t+p.b)*t + p.c) * t }
func (p cubic) slope(t float64) float64 { return (3*p.a*t+2*p.b)*t + p.c }

// halley improves a guess at the t where p reaches x.
func (p cubic) halley(t, x float64) float64 {
	residual, slope := p.at(t)-x, p.slope(t)
	return t - residual*slope/(slope*slope-residual*(3*p.a*t+p.b))
}

// refine takes a guess at the t in 0..1 where p reaches x to within 1e-13, unless that needs more steps.
func (p cubic) refine(t, x float64, steps int) (float64, bool) {
	for range steps {
		step, bent, inverse := p.invert(t, x)
		t += step - step*bent
		if p.settled(step, bent, inverse) {
			return t, t >= 0 && t <= 1
		}
	}
	return t, false
}

// invert turns p's series about t round, to second order: p reaches x near t + step - step·bent.
func (p cubic) invert(t, x float64) (step, bent, inverseSlope float64) {
	inverseSlope = 1 / p.slope(t)
	step = (x - p.at(t)) * inverseSlope
	return step, (3*p.a*t + p.b) * inverseSlope * step, inverseSlope
}

// settled bounds what invert has left out, so that no further step is needed to know.
func (p cubic) settled(step, bent, inverseSlope float64) bool {
	left := step * (2*bent*bent + math.Abs(p.a*inverseSlope)*step*step)
	return left*left < 1e-13*1e-13 && bent*bent < 0.01*0.01
}

// solve finds t in 0..1 where a rising p reaches x. It takes Newton steps, and
// halves the bracket where one would leave it, so a flat spot cannot throw it.
func (p cubic) solve(x float64) float64 {
	low, high, t := 0.0, 1.0, x
	for range 100 {
		residual := p.at(t) - x
		if residual == 0 {
			break
		}
		if residual < 0 {
			low = t
		} else {
			high = t
		}
		next := t - residual/p.slope(t)
		if math.Abs(next-t) <= 1e-14*t {
			return next
		}
		if !(next > low && next < high) {
			next = (low + high) / 2
		}
		if high-low <= 1e-15 {
			return next
		}
		t = next
	}
	return t
}
