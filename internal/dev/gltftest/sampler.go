package gltftest

import (
	"math"
	"slices"
	"sort"
)

// Sampler is the keys of one channel.
type Sampler struct {
	// Interpolation is STEP, LINEAR or CUBICSPLINE.
	Interpolation string
	Times, Values []float64
	rotates       bool
}

// At returns the value at a time, by appendix C of the specification.
func (s *Sampler) At(seconds float64) []float64 {
	perKey, middle := 1, 0
	if s.Interpolation == "CUBICSPLINE" {
		perKey, middle = 3, 1
	}
	width := len(s.Values) / len(s.Times) / perKey
	element := func(key, offset int) []float64 { return s.Values[(key*perKey+middle+offset)*width:][:width] }
	next := sort.Search(len(s.Times), func(i int) bool { return s.Times[i] > seconds })
	if next == 0 || next == len(s.Times) || s.Interpolation == "STEP" {
		return slices.Clone(element(max(next-1, 0), 0))
	}
	length := s.Times[next] - s.Times[next-1]
	t := (seconds - s.Times[next-1]) / length
	from, to := element(next-1, 0), element(next, 0)
	if s.Interpolation == "CUBICSPLINE" {
		values := weighted(from, 2*t*t*t-3*t*t+1, to, -2*t*t*t+3*t*t)
		slopes := weighted(element(next-1, 1), t*t*t-2*t*t+t, element(next, -1), t*t*t-t*t)
		return weighted(values, 1, slopes, length)
	}
	if !s.rotates {
		return weighted(from, 1-t, to, t)
	}
	cos := dot(from, to) / math.Sqrt(dot(from, from)*dot(to, to))
	angle, side := math.Acos(min(math.Abs(cos), 1)), math.Copysign(1, cos)
	if angle < 1e-6 {
		return weighted(from, 1-t, to, side*t)
	}
	return weighted(from, math.Sin(angle*(1-t))/math.Sin(angle), to, side*math.Sin(angle*t)/math.Sin(angle))
}

func weighted(a []float64, ofA float64, b []float64, ofB float64) []float64 {
	sum := make([]float64, len(a))
	for i := range sum {
		sum[i] = a[i]*ofA + b[i]*ofB
	}
	return sum
}

func dot(a, b []float64) (sum float64) {
	for i := range a {
		sum += a[i] * b[i]
	}
	return sum
}
