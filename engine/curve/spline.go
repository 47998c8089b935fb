package curve

import "sort"

// Spline is Bezier segments laid end to end along x.
type Spline struct {
	// Knots holds the rising x of each joint, both ends included.
	Knots    []float64
	Segments []Bezier
}

// At returns y at x; the end values hold outside the knots.
func (s *Spline) At(x float64) float64 {
	i := sort.SearchFloat64s(s.Knots[1:len(s.Segments)], x)
	return s.Segments[i].At((x - s.Knots[i]) / (s.Knots[i+1] - s.Knots[i]))
}
