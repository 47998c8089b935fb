package character

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/internal/character/humanoid"
)

// AimChain is a node that can be pointed at a target, and the joints above it that take part of the rotation.
type AimChain struct {
	// Joints lists them from the top down, and the node last.
	Joints []int

	// fractions holds the part that each joint above the node takes.
	fractions []float64
	// forward and up are the body's directions at rest, in the node's space.
	forward, up mgl64.Vec3
}

// The parts of a head's rotation that the neck takes, and all the joints of the spine together.
const neckFraction, spineFraction = 0.3, 0.25

// AimChain returns the chain of a node. Only a humanoid's head, neck and chest are helped by the joints below them in the body.
func (m *Model) AimChain(node int) AimChain {
	roles, toNode := m.Roles(), humanoid.Invert(m.restMatrices()[node]).Mat3()
	c := AimChain{forward: toNode.Mul3x1(roles.Forward()), up: toNode.Mul3x1(roles.Body.Rotate(mgl64.Vec3{0, 0, 1}))}
	if role, found := roles.Role(node); found && role >= humanoid.Spine && role <= humanoid.Head {
		for r := humanoid.Spine; r <= humanoid.UpperChest; r++ {
			if m.IsBelow(node, roles.Node(r)) {
				c.Joints = append(c.Joints, roles.Node(r))
			}
		}
		c.fractions = slices.Repeat([]float64{spineFraction / float64(max(len(c.Joints), 1))}, len(c.Joints))
		if neck := roles.Node(humanoid.Neck); m.IsBelow(node, neck) {
			c.Joints, c.fractions = append(c.Joints, neck), append(c.fractions, neckFraction)
		}
	}
	c.Joints = append(c.Joints, node)
	return c
}

// Aim rotates a chain in p until its node faces a target in the model's space, by at most maxAngle radians from where it faced.
// A weight under 1 makes that fraction of the rotation. It depends on nothing but its arguments, and does not allocate.
func (m *Model) Aim(p *Pose, c *AimChain, target mgl64.Vec3, maxAngle, weight float64) {
	node := c.Joints[len(c.Joints)-1]
	before := m.Matrix(p, node)
	forward, up := unit(before.Mat3().Mul3x1(c.forward)), unit(before.Mat3().Mul3x1(c.up))
	whole, made := aimRotation(forward, up, target.Sub(origin(before)), maxAngle, weight), 0.0
	for i, fraction := range c.fractions {
		parent := m.Matrix(p, m.Nodes[c.Joints[i]].Parent)
		p.rotateIn(c.Joints[i], &parent, PartOf(whole, fraction))
		made += fraction
	}
	// Those joints have moved the node, so it aims anew from where it is.
	parent := m.Matrix(p, m.Nodes[node].Parent)
	from := mgl64.TransformCoordinate(p.Nodes[node].Translation, parent)
	p.rotateIn(node, &parent, aimRotation(forward, up, target.Sub(from), maxAngle, weight).Mul(PartOf(whole, made).Conjugate()))
}

// behind is the angle from which a target is given up, so that a head is facing ahead as its target changes sides.
const behind = 135 * math.Pi / 180

func aimRotation(forward, up, toTarget mgl64.Vec3, maxAngle, weight float64) mgl64.Quat {
	toTarget = unit(toTarget)
	if toTarget == (mgl64.Vec3{}) || forward == (mgl64.Vec3{}) {
		return mgl64.QuatIdent()
	}
	axis := forward.Cross(toTarget)
	away := math.Atan2(axis.Len(), forward.Dot(toTarget))
	if axis.Len() < 1e-12 {
		axis = up
	}
	angle := min(away, maxAngle) * weight
	if start := max(behind, maxAngle); away > start {
		angle *= 1 - ramp(away, start, math.Pi)
	}
	swing := mgl64.QuatRotate(angle, unit(axis))
	// The shortest rotation tilts a head that looks both aside and up. This roll levels it, and has no pole.
	facing := swing.Rotate(forward)
	roll := facing.Dot(up.Cross(forward)) * facing.Dot(up) / (1 + max(facing.Dot(forward), 0))
	return swing.Mul(mgl64.QuatRotate(roll, forward))
}
