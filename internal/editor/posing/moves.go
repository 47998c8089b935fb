package posing

import (
	"github.com/go-gl/mathgl/mgl64"

	"cueline/internal/character"
	"cueline/internal/character/humanoid"
	"cueline/internal/model/kinds"
	"cueline/internal/pose"
)

// RotateChannel adds degrees to the pitch, yaw or roll of a joint's track.
func (ch *Change) RotateChannel(node, channel int, degrees float64) {
	if degrees == 0 {
		return
	}
	value := ch.c.value(kinds.JointRotation, node)
	numbers := value.Channels()
	numbers[channel] += degrees
	ch.key(kinds.JointRotation, node, rounded(value.WithChannels(numbers), 4))
}

// Rotate rotates a joint about its origin, by a rotation in the world's axes.
func (ch *Change) Rotate(node int, by mgl64.Quat) {
	to := ch.c.keyedCopy()
	ch.c.rotate(to, node, by)
	ch.setPose(to)
}

// Swing rotates a joint so that a point that it carries moves towards another. Both are in the world.
func (ch *Change) Swing(node int, from, to mgl64.Vec3) {
	origin := ch.c.Location(node)
	ch.Rotate(node, humanoid.Swing(from.Sub(origin), to.Sub(origin)))
}

// MoveLimb moves a hand or a foot by an offset in the world, and bends its limb to follow.
func (ch *Change) MoveLimb(end int, by mgl64.Vec3) {
	to := ch.c.keyedCopy()
	ch.reach(to, end, ch.c.locationIn(to, end).Add(by))
	ch.setPose(to)
}

// MoveHips moves a humanoid's hips by an offset in the world, and bends its legs so that the feet stay.
func (ch *Change) MoveHips(by mgl64.Vec3) {
	c, roles := ch.c, ch.c.Model.Roles()
	to, hips := c.keyedCopy(), roles.Node(humanoid.Hips)
	c.move(to, hips, by)
	for _, side := range humanoid.Sides {
		foot := roles.Node(humanoid.LeftFoot.On(side))
		ch.reach(to, foot, c.locationIn(&c.keyed, foot))
	}
	ch.setPose(to)
}

// reach bends a limb of a pose until its hand or foot is on a point of the world.
func (ch *Change) reach(p *pose.ModelPose, end int, target mgl64.Vec3) {
	// A point further than this from its target, in centimetres, was not reached.
	const slack = 0.5
	c, m := ch.c, ch.c.Model
	role, _ := m.Roles().Role(end)
	lower := m.Roles().Node(role.Parent())
	var err error
	if lower != pose.None && !m.IsBelow(end, lower) && m.Nodes[lower].Parent == m.Roles().Node(role.Parent().Parent()) {
		err = c.reachDetached(p, lower, end, target)
	} else {
		err = solve(m, p, m.Ref(end), c.root, target)
	}
	if err != nil {
		ch.fail("%s %w", Label(m, end), err)
	}
	if c.locationIn(p, end).Sub(target).Len() > slack {
		ch.remark("The limb reaches no further.")
	}
}

// solve puts the end of a limb on a point of the world. The model's space is under root.
func solve(m *pose.Model, p *pose.ModelPose, end string, root mgl64.Mat4, target mgl64.Vec3) error {
	limb, err := m.Limb(end)
	if err == nil {
		m.Reach(p, &limb, mgl64.TransformCoordinate(target, humanoid.Invert(root)), 1)
	}
	return err
}

// reachDetached is for a foot that hangs from the root and not from its shin. It solves
// a copy of the leg that has an ankle where the foot is, and moves the foot with that.
func (c *Character) reachDetached(p *pose.ModelPose, lower, end int, target mgl64.Vec3) error {
	upper, ankle := c.Model.Nodes[lower].Parent, character.Identity()
	ankle.Translation = mgl64.TransformCoordinate(c.locationIn(&c.keyed, end), humanoid.Invert(c.root.Mul4(c.Model.Matrix(&c.keyed, lower))))
	leg := character.New([]character.Node{
		{Parent: pose.None, Rest: p.Nodes[upper]}, {Parent: 0, Rest: p.Nodes[lower]}, {Name: "ankle", Parent: 1, Rest: ankle},
	})
	var bent pose.ModelPose
	leg.Rest(&bent)
	space := c.parentSpace(p, upper)
	if err := solve(leg, &bent, "ankle", space, target); err != nil {
		return err
	}
	p.Nodes[upper], p.Nodes[lower] = bent.Nodes[0], bent.Nodes[1]
	c.move(p, end, space.Mul4(leg.Matrix(&bent, 2)).Col(3).Vec3().Sub(c.locationIn(p, end)))
	return nil
}

func (c *Character) keyedCopy() *pose.ModelPose {
	p := new(pose.ModelPose)
	p.Set(&c.keyed)
	return p
}

func (c *Character) locationIn(p *pose.ModelPose, node int) mgl64.Vec3 {
	return c.root.Mul4(c.Model.Matrix(p, node)).Col(3).Vec3()
}

// rotate applies a rotation in the world's axes to a node of a pose.
func (c *Character) rotate(p *pose.ModelPose, node int, by mgl64.Quat) {
	outer := unitAxes(c.parentSpace(p, node))
	local := mgl64.Mat4ToQuat(outer.Transpose().Mul3(by.Mat4().Mat3()).Mul3(outer).Mat4())
	p.Nodes[node].Rotation = local.Mul(p.Nodes[node].Rotation).Normalize()
}

// move applies an offset in the world to a node of a pose.
func (c *Character) move(p *pose.ModelPose, node int, by mgl64.Vec3) {
	p.Nodes[node].Translation = p.Nodes[node].Translation.Add(humanoid.Invert(c.parentSpace(p, node)).Mat3().Mul3x1(by))
}
