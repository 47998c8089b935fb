package variant

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/doc"
	"cueline/internal/character"
	"cueline/internal/character/humanoid"
	"cueline/internal/model/euler"
	"cueline/internal/model/vectors"
)

func isHumanoid(m *character.Model) bool {
	if m == nil {
		return false
	}
	_, err := m.Humanoid()
	return err == nil
}

// matchesRoles reports whether nodes go by their roles between the two models.
func (p *part) matchesRoles() bool { return p.from != p.to && isHumanoid(p.from) && isHumanoid(p.to) }

// roleOf returns the role of a node that is named by role or by name.
func roleOf(m *character.Model, name string) (humanoid.Role, bool) {
	if role, isRole := humanoid.Parse(name); isRole {
		return role, true
	}
	if node, found := m.Node(name); found {
		return m.Roles().Role(node)
	}
	return 0, false
}

// anchor returns the nearest role, at or above a node of the authored model, that both models have.
// It fails for a node with no role that the character has too, which goes by its name.
func (p *part) anchor(name string) (role humanoid.Role, found bool) {
	if name == "" || !p.matchesRoles() {
		return 0, false
	}
	role, found = roleOf(p.from, name)
	if _, shared := p.to.Node(name); !found && !shared {
		node, known := p.from.Node(name)
		for ; known && node != character.None && !found; node = p.from.Nodes[node].Parent {
			role, found = p.from.Roles().Role(node)
		}
	}
	for found && (p.to.Roles().Node(role) == character.None || p.from.Roles().Node(role) == character.None) {
		role = role.Parent()
	}
	return role, found
}

// castNode returns the character's name for a node of the authored model.
func (p *part) castNode(name string) string {
	role, found := p.anchor(name)
	if !found {
		return name
	}
	if node, shared := p.to.Node(name); shared && node == p.to.Roles().Node(role) && !role.IsGrip() {
		return name
	}
	return role.Ref()
}

// liftNode returns a name for one of the character's nodes that holds for the authored model, and so for every other character.
func (p *part) liftNode(name string) string {
	if role, found := (&part{from: p.to, to: p.from}).anchor(name); found {
		return role.Ref()
	}
	return name
}

// liftJoint is liftNode for a joint that is keyed, which no other can stand for.
func (p *part) liftJoint(name string) (string, error) {
	if p.from == nil || p.to == nil {
		return name, nil
	}
	if role, found := roleOf(p.to, name); found && p.matchesRoles() {
		return role.Ref(), nil
	}
	if _, shared := p.from.Node(name); !shared {
		return "", fmt.Errorf("the joint %q has no role, and only %s has it, so it cannot be keyed for every character", name, p.character.Name())
	}
	return name, nil
}

// castTarget returns the character's node for a rig's target, and where in it the target is, or nil.
// What is attached keeps its size and its orientation. One that is offset from a hand is held, so it goes by the grip.
func (p *part) castTarget(name string, attaches, offset bool) (string, *doc.Pose) {
	own := p.castNode(name)
	unscale := mgl64.Scale3D(1/p.scale, 1/p.scale, 1/p.scale)
	role, anchored := p.anchor(name)
	authored, exists := mgl64.Ident4(), false
	if anchored {
		authored, exists = restOf(p.from, name)
	}
	if anchored && offset && role.On(humanoid.Left) == humanoid.LeftHand {
		role = humanoid.LeftGrip.On(role.Side())
		own = role.Ref()
	}
	var socket mgl64.Mat4
	switch {
	case !exists:
		socket = unscale
	case role.IsGrip():
		grip, _ := restOf(p.from, role.Ref())
		socket = unscale.Mul4(humanoid.Invert(grip)).Mul4(authored)
	default:
		socket = p.within(role, authored).Mul4(unscale)
	}
	if !attaches {
		socket = mgl64.Translate3D(socket.Col(3).Vec3().Elem())
	}
	if nearly(socket, mgl64.Ident4()) || socket.Mat3().Det() == 0 {
		return own, nil
	}
	return own, poseOf(socket)
}

// restOf returns the transform of a node or a grip into its model's space, at rest.
func restOf(m *character.Model, name string) (mgl64.Mat4, bool) {
	socket, found := m.Socket(name)
	return socket.Matrix(restOfNode(m, socket.Node)), found
}

func restOfNode(m *character.Model, node int) mgl64.Mat4 {
	var rest character.Pose
	m.Rest(&rest)
	return m.Matrix(&rest, node)
}

// within returns a resting transform of the authored model in the space of the character's node with a role,
// as if both stood in a T-pose.
func (p *part) within(role humanoid.Role, authored mgl64.Mat4) mgl64.Mat4 {
	theirs, _ := restOf(p.from, role.Ref())
	ours, _ := restOf(p.to, role.Ref())
	turn := p.turn(role)
	away := authored.Col(3).Sub(theirs.Col(3)).Vec3().Mul(p.to.Roles().LegLength / p.from.Roles().LegLength)
	wanted := turn.Mul3(authored.Mat3()).Mat4()
	wanted.SetCol(3, ours.Col(3).Add(turn.Mul3x1(away).Vec4(0)))
	return humanoid.Invert(ours).Mul4(wanted)
}

// turn returns the rotation from how a bone rests in the authored model to how it rests in the character.
func (p *part) turn(role humanoid.Role) mgl64.Mat3 {
	return p.to.Roles().FromTPose(role).Mul(p.from.Roles().FromTPose(role).Inverse()).Mat4().Mat3()
}

// nearly allows for the rounding of a model's file.
func nearly(a, b mgl64.Mat4) bool {
	return a.ApproxFuncEqual(b, func(x, y float64) bool { return mgl64.Abs(x-y) < 1e-5 })
}

// axesOf splits a matrix into a rotation and the scale along each of its axes.
func axesOf(m mgl64.Mat3) (rotation mgl64.Mat3, scale mgl64.Vec3) {
	x := m.Col(0).Normalize()
	z := x.Cross(m.Col(1)).Normalize()
	rotation = mgl64.Mat3FromCols(x, z.Cross(x), z)
	return rotation, rotation.Transpose().Mul3(m).Diag()
}

func poseOf(m mgl64.Mat4) *doc.Pose {
	rotation, scale := axesOf(m.Mat3())
	return &doc.Pose{Location: vectors.ToDoc(m.Col(3).Vec3()), Rotation: euler.FromAxes(rotation), Scale: vectors.ToDoc(scale)}
}
