package character

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"cueline/internal/character/humanoid"
)

// A body that sits or lies is held up by its own thickness, which does not scale with its legs.

// findSeatHeight returns how far above the floor the hip joints are when the body lies on it: half the depth of its pelvis.
func (m *Model) findSeatHeight() float64 {
	const usual = 0.15 // leg lengths, for a skeleton with no mesh
	roles, pelvis := m.Roles(), EmptyBox()
	height := m.standing(humanoid.LeftUpperLeg)[2]
	m.visitVertices(nil, roles.Body.Inverse().Mat4(), func(vertex mgl32.Vec3, node int) {
		role, hasRole := roles.Role(node)
		if hasRole && role <= humanoid.Spine && math.Abs(float64(vertex[2])-height) < 0.25*roles.LegLength {
			pelvis.Cover(Box{vertex, vertex})
		}
	})
	if _, size := pelvis.centreAndSize(); !pelvis.Empty() && size[0] > 0 {
		return size[0]
	}
	return usual * roles.LegLength
}

// aboveFloor returns the target's height for one of the source's, which has been scaled.
// Each body has a clearance at which it touches the floor, and none goes further into its own than the other does.
func aboveFloor(height, sourceClearance, targetClearance float64) float64 {
	if height < sourceClearance && sourceClearance > targetClearance && targetClearance >= 0 {
		return height * targetClearance / sourceClearance
	}
	return height - sourceClearance + targetClearance
}

// lowering returns how far below a height the hip joints must go, so that a thinner body is on the floor when the source's is.
func (r *retargeter) lowering(height float64) float64 {
	// A smaller gap than this, in leg lengths, is not worth bending the legs for.
	const unnoticed = 0.05
	hips := r.sourcePosition(humanoid.LeftUpperLeg).Add(r.sourcePosition(humanoid.RightUpperLeg)).Mul(0.5)
	seat, leg := r.scale*r.source.seatHeight(), r.to.LegLength
	// The feet of a crouch are under the hips.
	tilt := math.Pi
	for _, side := range humanoid.Sides {
		down := r.sourcePosition(humanoid.LeftFoot.On(side)).Sub(r.sourcePosition(humanoid.LeftUpperLeg.On(side)))
		tilt = min(tilt, math.Atan2(down.Vec2().Len(), -down[2]))
	}
	seated := ramp(hips[2], seat+0.4*leg, seat+0.1*leg) * ramp(mgl64.RadToDeg(tilt), 30, 60)
	return seated * max(height-aboveFloor(hips[2], seat, r.target.seatHeight())-unnoticed*leg, 0)
}
