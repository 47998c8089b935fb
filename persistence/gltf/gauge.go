package gltf

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// rotationRange stands in for the range of a rotation, in degrees.
const rotationRange = 180

// gauge measures how far one glTF value is from another, as a share of the
// property's range. It is blind to what no key could hold, or keys would be
// added for it without end.
type gauge struct {
	mapping
	low, high numbers
}

func newGauge(m mapping, first numbers) gauge {
	g := gauge{mapping: m}
	g.low = g.measured(first)
	g.high = g.low
	return g
}

// measured returns a field of view as a sequence sees it, and other values as they are.
func (g *gauge) measured(n numbers) numbers {
	if g.property == fieldOfView {
		return numbers{possibleView(otherView(mgl64.RadToDeg(n[0]), g.aspect))}
	}
	return n
}

// include widens the range to hold n.
func (g *gauge) include(n numbers) {
	for i, v := range g.measured(n) {
		g.low[i], g.high[i] = min(g.low[i], v), max(g.high[i], v)
	}
}

func (g *gauge) miss(a, b numbers) (share float64) {
	if g.property == rotation {
		return degreesBetween(a, b) / rotationRange
	}
	a, b = g.measured(a), g.measured(b)
	for i := range a {
		// In a smaller range than this, rounding would look like motion.
		least := 1e-3*max(-g.low[i], g.high[i]) + 1e-9
		if g.property == fieldOfView {
			least = 1
		}
		share = max(share, math.Abs(a[i]-b[i])/max(g.high[i]-g.low[i], least))
	}
	return share
}
