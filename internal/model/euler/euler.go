// Package euler converts between rotators and the poses that they represent, and
// picks among the many rotators of one pose.
//
// Quaternions and matrices act on a sequence's own coordinates: X forward, Y right, Z up.
package euler

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/doc"
)

// Axes returns the matrix whose columns are r's forward, right and up. Right angles give exact zeros and ones.
func Axes(r doc.Rotator) mgl64.Mat3 {
	sp, cp := sincos(r.Pitch)
	sy, cy := sincos(r.Yaw)
	sr, cr := sincos(r.Roll)
	return mgl64.Mat3{
		cp * cy, cp * sy, sp,
		sr*sp*cy - cr*sy, sr*sp*sy + cr*cy, -sr * cp,
		-cr*sp*cy - sr*sy, sr*cy - cr*sp*sy, cr * cp,
	}
}

// Quat returns r as a unit quaternion, which rotates vectors as Axes does.
func Quat(r doc.Rotator) mgl64.Quat {
	sp, cp := sincos(r.Pitch / 2)
	sy, cy := sincos(r.Yaw / 2)
	sr, cr := sincos(r.Roll / 2)
	return mgl64.Quat{W: cy*cp*cr + sy*sp*sr, V: mgl64.Vec3{sy*sp*cr - cy*cp*sr, -cy*sp*cr - sy*cp*sr, sy*cp*cr - cy*sp*sr}}
}

// Gimbal returns, as unit columns, the axes about which r's pitch, yaw and roll each rotate something in a space with the outer axes.
func Gimbal(outer mgl64.Mat3, r doc.Rotator) mgl64.Mat3 {
	pitch := Axes(doc.Rotator{Yaw: r.Yaw}).Col(1).Mul(-1)
	roll := Axes(r).Col(0).Mul(-1)
	mirror := math.Copysign(1, outer.Det()) // a mirror reverses every rotation
	return outer.Mul3(mgl64.Mat3FromCols(pitch, mgl64.Vec3{0, 0, 1}, roll)).Mul(mirror)
}

// FromAxes is FromQuat for a matrix of unit, perpendicular axes.
func FromAxes(axes mgl64.Mat3) doc.Rotator { return FromQuat(mgl64.Mat4ToQuat(axes.Mat4())) }

// FromQuat returns q's upright rotator: pitch within ±90°, yaw and roll within ±180°,
// and no roll at a pole. The length of q does not matter.
//
// Sums and differences of q's parts separate roll-yaw, which alone matters when
// looking straight up, from roll+yaw, which alone matters when looking straight
// down. So no precision is lost near either pole.
func FromQuat(q mgl64.Quat) doc.Rotator {
	x, y, z, w := q.V[0], q.V[1], q.V[2], q.W
	up, down := math.Sqrt((w-y)*(w-y)+(x+z)*(x+z)), math.Sqrt((w+y)*(w+y)+(z-x)*(z-x))
	if up == 0 && down == 0 {
		return doc.Rotator{}
	}
	halfDifference, halfSum := mgl64.RadToDeg(math.Atan2(-x-z, w-y)), mgl64.RadToDeg(math.Atan2(z-x, w+y))
	r := doc.Rotator{Pitch: mgl64.RadToDeg(2*math.Atan2(up, down)) - 90, Yaw: halfSum - halfDifference, Roll: halfSum + halfDifference}
	if side := pole(r); side != 0 {
		r = doc.Rotator{Pitch: 90 * side, Yaw: r.Yaw - side*r.Roll}
	}
	return unwound(r, doc.Rotator{})
}

// Angle returns the degrees of the one rotation that leads from pose a to pose b, 0 to 180.
func Angle(a, b mgl64.Quat) float64 {
	turn := a.Conjugate().Mul(b)
	return mgl64.RadToDeg(2 * math.Atan2(math.Sqrt(turn.V.Dot(turn.V)), math.Abs(turn.W)))
}

// sincos takes degrees, and removes the right angles before anything is rounded.
func sincos(degrees float64) (sin, cos float64) {
	if math.Abs(degrees) > 1e9 {
		degrees = math.Mod(degrees, 360)
	}
	quarters := math.RoundToEven(degrees / 90)
	sin, cos = math.Sincos(mgl64.DegToRad(degrees - 90*quarters))
	switch int(quarters) & 3 {
	case 1:
		return cos, -sin
	case 2:
		return -sin, -cos
	case 3:
		return -cos, sin
	}
	return sin, cos
}
