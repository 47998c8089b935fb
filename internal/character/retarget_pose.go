package character

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/internal/character/humanoid"
)

// retargeter poses one humanoid as another. It works in the models' own spaces, with each node's rotation away from
// its rest pose, so the axes that a rigger gave the joints do not matter.
type retargeter struct {
	source, target *Model
	from, to       *humanoid.Skeleton
	// heading rotates the source's space into the target's, and scale is the ratio of their leg lengths.
	heading mgl64.Quat
	scale   float64

	// joints has one for each of the target's nodes, and order lists each node after its carrier.
	joints []retargetJoint
	order  []int
	// root is the target's node that takes the motion of sourceRoot. Either may be None.
	root, sourceRoot int

	sourcePose     Pose
	sourceMatrices []mgl64.Mat4
	// lowered is how far the hips have been taken down to the floor.
	lowered float64
}

type retargetJoint struct {
	// source is the node that this one rotates as, or None. align then takes this bone, at rest, to that one.
	source int
	align  mgl64.Quat
	// carrier is the node that this one moves with. That is its parent, but for such as a foot that hangs from the root.
	carrier int

	rotation mgl64.Quat
	position mgl64.Vec3
}

func newRetargeter(source, target *Model) *retargeter {
	r := &retargeter{source: source, target: target, from: source.Roles(), to: target.Roles()}
	r.scale = r.to.LegLength / r.from.LegLength
	r.heading = facing(r.from).Inverse()
	// A model keeps its facing, so that the clip blends with its own. One with none that faces backwards, as in VRM 0, turns round.
	if len(target.Animations) > 0 || r.to.Forward()[0] > -0.5 {
		r.heading = facing(r.to).Mul(r.heading)
	}
	r.root, r.sourceRoot = target.groundAbove(r.to.Node(humanoid.Hips)), source.groundAbove(r.from.Node(humanoid.Hips))
	r.joints = make([]retargetJoint, len(target.Nodes))
	for i := range r.joints {
		r.joints[i] = retargetJoint{source: None, carrier: target.Nodes[i].Parent, rotation: mgl64.QuatIdent()}
	}
	r.matchRoles()
	r.matchNames()
	r.sortByCarrier()
	return r
}

var upAxis = mgl64.Vec3{0, 0, 1}

// facing returns the yaw of a skeleton's animations. A file whose rest pose lies down stands up in them, facing +x.
func facing(s *humanoid.Skeleton) mgl64.Quat {
	if s.Body.Rotate(upAxis)[2] < 0.5 {
		return mgl64.QuatIdent()
	}
	return s.Body
}

// groundAbove returns the nearest ancestor of a node that rests on the ground, or None.
func (m *Model) groundAbove(node int) int {
	node = m.Nodes[node].Parent
	for node != None && m.raised(node) {
		node = m.Nodes[node].Parent
	}
	return node
}

func (m *Model) above(ancestor, node int) bool {
	return ancestor != None && ancestor < node && node < m.Nodes[ancestor].End
}

func (m *Model) restPosition(node int) mgl64.Vec3 { return m.restMatrices()[node].Col(3).Vec3() }

// ownNode is Skeleton.Node, but None for a grip that has no socket.
func ownNode(s *humanoid.Skeleton, role humanoid.Role) int {
	if role.IsGrip() && s.Node(role) == s.Node(role.Parent()) {
		return None
	}
	return s.Node(role)
}

// rolesWithin counts the roles at and below a node.
func (m *Model) rolesWithin(top int) (count int) {
	for role := range humanoid.RoleCount {
		if node := ownNode(m.Roles(), role); node == top || m.above(top, node) {
			count++
		}
	}
	return count
}

func (r *retargeter) matchRoles() {
	for role := range humanoid.RoleCount {
		node, theirs := ownNode(r.to, role), role
		if node == None {
			continue
		}
		if role == r.to.Above(humanoid.Neck) && role != humanoid.Hips {
			theirs = r.from.Above(humanoid.Neck) // the top of the spine, however many joints each has
		}
		r.joints[node].source = ownNode(r.from, theirs)
		r.joints[node].align = r.from.FromTPose(theirs).Mul(r.to.FromTPose(role).Inverse())
		if role != humanoid.Hips {
			r.carry(node, r.to.Node(r.to.Above(role)))
		}
	}
}

// carry has a node, with the bones that lead only to it, move with another that may not be its ancestor.
func (r *retargeter) carry(node, carrier int) {
	m := r.target
	if m.above(carrier, node) || m.above(node, carrier) {
		return
	}
	for parent := m.Nodes[node].Parent; parent != None && m.rolesWithin(parent) == m.rolesWithin(node); parent = m.Nodes[node].Parent {
		node = parent
	}
	r.joints[node].carrier = carrier
}

// matchNames pairs the nodes that hang from the body and have no role, such as those of a tail.
func (r *retargeter) matchNames() {
	hips := r.to.Node(humanoid.Hips)
	aligns := map[int]mgl64.Quat{}
	for node := hips; node < r.target.Nodes[hips].End; node++ {
		n := &r.target.Nodes[node]
		if _, hasRole := r.to.Role(node); hasRole {
			aligns[node] = r.joints[node].align
			continue
		}
		aligns[node] = aligns[n.Parent]
		theirs, found := r.source.byName[n.Name]
		if found && r.target.rolesWithin(node) == 0 && r.source.rolesWithin(theirs) == 0 && n.Mesh == nil {
			r.joints[node].source, r.joints[node].align = theirs, aligns[node]
		}
	}
}

func (r *retargeter) sortByCarrier() {
	listed := make([]bool, len(r.joints))
	var list func(node int)
	list = func(node int) {
		if node != None && !listed[node] {
			listed[node] = true
			list(r.joints[node].carrier)
			r.order = append(r.order, node)
		}
	}
	for node := range r.joints {
		list(node)
	}
}

// read takes the rotations from the source's pose at a time, and puts the hips where they belong.
func (r *retargeter) read(a *Animation, seconds float64) {
	a.Sample(seconds, &r.sourcePose)
	for i := range r.sourcePose.Nodes {
		r.sourcePose.Nodes[i].Scale = r.source.Nodes[i].Rest.Scale
	}
	r.sourceMatrices = r.source.Matrices(&r.sourcePose, r.sourceMatrices)
	for node := range r.joints {
		if j := &r.joints[node]; j.source != None {
			j.rotation = r.sourceRotation(j.source).Mul(j.align)
		}
	}
	for role := range humanoid.RoleCount {
		if tip, isLimb := role.Tip(); isLimb {
			// The source's bone may bend at a joint that has no role.
			j := r.joint(role)
			bone := r.target.restPosition(r.to.Node(tip)).Sub(r.target.restPosition(r.to.Node(role)))
			j.rotation = humanoid.Swing(j.rotation.Rotate(bone), r.sourcePosition(tip).Sub(r.sourcePosition(role))).Mul(j.rotation)
		}
	}
	r.update()
	goal := r.hipJointsGoal()
	r.lowered = r.lowering(goal[2])
	goal[2] -= r.lowered
	r.moveHips(goal.Sub(r.joint(humanoid.LeftUpperLeg).position.Add(r.joint(humanoid.RightUpperLeg).position).Mul(0.5)))
}

func (r *retargeter) joint(role humanoid.Role) *retargetJoint { return &r.joints[r.to.Node(role)] }

// sourceRotation returns how a node of the source has rotated from its rest pose, in the target's space.
func (r *retargeter) sourceRotation(node int) mgl64.Quat {
	return r.heading.Mul(nearestRotation(r.sourceMatrices[node].Mul4(humanoid.Invert(r.source.restMatrices()[node])).Mat3()))
}

// sourcePosition returns where a joint of the source is, scaled into the target's space.
func (r *retargeter) sourcePosition(role humanoid.Role) mgl64.Vec3 {
	return r.heading.Rotate(r.sourceMatrices[r.from.Node(role)].Col(3).Vec3()).Mul(r.scale)
}

// standing returns where a joint rests when its model stands upright and faces +x.
func (m *Model) standing(role humanoid.Role) mgl64.Vec3 {
	return m.Roles().Body.Inverse().Rotate(m.restPosition(m.Roles().Node(role)))
}

// hipJointsGoal returns the point between the hip joints. Its height counts from the ankles, since feet do not scale with legs.
func (r *retargeter) hipJointsGoal() mgl64.Vec3 {
	lift := func(role humanoid.Role) mgl64.Vec3 {
		return r.target.standing(role).Sub(r.source.standing(role).Mul(r.scale))
	}
	offset := lift(humanoid.LeftUpperLeg).Add(lift(humanoid.RightUpperLeg))
	offset[2] = lift(humanoid.LeftFoot)[2] + lift(humanoid.RightFoot)[2]
	offset = r.heading.Mul(facing(r.from)).Rotate(offset)
	return r.sourcePosition(humanoid.LeftUpperLeg).Add(r.sourcePosition(humanoid.RightUpperLeg)).Add(offset).Mul(0.5)
}

func (r *retargeter) moveHips(by mgl64.Vec3) {
	hips := r.joint(humanoid.Hips)
	hips.position = hips.position.Add(by)
	r.update()
}

// update places every node by its carrier, at the length of its own bone.
func (r *retargeter) update() {
	for _, node := range r.order {
		j := &r.joints[node]
		if node == r.to.Node(humanoid.Hips) {
			continue
		}
		rotation, position := mgl64.QuatIdent(), r.target.restPosition(node)
		switch {
		case node == r.root && r.sourceRoot != None:
			moved := r.sourceMatrices[r.sourceRoot].Col(3).Vec3().Sub(r.source.restPosition(r.sourceRoot))
			rotation = r.sourceRotation(r.sourceRoot).Mul(r.heading.Inverse())
			position = position.Add(r.heading.Rotate(moved).Mul(r.scale))
		case j.carrier != None:
			carrier := &r.joints[j.carrier]
			rotation = carrier.rotation
			position = carrier.position.Add(rotation.Rotate(position.Sub(r.target.restPosition(j.carrier))))
		}
		j.position = position
		if j.source == None {
			j.rotation = rotation
		}
	}
}

// local returns a node's transform in its parent.
func (r *retargeter) local(node int) Transform {
	n, j := &r.target.Nodes[node], &r.joints[node]
	parent, into := retargetJoint{rotation: mgl64.QuatIdent()}, mgl64.Ident3()
	if n.Parent != None {
		parent, into = r.joints[n.Parent], humanoid.Invert(r.target.restMatrices()[n.Parent]).Mat3()
	}
	back := parent.rotation.Inverse()
	return Transform{
		Translation: into.Mul3x1(back.Rotate(j.position.Sub(parent.position))),
		Rotation:    rotationIn(into, back.Mul(j.rotation)).Mul(n.Rest.Rotation).Normalize(),
		Scale:       n.Rest.Scale,
	}
}

// rotationIn returns a rotation as it is in the space that a matrix maps into. A reflection reverses its sense.
func rotationIn(into mgl64.Mat3, q mgl64.Quat) mgl64.Quat {
	if axis := into.Mul3x1(q.V); axis.Len() > 0 {
		q.V = axis.Mul(math.Copysign(q.V.Len()/axis.Len(), into.Det()))
	}
	return q
}

// nearestRotation returns the rotation of a matrix, without its scale. That of a flat one is the identity.
func nearestRotation(m mgl64.Mat3) mgl64.Quat {
	x := m.Col(0).Normalize()
	z := x.Cross(m.Col(1)).Normalize()
	if slices.ContainsFunc(z[:], math.IsNaN) {
		return mgl64.QuatIdent()
	}
	return mgl64.Mat4ToQuat(mgl64.Mat3FromCols(x, z.Cross(x), z).Mat4()).Normalize()
}
