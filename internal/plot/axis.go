package plot

import (
	"iter"
	"math"

	"cueline/engine"
)

// axis turns frames or values into positions.
type axis struct{ origin, position, scale float64 }

// newAxis puts low at one position and high at another.
func newAxis(low, high, from, to float64) axis {
	return axis{low, from, (to - from) / 2 / (high/2 - low/2)}
}

func (a axis) at(v float64) float64           { return a.position + (v-a.origin)*a.scale }
func (a axis) value(position float64) float64 { return a.origin + (position-a.position)/a.scale }

// between returns the axis on which 0 is a's low and 1 is a's high.
func (a axis) between(low, high float64) axis { return newAxis(0, 1, a.at(low), a.at(high)) }

// rounded returns v with no more digits than the pointer can tell apart.
func (a axis) rounded(v float64) float64 {
	digits := math.Ceil(math.Log10(math.Abs(a.scale)))
	if digits > 0 {
		return math.Round(v*math.Pow(10, digits)) / math.Pow(10, digits)
	}
	return math.Round(v)
}

// zoomed returns a visible span magnified about a value, within limits that keep the maths sound.
func zoomed(e engine.Extent, about, factor, narrowest, widest float64) engine.Extent {
	factor = min(max(factor, e.Size()/widest), max(e.Size()/narrowest, 1))
	return engine.Extent{Min: about + (e.Min-about)/factor, Max: about + (e.Max-about)/factor}
}

func shifted(e engine.Extent, by float64) engine.Extent {
	return engine.Extent{Min: e.Min + by, Max: e.Max + by}
}

// roundStep returns the least of 1, 2, 5, 10, 20 and so on, or their tenths, that is at least that large.
func roundStep(least float64) float64 {
	power := math.Pow(10, math.Floor(math.Log10(least)))
	for _, multiple := range [...]float64{1, 2, 5} {
		if multiple*power >= least {
			return multiple * power
		}
	}
	return 10 * power
}

// multiples yields the multiples of step within an extent.
func multiples(step float64, e engine.Extent) iter.Seq[float64] {
	return func(yield func(float64) bool) {
		const most = 1000 // where a step is too small to tell two doubles apart
		first := math.Ceil(e.Min / step)
		for n := 0.0; n < most && (first+n)*step <= e.Max; n++ {
			if !yield((first + n) * step) {
				return
			}
		}
	}
}
