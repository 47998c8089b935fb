package character

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/doc"
	"cueline/internal/character/humanoid"
)

// Humanoid returns the roles of the model's nodes. The error says why it is not a humanoid, and the skeleton is never nil.
func (m *Model) Humanoid() (*humanoid.Skeleton, error) { return m.humanoid() }

// WhyMissing says why the model has no node for a name or a role. It reads on from that name.
func (m *Model) WhyMissing(name string) string {
	_, isRole := humanoid.Parse(name)
	_, err := m.Humanoid()
	switch {
	case isRole && err != nil:
		return fmt.Sprintf("but the model %v; pick a node by its name, or set the role in Humanoid Joints", err)
	case isRole:
		return "a role that no joint of the model has; pick another, or set it in Humanoid Joints"
	case strings.HasPrefix(name, humanoid.Prefix):
		return "which is no role; those are named as @head, @leftHand and @rightGrip are"
	}
	return "which is not in the model; pick one that is"
}

// Roles is Humanoid for a caller that has no use for the error.
func (m *Model) Roles() *humanoid.Skeleton {
	skeleton, _ := m.humanoid()
	return skeleton
}

// WithRoles returns the model with some roles corrected. It passes over roles and nodes that it does not know.
// Equal corrections give the same pointer.
func (m *Model) WithRoles(joints []doc.JointRole) *Model {
	if len(joints) == 0 {
		return m
	}
	corrections := map[humanoid.Role]int{}
	for _, joint := range joints {
		role, known := humanoid.Named(joint.Role)
		if node, found := m.byName[joint.Node]; known && found {
			corrections[role] = node
		} else if known && joint.Node == "" {
			corrections[role] = None
		}
	}
	key := fmt.Sprint(corrections)
	kept, known := m.corrected.Load(key)
	if !known {
		corrected := *m
		corrected.useRoles(corrections)
		// An animation is measured and retargeted by the roles of its model.
		corrected.Animations, corrected.animations = nil, map[string]*Animation{}
		for _, a := range m.Animations {
			corrected.AddAnimation(a.Name, a.Channels)
		}
		kept, _ = m.corrected.LoadOrStore(key, &corrected)
	}
	return kept.(*Model)
}

// DeclareRoles gives a model that is not yet shared the roles that its file names. They come before those that would be found.
func (m *Model) DeclareRoles(roles map[humanoid.Role]int) { m.declared = roles }

// Ref returns what a document should call a node: its role if it has one, and otherwise its name.
func (m *Model) Ref(node int) string {
	if role, found := m.Roles().Role(node); found {
		return role.Ref()
	}
	return m.Nodes[node].Name
}

// Refs returns all the model's roles, as Ref gives them, and then the names of those of the nodes that have none.
func (m *Model) Refs(nodes []int) (refs []string) {
	for role := range humanoid.RoleCount {
		if m.Roles().Node(role) != None {
			refs = append(refs, role.Ref())
		}
	}
	for _, node := range nodes {
		if _, hasRole := m.Roles().Role(node); !hasRole {
			refs = append(refs, m.Nodes[node].Name)
		}
	}
	return refs
}

// NodeName returns the name in the model's file of the node that a document calls ref. One that it lacks stays as it is.
// The model may be nil.
func (m *Model) NodeName(ref string) string {
	if m != nil {
		if node, found := m.Node(ref); found {
			return m.Nodes[node].Name
		}
	}
	return ref
}

// NodeNames is NodeName for a list.
func (m *Model) NodeNames(refs []string) (names []string) {
	for _, ref := range refs {
		names = append(names, m.NodeName(ref))
	}
	return names
}

// Socket is a transform that moves with a node.
type Socket struct {
	Node int
	// Offset is in the node's space. It is nil for the node itself.
	Offset *mgl64.Mat4
}

// Socket is Node for a caller that needs the transform of what is named, which for a grip is not that of its node.
func (m *Model) Socket(name string) (socket Socket, found bool) {
	socket.Node, found = m.Node(name)
	if role, isRole := humanoid.Parse(name); found && isRole && role.IsGrip() {
		socket.Offset = m.Roles().Offset(role)
	}
	return socket, found
}

// Matrix returns the socket's transform, given that of its node.
func (s Socket) Matrix(node mgl64.Mat4) mgl64.Mat4 {
	if s.Offset == nil {
		return node
	}
	return node.Mul4(*s.Offset)
}

// useRoles sets all that depends on the roles.
func (m *Model) useRoles(corrections map[humanoid.Role]int) {
	m.humanoid = sync.OnceValues(func() (*humanoid.Skeleton, error) { return m.findRoles(corrections) })
	m.mirrorLinks = sync.OnceValue(m.findMirrorLinks)
	m.legs = sync.OnceValue(m.findLegs)
	m.seatHeight = sync.OnceValue(m.findSeatHeight)
	m.derived = new(sync.Map)
	m.measures = new(sync.Map)
}

func (m *Model) findRoles(corrections map[humanoid.Role]int) (*humanoid.Skeleton, error) {
	joints, rest, deforms := make([]humanoid.Joint, len(m.Nodes)), m.restMatrices(), m.deformingJoints()
	for i := range m.Nodes {
		n := &m.Nodes[i]
		joints[i] = humanoid.Joint{Name: n.Name, Parent: n.Parent, Rest: rest[i], InSkin: n.Joint, Deforms: deforms[i], HasMesh: n.Mesh != nil}
	}
	given := map[humanoid.Role]int{}
	for role, node := range m.declared {
		if !slices.Contains(slices.Collect(maps.Values(corrections)), node) {
			given[role] = node
		}
	}
	maps.Copy(given, corrections)
	return humanoid.Find(joints, given)
}

// deformingJoints says of each node whether it moves some of a skin's vertices.
func (m *Model) deformingJoints() []bool {
	deforms := make([]bool, len(m.Nodes))
	for i := range m.Nodes {
		if n := &m.Nodes[i]; n.Skin != nil && n.Mesh != nil {
			for _, part := range n.Mesh.Parts {
				for _, moved := range part.byJoint {
					deforms[n.Skin.Joints[moved.joint]] = true
				}
			}
		}
	}
	return deforms
}
