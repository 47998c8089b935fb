package testkit

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/doc"
)

// Project returns where a camera shows a point, from -1 to 1 rightwards and upwards, and how far ahead that is.
// It is written from the contract's rotators, and shares no code with the rigs.
func Project(camera doc.Pose, aspect float64, point mgl64.Vec3) (x, y, depth float64) {
	rotate := func(a, b, degrees float64) (float64, float64) {
		sin, cos := math.Sincos(degrees * math.Pi / 180)
		return a*cos + b*sin, b*cos - a*sin
	}
	depth, x = rotate(point[0]-camera.Location.X, point[1]-camera.Location.Y, camera.Rotation.Yaw)
	depth, y = rotate(depth, point[2]-camera.Location.Z, camera.Rotation.Pitch)
	x, y = rotate(x, y, -camera.Rotation.Roll)
	half := depth * math.Tan(camera.FieldOfView*math.Pi/360)
	return x / half, y / half * aspect, depth
}
