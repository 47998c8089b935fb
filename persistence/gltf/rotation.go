package gltf

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/doc"
)

// numbers is a value as glTF holds it: a scalar, a vector, or a quaternion as x, y, z, w.
type numbers = mgl64.Vec4

// The channels of a rotator.
const (
	pitch = iota
	yaw
	roll
)

// quaternion returns n at unit length. Zeros, which no rotation is, give no turn.
func quaternion(n numbers) mgl64.Quat {
	length := math.Sqrt(n.Dot(n))
	if length == 0 || math.IsInf(length, 0) {
		return mgl64.QuatIdent()
	}
	return mgl64.Quat{W: n[3] / length, V: n.Vec3().Mul(1 / length)}
}

func quaternionNumbers(q mgl64.Quat) numbers { return q.V.Vec4(q.W) }

// slerp turns the short way from a to b at an even speed.
func slerp(a, b numbers, share float64) numbers {
	a, b = quaternionNumbers(quaternion(a)), quaternionNumbers(quaternion(b))
	cos := a.Dot(b)
	if cos < 0 {
		b, cos = b.Mul(-1), -cos
	}
	if cos > 1-1e-9 {
		return a.Add(b.Sub(a).Mul(share))
	}
	sin := math.Sqrt(1 - cos*cos)
	across, along := math.Sincos(math.Atan2(sin, cos) * share)
	return a.Mul(along - cos*across/sin).Add(b.Mul(across / sin))
}

// degreesBetween returns the angle of the turn from one rotation to another.
func degreesBetween(a, b numbers) float64 {
	turn := quaternion(a).Conjugate().Mul(quaternion(b))
	return mgl64.RadToDeg(2 * math.Atan2(math.Sqrt(turn.V.Dot(turn.V)), math.Abs(turn.W)))
}

// rotatorQuaternion returns a rotator in glTF's axes, where it rolls about X,
// then pitches about Z, then yaws about -Y.
func rotatorQuaternion(r doc.Channels) mgl64.Quat {
	sp, cp := math.Sincos(mgl64.DegToRad(r[pitch]) / 2)
	sy, cy := math.Sincos(mgl64.DegToRad(-r[yaw]) / 2)
	sr, cr := math.Sincos(mgl64.DegToRad(r[roll]) / 2)
	return mgl64.Quat{W: cy*cp*cr - sy*sp*sr, V: mgl64.Vec3{cy*cp*sr + sy*sp*cr, sy*cp*cr + cy*sp*sr, cy*sp*cr - sy*cp*sr}}
}

// rotatorNear returns, of all the rotators that say q, the one closest to near.
//
// Sums and differences of q's parts separate roll-yaw, which alone matters when
// looking straight up, from roll+yaw, which alone matters when looking straight
// down. So no precision is lost near either pole.
func rotatorNear(q mgl64.Quat, near doc.Channels) doc.Channels {
	x, y, z, w := q.V[0], q.V[1], q.V[2], q.W
	up, down := math.Sqrt((w+z)*(w+z)+(x+y)*(x+y)), math.Sqrt((w-z)*(w-z)+(x-y)*(x-y))
	elevation := mgl64.RadToDeg(2*math.Atan2(up, down)) - 90
	halfDifference, halfSum := mgl64.RadToDeg(math.Atan2(x+y, w+z)), mgl64.RadToDeg(math.Atan2(x-y, w-z))

	// At a pole yaw and roll are one axis: roll stays, and yaw does the turning.
	const pole = 90 - 0.02
	switch {
	case elevation > pole:
		return unwound(doc.Channels{elevation, near[roll] - 2*halfDifference, near[roll]}, near)
	case elevation < -pole:
		return unwound(doc.Channels{elevation, 2*halfSum - near[roll], near[roll]}, near)
	}
	upright := unwound(doc.Channels{elevation, halfSum - halfDifference, halfSum + halfDifference}, near)
	if totalTurn(near, upright) < 90 {
		return upright
	}
	over := unwound(doc.Channels{180 - elevation, upright[yaw] + 180, upright[roll] + 180}, near)
	if totalTurn(near, over) < totalTurn(near, upright) {
		return over
	}
	return upright
}

// unwound adds whole turns to each axis of r to bring it within 180° of near,
// and drops the digits that are float32's noise.
func unwound(r, near doc.Channels) doc.Channels {
	for axis := range r {
		r[axis] = tidyDegrees(r[axis] - 360*math.RoundToEven((r[axis]-near[axis])/360))
		if turn := r[axis] - near[axis]; math.Abs(turn) > 180 { // by rounding alone
			r[axis] = tidyDegrees(r[axis] - math.Copysign(2/stepsPerDegree, turn))
		}
	}
	return r
}

const stepsPerDegree = 1e4

func tidyDegrees(angle float64) float64 {
	return math.Round(angle*stepsPerDegree)/stepsPerDegree + 0 // + 0 turns -0 into 0
}

// totalTurn bounds the angle through which a blend of two rotators turns.
func totalTurn(a, b doc.Channels) float64 {
	return math.Abs(b[pitch]-a[pitch]) + math.Abs(b[yaw]-a[yaw]) + math.Abs(b[roll]-a[roll])
}

// slightTurn spares dense motion capture any measuring: a blend of rotators that
// turns θ radians in all is within θ²/12 of slerp, which below this is under 0.15°.
const slightTurn = 10

func largestTurn(a, b doc.Channels) float64 {
	return max(math.Abs(b[pitch]-a[pitch]), math.Abs(b[yaw]-a[yaw]), math.Abs(b[roll]-a[roll]))
}

// decompose splits a matrix into its parts; a mirror becomes a negative X scale.
// Exact is false if the matrix shears, which the parts cannot say.
func decompose(m mgl64.Mat4) (translation, rotation, scale numbers, exact bool) {
	var axes [3]mgl64.Vec3
	for i := range axes {
		axes[i] = m.Col(i).Vec3()
		if scale[i] = axes[i].Len(); scale[i] > 0 {
			axes[i] = axes[i].Mul(1 / scale[i])
		}
	}
	if m.Mat3().Det() < 0 {
		axes[0], scale[0] = axes[0].Mul(-1), -scale[0]
	}
	restoreFlattened(&axes)
	skew := math.Abs(axes[0].Dot(axes[1])) + math.Abs(axes[1].Dot(axes[2])) + math.Abs(axes[2].Dot(axes[0]))
	rotation = quaternionNumbers(mgl64.Mat4ToQuat(mgl64.Mat3FromCols(axes[0], axes[1], axes[2]).Mat4()))
	return m.Col(3), rotation, scale, skew < 1e-3
}

// restoreFlattened gives a direction to each axis that was scaled to nothing.
func restoreFlattened(axes *[3]mgl64.Vec3) {
	var none mgl64.Vec3
	if *axes == [3]mgl64.Vec3{} {
		axes[0] = mgl64.Vec3{1, 0, 0}
	}
	for i := range axes {
		if next, last := (i+1)%3, (i+2)%3; axes[i] != none && axes[next] == none && axes[last] == none {
			axes[next] = mgl64.QuatBetweenVectors(mgl64.Ident3().Col(i), axes[i]).Rotate(mgl64.Ident3().Col(next))
		}
	}
	for i := range axes {
		if axes[i] == none {
			axes[i] = axes[(i+1)%3].Cross(axes[(i+2)%3])
		}
	}
}
