package stage

import (
	"github.com/go-gl/mathgl/mgl64"

	"cueline/internal/pose"
)

// vec is a point or a direction in centimetres: X forward, Y right, Z up.
type vec = mgl64.Vec3

type transform = pose.Transform

// resized returns t drawing everything that many times larger.
func resized(t transform, by float64) transform {
	return transform{Axes: t.Axes.Mul(by), Origin: t.Origin}
}
