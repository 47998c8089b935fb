package vectors

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// HalfViewWidth returns half the width that a camera sees at a depth of one, for a horizontal field of view in degrees.
func HalfViewWidth(fieldOfView float64) float64 {
	return math.Tan(mgl64.DegToRad(mgl64.Clamp(fieldOfView, 0.1, 179)) / 2)
}
