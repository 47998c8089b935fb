package euler_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"cueline/doc"
	"cueline/internal/dev/testkit"
	"cueline/internal/model/euler"
)

func pyr(pitch, yaw, roll float64) doc.Rotator {
	return doc.Rotator{Pitch: pitch, Yaw: yaw, Roll: roll}
}

var anyRotator = rapid.Custom(func(t *rapid.T) doc.Rotator {
	angle := rapid.OneOf(rapid.Float64Range(-800, 800), rapid.SampledFrom([]float64{90, -90, 270, 180, 90 - 1e-7, 1e-4 - 90}))
	return pyr(angle.Draw(t, "pitch"), angle.Draw(t, "yaw"), angle.Draw(t, "roll"))
})

// contractAxes is forward, right and up as the runtime's contract writes them.
func contractAxes(r doc.Rotator) []float64 {
	sp, cp := math.Sincos(r.Pitch * math.Pi / 180)
	sy, cy := math.Sincos(r.Yaw * math.Pi / 180)
	sr, cr := math.Sincos(r.Roll * math.Pi / 180)
	forward, right := mgl64.Vec3{cp * cy, cp * sy, sp}, mgl64.Vec3{sr*sp*cy - cr*sy, sr*sp*sy + cr*cy, -sr * cp}
	m := mgl64.Mat3FromCols(forward, right, forward.Cross(right))
	return m[:]
}

func TestEveryConversionKeepsThePose(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		r, to := anyRotator.Draw(t, "r"), anyRotator.Draw(t, "to")
		axes, turned := euler.Axes(r), euler.Quat(r).Mat4().Mat3()
		nearest := euler.Nearest(r, to)
		for _, got := range [][]float64{
			axes[:], turned[:], contractAxes(nearest), contractAxes(euler.FromAxes(axes)),
			contractAxes(euler.FromQuat(euler.Quat(r).Scale(-3))),
		} {
			require.InDeltaSlice(t, contractAxes(r), got, 1e-10)
		}
		require.LessOrEqual(t, euler.Travel(nearest, to), euler.Travel(r, to)+1e-9)
	})
}

func TestPolesAreExact(t *testing.T) {
	assert.Equal(t, mgl64.Mat3{0, 0, 1, -1, 0, 0, 0, -1, 0}, euler.Axes(pyr(90, 90, 0)))
	down := euler.FromQuat(euler.Quat(pyr(-90, 30, 20)))
	assert.InDelta(t, 50, down.Yaw, 1e-12)
	assert.Equal(t, pyr(-90, down.Yaw, 0), down)
	assert.InDelta(t, 10, euler.Angle(euler.Quat(pyr(90, 30, 20)), euler.Quat(pyr(90, 0, 0))), 1e-12)
}

func TestNearest(t *testing.T) {
	assert.Equal(t, pyr(0, 730, 0), euler.Nearest(pyr(0, 10, 0), pyr(0, 700, 0)))
	assert.Equal(t, pyr(100, 0, 0), euler.Nearest(pyr(80, 180, 180), pyr(85, 0, 0)))
	assert.Equal(t, pyr(90, 50, 40), euler.Nearest(pyr(90, 10, 0), pyr(80, 45, 40)))
}
