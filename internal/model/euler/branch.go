package euler

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/doc"
)

// Branch rewrites every rotator as another for the same orientation, each angle by itself, so a whole curve keeps its motion.
// The zero Branch changes nothing.
type Branch struct {
	// Flips is true if the pitch runs the other way, as in Flipped.
	Flips bool
	// Add is added to pitch, yaw and roll.
	Add doc.Channels
}

// WholeTurns returns the branch that brings r nearest to another rotator by multiples of 360° alone.
func WholeTurns(r, to doc.Rotator) Branch {
	turns := func(from, to float64) float64 { return 360*math.Round((to-from)/360) + 0 } // + 0 turns -0 into 0
	return Branch{Add: doc.Channels{turns(r.Pitch, to.Pitch), turns(r.Yaw, to.Yaw), turns(r.Roll, to.Roll)}}
}

// NearestBranch returns the branch that brings r nearest to another rotator.
func NearestBranch(r, to doc.Rotator) Branch {
	straight, flipped := WholeTurns(r, to), WholeTurns(Flipped(r), to)
	flipped.Flips = true
	for c := range flipped.Add {
		flipped.Add[c] += 180
	}
	if Travel(flipped.Of(r), to) < Travel(straight.Of(r), to) {
		return flipped
	}
	return straight
}

// Sign returns what the branch multiplies the changes of an axis by: 1 or -1.
func (b Branch) Sign(axis int) float64 {
	if b.Flips && axis == 0 {
		return -1
	}
	return 1
}

// Angle returns one axis of a rotator on the branch.
func (b Branch) Angle(axis int, angle float64) float64 { return b.Sign(axis)*angle + b.Add[axis] }

// Of returns r on the branch.
func (b Branch) Of(r doc.Rotator) doc.Rotator {
	return doc.Rotator{Pitch: b.Angle(0, r.Pitch), Yaw: b.Angle(1, r.Yaw), Roll: b.Angle(2, r.Roll)}
}

// RotationVector returns the shortest rotation from a to b, as its axis times its degrees.
func RotationVector(a, b mgl64.Quat) mgl64.Vec3 {
	turn := b.Mul(a.Conjugate())
	if sine := turn.V.Len(); sine > 0 {
		return turn.V.Mul(math.Copysign(Angle(a, b)/sine, turn.W))
	}
	return mgl64.Vec3{}
}

// Rotated returns q rotated by a rotation vector.
func Rotated(q mgl64.Quat, by mgl64.Vec3) mgl64.Quat {
	degrees := by.Len()
	if degrees == 0 {
		return q
	}
	return mgl64.QuatRotate(mgl64.DegToRad(degrees), by.Mul(1/degrees)).Mul(q)
}
