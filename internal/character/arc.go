package character

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// An arc is the way from one rotation to another, in the space of the first, as an axis times an angle
// in radians. It may be longer than half a turn, which lets a blend keep its direction while its ends move.

// BlendAlong returns the rotation a fraction of the way from a to b. It follows the arc, and
// covers what the arc leaves by the shortest way. With a zero arc that is a plain slerp.
func BlendAlong(a, b mgl64.Quat, arc mgl64.Vec3, weight float64) mgl64.Quat {
	left, rest := a.Mul(fromArc(arc)).Conjugate().Mul(b), mgl64.QuatIdent()
	turn(&rest, &left, weight)
	return a.Mul(fromArc(arc.Mul(weight))).Mul(rest)
}

// NextArc returns the arc from a to b that continues an earlier one. After a zero arc, it is the shortest.
func NextArc(earlier mgl64.Vec3, a, b mgl64.Quat) mgl64.Vec3 {
	between, length := a.Conjugate().Mul(b), earlier.Len()
	axis := between.V
	// Near a whole turn the axis between two rotations is unstable, so a long arc keeps the one that it has.
	if length > 1.5*math.Pi || axis.Len() < 1e-9 {
		axis = earlier
	}
	if axis.Len() == 0 {
		return axis
	}
	axis = axis.Normalize()
	angle, near := 2*math.Atan2(between.V.Dot(axis), between.W), earlier.Dot(axis)
	return axis.Mul(near + math.Remainder(angle-near, 2*math.Pi))
}

func fromArc(arc mgl64.Vec3) mgl64.Quat {
	angle := arc.Len()
	if angle == 0 {
		return mgl64.QuatIdent()
	}
	return mgl64.QuatRotate(angle, arc.Mul(1/angle))
}
