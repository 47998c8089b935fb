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
			if c.canEndIn(m, roles.Node(r), node) {
				c.Joints = append(c.Joints, roles.Node(r))
			}
		}
		c.fractions = slices.Repeat([]float64{spineFraction / float64(max(len(c.Joints), 1))}, len(c.Joints))
		if neck := roles.Node(humanoid.Neck); c.canEndIn(m, neck, node) {
			c.Joints, c.fractions = append(c.Joints, neck), append(c.fractions, neckFraction)
		}
	}
	c.Joints = append(c.Joints, node)
	return c
}

// canEndIn reports whether a joint lies between the chain so far and its node, which corrected roles need not.
func (c *AimChain) canEndIn(m *Model, joint, node int) bool {
	return m.IsBelow(node, joint) && (len(c.Joints) == 0 || m.IsBelow(joint, c.Joints[len(c.Joints)-1]))
}

// Aim rotates a chain in p until its node faces a target in the model's space, by at most maxAngle radians from where it faced.
// A weight under 1 makes that fraction of the rotation. It depends on nothing but its arguments, and does not allocate.
func (m *Model) Aim(p *Pose, c *AimChain, target mgl64.Vec3, maxAngle, weight float64) {
	node, above := c.Joints[len(c.Joints)-1], m.Nodes[c.Joints[0]].Parent
	var parent mgl64.Mat4
	m.matrixIn(p, above, None, &parent)
	before := parent
	m.descend(p, &before, above, node)
	forward, up := direction(&before, vecOf(&c.forward)).unit(), direction(&before, vecOf(&c.up)).unit()
	whole, made := aimRotation(forward, up, vecOf(&target).sub(column(&before, 3)), maxAngle, weight), noRotation
	axis, angle := whole.axis().unit(), 2*math.Atan2(whole.axis().length(), whole.w)
	for i, fraction := range c.fractions {
		part, next := about(axis, angle*fraction), m.Nodes[c.Joints[i+1]].Parent
		p.rotateIn(c.Joints[i], &parent, part)
		m.descend(p, &parent, above, next)
		above, made = next, part.mul(made)
	}
	// Those joints have moved the node, so it aims anew from where it is.
	from := point(&parent, vecOf(&p.Nodes[node].Translation))
	p.rotateIn(node, &parent, aimRotation(forward, up, vecOf(&target).sub(from), maxAngle, weight).mul(made.conjugate()))
}

// behind is the angle from which a target is given up, so that a head is facing ahead as its target changes sides.
const behind = 135 * math.Pi / 180

func aimRotation(forward, up, toTarget vec, maxAngle, weight float64) quat {
	toTarget = toTarget.unit()
	if toTarget == (vec{}) || forward == (vec{}) {
		return noRotation
	}
	axis := forward.cross(toTarget)
	away := math.Atan2(axis.length(), forward.dot(toTarget))
	if axis.length() < 1e-12 {
		axis = up
	}
	angle := min(away, maxAngle) * weight
	if start := max(behind, maxAngle); away > start {
		angle *= 1 - ramp(away, start, math.Pi)
	}
	swung := about(axis.unit(), angle)
	// The shortest rotation tilts a head that looks both aside and up. This roll levels it, and has no pole.
	facing := swung.rotate(forward)
	roll := facing.dot(up.cross(forward)) * facing.dot(up) / (1 + max(facing.dot(forward), 0))
	return swung.mul(about(forward, roll))
}
