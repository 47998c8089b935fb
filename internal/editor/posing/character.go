// Package posing turns poses of a character into keys on its joints: gizmo drags, pasted and mirrored poses, and baked clips.
package posing

import (
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/doc"
	"cueline/internal/character"
	"cueline/internal/character/humanoid"
	"cueline/internal/model/euler"
	"cueline/internal/model/kinds"
	"cueline/internal/pose"
)

// Character is a binding's model as it was when a gesture began. Every change is measured from there.
type Character struct {
	// AutoKey allows new keys, and Smooth is edit.Keying's.
	AutoKey, Smooth bool
	Model           *pose.Model

	poser   *pose.Poser
	binding int
	time    pose.Time
	// root takes the model's space into the world.
	root mgl64.Mat4
	// animated is the pose of the clips, keyed adds the joint keys, and final adds the rigs.
	animated, keyed, final pose.ModelPose
	// world holds the final transform of each node.
	world []mgl64.Mat4
}

// Posable reports whether a model, which may be nil, has a skeleton to pose.
func Posable(m *pose.Model) bool {
	if m == nil {
		return false
	}
	_, err := m.Humanoid()
	return err == nil || slices.ContainsFunc(m.Nodes, func(n character.Node) bool { return n.Joint })
}

// Take returns a binding at a time. The binding must have a model.
func Take(p *pose.Poser, binding int, t pose.Time) *Character {
	c := &Character{Model: p.Scene().Model(binding), poser: p, binding: binding, time: t}
	c.root = p.Pose(binding, t).Matrix()
	final, _ := p.Nodes(binding, t)
	c.final.Set(final)
	c.world = c.Model.MatricesUnder(&c.root, &c.final, nil)
	p.ClipPose(binding, t, &c.animated)
	p.KeyedPose(binding, t, &c.keyed)
	return c
}

func (c *Character) document() *doc.Document { return c.poser.Scene().Program().Document() }

// Binding returns the binding, which must not be written to.
func (c *Character) Binding() *doc.Binding { return &c.document().Bindings[c.binding] }

// Location returns where a node is in the world.
func (c *Character) Location(node int) mgl64.Vec3 { return c.world[node].Col(3).Vec3() }

// Axes returns a node's own unit axes in the world.
func (c *Character) Axes(node int) mgl64.Mat3 { return unitAxes(c.world[node]) }

// GimbalAxes returns the axes of the world about which the pitch, yaw and roll of a joint's track each rotate it.
func (c *Character) GimbalAxes(node int) mgl64.Mat3 {
	outer := unitAxes(c.parentSpace(&c.final, node)).Mul3(c.animated.Nodes[node].Rotation.Mat4().Mat3())
	return euler.Gimbal(outer, c.value(kinds.JointRotation, node).Rotator())
}

// parentSpace returns the transform from the space of a node's parent into the world, in a pose.
func (c *Character) parentSpace(p *pose.ModelPose, node int) mgl64.Mat4 {
	return c.root.Mul4(c.Model.Matrix(p, c.Model.Nodes[node].Parent))
}

func unitAxes(m mgl64.Mat4) mgl64.Mat3 { return pose.Transform{Axes: m.Mat3()}.UnitAxes() }

// path returns that of a node's track: the existing one's, whether that is by role or by name, or else a new one's.
func (c *Character) path(kind *kinds.Track, node int) string {
	return JointPath(c.poser.Scene(), c.binding, kind, node)
}

// JointPath returns the path of a track of a node of a binding's model.
func JointPath(scene *pose.Scene, binding int, kind *kinds.Track, node int) string {
	model := scene.Model(binding)
	if name := model.Nodes[node].Name; finds(model, name, node) && hasTracks(scene.PropertyTracks(binding, kind.PathFor(name))) {
		return kind.PathFor(name)
	}
	return kind.PathFor(model.Ref(node))
}

func hasTracks(property pose.PropertyTracks) bool {
	return len(slices.Collect(property.Tracks())) > 0
}

func finds(m *pose.Model, name string, node int) bool {
	found, ok := m.Node(name)
	return ok && found == node
}

// keyable reports whether a track's path can name a node.
func keyable(m *pose.Model, node int) bool { return finds(m, m.Ref(node), node) }

func (c *Character) property(kind *kinds.Track, node int) pose.PropertyTracks {
	return c.poser.Scene().PropertyTracks(c.binding, c.path(kind, node))
}

func (c *Character) value(kind *kinds.Track, node int) doc.Value {
	return c.poser.Value(c.binding, c.path(kind, node), c.time)
}

// Tracks returns the positions of a joint's tracks.
func (c *Character) Tracks(node int) (tracks []int) {
	for _, kind := range kinds.Joints {
		tracks = slices.AppendSeq(tracks, c.property(kind, node).Tracks())
	}
	return tracks
}

// Label returns what to call a joint: its role, or else its name.
func Label(m *pose.Model, node int) string { return strings.TrimPrefix(m.Ref(node), "@") }

// Joints returns the nodes that can be selected and posed, parents first. Grips, and helper joints that lie
// between two roles, are left out.
func Joints(m *pose.Model) (joints []int) {
	roles, holders := m.Roles(), m.Holders()
	for node := range m.Nodes {
		role, hasRole := roles.Role(node)
		_, holds := slices.BinarySearch(holders, node)
		if hasRole && !role.IsGrip() || !hasRole && holds && m.Nodes[node].Joint && !isHelper(m, node) {
			joints = append(joints, node)
		}
	}
	return joints
}

// isHelper reports whether a node with no role is a twist bone, or a part of a limb such as a wrist.
func isHelper(m *pose.Model, node int) bool {
	role, found := roleAbove(m, node)
	if _, isLimb := role.Tip(); !found || !isLimb {
		return false
	}
	end := m.Roles().Node(role + 1)
	return node < end && end < m.Nodes[node].End || strings.Contains(strings.ToLower(m.Nodes[node].Name), "twist")
}

// roleAbove returns the role of a node, or else of its nearest ancestor that has one.
func roleAbove(m *pose.Model, node int) (role humanoid.Role, found bool) {
	for ; node != pose.None && !found; node = m.Nodes[node].Parent {
		role, found = m.Roles().Role(node)
	}
	return role, found
}

// Nearest returns node if it is among joints, or else its nearest ancestor that is, or else pose.None.
func Nearest(m *pose.Model, joints []int, node int) int {
	for node != pose.None && !slices.Contains(joints, node) {
		node = m.Nodes[node].Parent
	}
	return node
}

// LimbEnd returns the hand or the foot that a node is, or is a part of.
func LimbEnd(m *pose.Model, node int) (end int, found bool) {
	for ; node != pose.None; node = m.Nodes[node].Parent {
		role, has := m.Roles().Role(node)
		if left := role.On(humanoid.Left); has && (left == humanoid.LeftHand || left == humanoid.LeftFoot) {
			return node, true
		}
	}
	return pose.None, false
}
