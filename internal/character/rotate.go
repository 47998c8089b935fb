package character

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/internal/character/humanoid"
)

// PartOf returns a fraction of a rotation. The quaternion's sign says which way round it goes, so the result is continuous past 180°.
func PartOf(q mgl64.Quat, fraction float64) mgl64.Quat {
	if fraction == 1 {
		return q
	}
	return mgl64.QuatRotate(2*math.Atan2(q.V.Len(), q.W)*fraction, unit(q.V)).Normalize()
}

// rotateIn rotates a node about its origin, by a rotation in the space that parent takes its parent's into.
func (p *Pose) rotateIn(node int, parent *mgl64.Mat4, by mgl64.Quat) {
	axis := unit(humanoid.Invert(*parent).Mat3().Mul3x1(by.V))
	if axis == (mgl64.Vec3{}) {
		return
	}
	by.V = axis.Mul(math.Copysign(by.V.Len(), parent.Mat3().Det()))
	p.Nodes[node].Rotation = by.Mul(p.Nodes[node].Rotation).Normalize()
}

// matrixIn returns a node's transform into the space of an ancestor, or for None into the model's.
func (m *Model) matrixIn(p *Pose, node, ancestor int) (matrix mgl64.Mat4) {
	if node == ancestor {
		return identity
	}
	parent := m.matrixIn(p, m.Nodes[node].Parent, ancestor)
	p.Nodes[node].under(&parent, &matrix)
	return matrix
}

func origin(m mgl64.Mat4) mgl64.Vec3 { return mgl64.Vec3{m[12], m[13], m[14]} }

// unit is Normalize, but gives zero for a vector with no direction.
func unit(v mgl64.Vec3) mgl64.Vec3 {
	if length := v.Len(); length > 1e-150 && !math.IsInf(length, 0) {
		return v.Mul(1 / length)
	}
	return mgl64.Vec3{}
}
