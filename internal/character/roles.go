package character

import (
	"fmt"
	"sync"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/internal/character/humanoid"
)

// Humanoid returns the roles of the model's nodes. The error says why it is not a humanoid, and the skeleton is never nil.
func (m *Model) Humanoid() (*humanoid.Skeleton, error) { return m.humanoid() }

// Roles is Humanoid for a caller that has no use for the error.
func (m *Model) Roles() *humanoid.Skeleton {
	skeleton, _ := m.humanoid()
	return skeleton
}

// WithRoles returns the model with some roles corrected. It maps names of roles, such as "head", to names of nodes,
// or to "" for none, and passes over those that it does not know. Equal corrections give the same pointer.
func (m *Model) WithRoles(names map[string]string) *Model {
	corrections := map[humanoid.Role]int{}
	for roleName, nodeName := range names {
		role, known := humanoid.Named(roleName)
		if node, found := m.byName[nodeName]; known && found {
			corrections[role] = node
		} else if known && nodeName == "" {
			corrections[role] = None
		}
	}
	if len(corrections) == 0 {
		return m
	}
	corrected := *m
	corrected.humanoid = sync.OnceValues(func() (*humanoid.Skeleton, error) { return m.findRoles(corrections) })
	kept, _ := m.corrected.LoadOrStore(fmt.Sprint(corrections), &corrected)
	return kept.(*Model)
}

// Ref returns what a document should call a node: its role if it has one, and otherwise its name.
func (m *Model) Ref(node int) string {
	if role, found := m.Roles().Role(node); found {
		return role.Ref()
	}
	return m.Nodes[node].Name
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

func (m *Model) findRoles(corrections map[humanoid.Role]int) (*humanoid.Skeleton, error) {
	joints, rest, deforms := make([]humanoid.Joint, len(m.Nodes)), m.restMatrices(), m.deformingJoints()
	for i := range m.Nodes {
		n := &m.Nodes[i]
		joints[i] = humanoid.Joint{Name: n.Name, Parent: n.Parent, Rest: rest[i], InSkin: n.Joint, Deforms: deforms[i], HasMesh: n.Mesh != nil}
	}
	return humanoid.Find(joints, corrections)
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
