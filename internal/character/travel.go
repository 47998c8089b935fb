package character

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// Travel is a rigid motion that keeps the model upright: a rotation about the vertical, then an offset.
// The zero Travel moves nothing.
type Travel struct {
	Offset mgl64.Vec3
	// Yaw is in radians, and counts whole turns.
	Yaw float64
}

// Rotate returns a direction rotated by the yaw.
func (t Travel) Rotate(v mgl64.Vec3) mgl64.Vec3 {
	if t.Yaw == 0 {
		return v
	}
	sin, cos := math.Sincos(t.Yaw)
	return mgl64.Vec3{cos*v[0] - sin*v[1], sin*v[0] + cos*v[1], v[2]}
}

// Then returns t followed by a motion that starts where t ends, in the facing that t ends with.
func (t Travel) Then(next Travel) Travel {
	return Travel{t.Offset.Add(t.Rotate(next.Offset)), t.Yaw + next.Yaw}
}

// Inverse returns the motion that undoes t.
func (t Travel) Inverse() Travel {
	return Travel{Travel{Yaw: -t.Yaw}.Rotate(t.Offset).Mul(-1), -t.Yaw}
}

// Repeat returns t made a whole number of times in a row.
func (t Travel) Repeat(times float64) Travel {
	// The offsets are chords of one circle, so their sum has a closed form.
	step, reach := math.Remainder(t.Yaw, 2*math.Pi), times
	if step != 0 {
		reach = math.Sin(times*step/2) / math.Sin(step/2)
	}
	offset := Travel{Yaw: (times - 1) * step / 2}.Rotate(t.Offset).Mul(reach)
	offset[2] = times * t.Offset[2]
	return Travel{offset, times * t.Yaw}
}
