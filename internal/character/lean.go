package character

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/internal/character/humanoid"
)

// Waist returns the joint at which the trunk can lean for a limb, or None if that would not carry it, or would carry a leg.
func (m *Model) Waist(l *Limb) int {
	roles := m.Roles()
	if spine := roles.Node(humanoid.Spine); m.IsBelow(l.Upper, spine) && !m.IsBelow(roles.Node(humanoid.LeftUpperLeg), spine) {
		return spine
	}
	return None
}

// Lean bends the trunk at the waist towards a target in the model's space, as far as a limb falls short of it.
func (m *Model) Lean(p *Pose, l *Limb, waist int, target mgl64.Vec3, weight float64) {
	const (
		relaxed = 0.95 // of the limb's length
		most    = 35 * math.Pi / 180
		// The shoulder moves on an arc, and so not straight at the target.
		detour = 1.6
	)
	pivot, shoulder, elbow := origin(m.Matrix(p, waist)), origin(m.Matrix(p, l.Upper)), origin(m.Matrix(p, l.Lower))
	length := elbow.Sub(shoulder).Len() + origin(l.End.Matrix(m.Matrix(p, l.End.Node))).Sub(elbow).Len()
	short := target.Sub(shoulder).Len() - relaxed*length
	trunk, toTarget := shoulder.Sub(pivot), target.Sub(pivot)
	axis := trunk.Cross(toTarget)
	if !(short > 0 && axis.Len() > 0) || math.IsInf(axis.Len(), 0) {
		return
	}
	// Leaning is no use for a target that is in line with the trunk, where it would also have no direction.
	useful := most * axis.Len() / trunk.Len() / toTarget.Len()
	above := m.Matrix(p, m.Nodes[waist].Parent)
	p.rotateIn(waist, &above, about(vecOf(&axis).unit(), weight*min(detour*short/trunk.Len(), useful)))
}
