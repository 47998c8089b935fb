package engine

import (
	"math"

	"cueline/doc"
	"cueline/engine/curve"
)

type shapeKind uint8

const (
	shapeLinear shapeKind = iota
	shapeHold
	shapeEase
	shapeCustom
	shapeFree
)

// shape is a segment in the form that sampling runs on. Segments that follow
// one spec share one shape.
type shape struct {
	kind   shapeKind
	ease   *curve.Ease
	spline *curve.Spline // nil for a custom curve that nobody authored
	slice  *doc.CurveSlice
}

var (
	holdShape   = &shape{kind: shapeHold}
	linearShape = &shape{kind: shapeLinear}
	// freeShape means that the segment has curves of its own in the table.
	freeShape = &shape{kind: shapeFree}
)

// blend returns the value a fraction alpha of the way between two keys.
func (s *shape) blend(from, to []float64, alpha float64) (out doc.Channels) {
	eased, bend := alpha, 0.0
	switch s.kind {
	case shapeLinear, shapeFree:
	case shapeHold:
		copy(out[:], from)
		return out
	case shapeEase:
		eased = s.ease.At(alpha)
	case shapeCustom:
		if s.slice == nil {
			eased = s.custom(alpha)
		} else {
			bend = s.custom(mix(s.slice.From, s.slice.To, alpha)) - mix(s.custom(s.slice.From), s.custom(s.slice.To), alpha)
		}
	}
	for c := range from {
		out[c] = mix(from[c], to[c], eased)
		if bend != 0 {
			out[c] = finiteOr(out[c]+bend*s.slice.Amplitude[c], from[c])
		}
	}
	return out
}

// endSlope returns channel c's rise over a whole segment at the pace that it has at alpha 0 or 1.
func (s *shape) endSlope(c int, from, to []float64, alpha float64) float64 {
	switch s.kind {
	case shapeLinear:
		return to[c] - from[c]
	case shapeEase:
		return (to[c] - from[c]) * s.ease.EndSlope(alpha)
	default:
		const step = 1e-7
		near := math.Abs(alpha - step)
		return (s.blend(from, to, near)[c] - s.blend(from, to, alpha)[c]) / (near - alpha)
	}
}

func (s *shape) custom(alpha float64) float64 {
	if s.spline != nil {
		return s.spline.At(alpha)
	}
	return curve.Smootherstep(alpha)
}

// mix blends a and b, and stays finite even where their difference is not.
func mix(a, b, fraction float64) float64 {
	if v := a + (b-a)*fraction; math.Abs(v) <= math.MaxFloat64 {
		return v
	}
	return finiteOr(a*(1-fraction)+b*fraction, a)
}

func finiteOr(v, fallback float64) float64 {
	if math.Abs(v) <= math.MaxFloat64 {
		return v
	}
	return fallback
}
