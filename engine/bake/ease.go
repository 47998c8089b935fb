package bake

import (
	"math"
	"sync"

	"cueline/doc"
	"cueline/engine/curve"
	"cueline/internal/model/gauge"
	"cueline/internal/sys/scalar"
)

const third = 1.0 / 3

// handleTimes is the x of an ease's two control points.
type handleTimes struct{ x1, x2 float64 }

var evenHandles = handleTimes{third, 2 * third}

// basis is how much each control value counts at one alpha of an ease.
type basis struct{ first, second, end float64 }

func (h handleTimes) basis(alpha float64) basis {
	t := curve.Bezier{X1: h.x1, X2: h.x2, Y1: third, Y2: 2 * third, Y3: 1}.At(alpha)
	return basis{3 * t * (1 - t) * (1 - t), 3 * t * t * (1 - t), t * t * t}
}

func (b basis) eased(y1, y2 float64) float64 { return b.first*y1 + b.second*y2 + b.end }

func (h handleTimes) spec(y1, y2 float64) doc.Spec {
	return doc.Spec{Mode: doc.ModeCubicBezier, P1: doc.Point{X: h.x1, Y: y1}, P2: doc.Point{X: h.x2, Y: y2}}
}

// leastSquares holds the normal equations for the y of an ease's two control points.
type leastSquares struct{ aa, ab, bb, ar, br float64 }

func (s *leastSquares) add(b basis, eased float64) {
	rest := eased - b.end
	*s = leastSquares{s.aa + b.first*b.first, s.ab + b.first*b.second, s.bb + b.second*b.second, s.ar + b.first*rest, s.br + b.second*rest}
}

// solve keeps both within 0..1, as the runtime asks, and drops digits that are only rounding.
func (s *leastSquares) solve() (y1, y2 float64) {
	y1 = (s.ar*s.bb - s.br*s.ab) / (s.aa*s.bb - s.ab*s.ab)
	y2 = scalar.Unit((s.br - s.ab*scalar.Unit(y1)) / s.bb)
	y1 = scalar.Unit((s.ar - s.ab*y2) / s.aa)
	return math.Round(y1*1e12) / 1e12, math.Round(y2*1e12) / 1e12
}

// fitEase returns the ease with those handle times that is nearest progress(i) for i in 0..last.
func fitEase(h handleTimes, last int, progress func(i int) float64) doc.Spec {
	const mostSamples = 48
	var s leastSquares
	for j, samples := 1, min(last, mostSamples); j < samples; j++ {
		i := j * last / samples
		s.add(h.basis(float64(i)/float64(last)), progress(i))
	}
	return h.spec(s.solve())
}

// quarterEase is a choice of handle times, made ready for the quarters of one frame.
type quarterEase struct {
	handleTimes
	quarters [gauge.Steps - 1]basis
}

var quarterEases = sync.OnceValue(func() (eases []quarterEase) {
	// Times of 0 and 1 are left out: they make a curve upright, where a runtime's rounding would decide its value.
	const choices = 8
	for i := range choices * choices {
		e := quarterEase{handleTimes: handleTimes{float64(1+i/choices) / (choices + 1), float64(1+i%choices) / (choices + 1)}}
		for q := range e.quarters {
			e.quarters[q] = e.basis(float64(q+1) / gauge.Steps)
		}
		eases = append(eases, e)
	}
	return eases
})

// nearestEase returns, of all handle times, the ease that passes nearest a progress on each quarter of one frame.
func nearestEase(progress [gauge.Steps - 1]float64) (best doc.Spec) {
	least := math.Inf(1)
	for _, e := range quarterEases() {
		var s leastSquares
		for q, b := range e.quarters {
			s.add(b, progress[q])
		}
		y1, y2 := s.solve()
		off := 0.0
		for q, b := range e.quarters {
			off = max(off, math.Abs(b.eased(y1, y2)-progress[q]))
		}
		if off < least {
			best, least = e.spec(y1, y2), off
		}
	}
	if best.Mode == "" {
		return linear
	}
	return best
}
