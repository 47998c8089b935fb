// Package character poses and deforms jointed models. It does no I/O.
//
// Everything is in Cueline's space and in centimetres. A Model never changes once it
// is made, so goroutines may share it. The work of a frame is a row of small jobs over
// flat lists that the caller owns, and none allocates:
//
//	Animation.Sample → Pose.Blend → Model.Matrices → Model.Palette → Part.Deform
package character

import (
	"slices"
	"sync"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/internal/character/humanoid"
	"cueline/internal/gltf/asset"
)

// None is the index of no node.
const None = -1

// Model is a character, a prop or a whole set.
type Model struct {
	// Nodes are in depth-first order: all below a node follow it, up to its End.
	Nodes      []Node
	Animations []*Animation
	// Notes say what the file holds that is not shown or played.
	Notes []string
	// File is what the model was read from, for an export to copy.
	File *asset.File

	rest         Pose
	parents      []int32
	restMatrices func() []mgl64.Mat4
	byName       map[string]int
	animations   map[string]*Animation
	humanoid     func() (*humanoid.Skeleton, error)
	// declared holds the roles that the file names.
	declared map[humanoid.Role]int
	// corrected holds the results of WithRoles, and is shared with them.
	corrected *sync.Map
	// derived holds retargeted and mirrored animations.
	derived     *sync.Map
	mirrorLinks func() []mirrorLink
	// measures holds the results of Measures.
	measures   *sync.Map
	legs       func() *Legs
	seatHeight func() float64
}

// Node is a joint, the place of a mesh, or a group.
type Node struct {
	Name   string
	Parent int
	// Source is the node's index in its file.
	Source int
	Rest   Transform
	Mesh   *Mesh
	Skin   *Skin
	// Weights are those of the mesh's morph targets at rest.
	Weights []float64
	// MorphNames name the morph targets, as far as the file does.
	MorphNames []string
	// Hidden leaves out the node and all below it, as its file asks.
	Hidden bool

	// End is the index after the last node below this one. New sets it, and Joint.
	End int
	// Joint says that a skin follows the node.
	Joint bool

	firstWeight int
}

// New returns a model of the nodes, which must be in depth-first order. Add its
// animations before it is shared.
func New(nodes []Node) *Model {
	m := &Model{Nodes: nodes, byName: make(map[string]int, len(nodes)), animations: map[string]*Animation{}}
	m.rest.Nodes = make([]Transform, len(nodes))
	m.restMatrices = sync.OnceValue(func() []mgl64.Mat4 { return m.Matrices(&m.rest, nil) })
	m.useRoles(nil)
	m.corrected = new(sync.Map)
	marked := map[*Skin]bool{}
	for i := range nodes {
		n := &nodes[i]
		m.parents = append(m.parents, int32(n.Parent))
		n.End, n.firstWeight = i+1, len(m.rest.Weights)
		m.rest.Nodes[i], m.rest.Weights = n.Rest, append(m.rest.Weights, n.Weights...)
		if first, taken := m.byName[n.Name]; n.Name != "" && (!taken || n.Source < nodes[first].Source) {
			m.byName[n.Name] = i
		}
		if n.Skin != nil && !marked[n.Skin] {
			marked[n.Skin] = true
			for _, joint := range n.Skin.Joints {
				nodes[joint].Joint = true
			}
		}
	}
	for _, n := range slices.Backward(nodes) {
		if n.Parent != None {
			nodes[n.Parent].End = max(nodes[n.Parent].End, n.End)
		}
	}
	return m
}

// Node returns the index of the first node in the file that has the name, or of the one with a role such as "@head".
// A grip is a point on that node: see Socket.
func (m *Model) Node(name string) (index int, found bool) {
	if index, found := m.byName[name]; found {
		return index, true
	}
	role, isRole := humanoid.Parse(name)
	if !isRole {
		return None, false
	}
	index = m.Roles().Node(role)
	return index, index != None
}

// Nameable reports whether a node's name finds it, which that of an unnamed or a repeated one does not.
func (m *Model) Nameable(node int) bool {
	first, found := m.byName[m.Nodes[node].Name]
	return found && first == node
}

// Animation returns the first animation that has the name, or nil.
func (m *Model) Animation(name string) *Animation { return m.animations[name] }

// Matrices gives each node's transform in the model's space, in out if it has room.
func (m *Model) Matrices(p *Pose, out []mgl64.Mat4) []mgl64.Mat4 {
	return m.MatricesUnder(&identity, p, out)
}

// MatricesUnder is Matrices for a model that is under a transform.
func (m *Model) MatricesUnder(place *mgl64.Mat4, p *Pose, out []mgl64.Mat4) []mgl64.Mat4 {
	out = Resize(out, len(m.Nodes))
	compose(place, p.Nodes, m.parents, out)
	return out
}

// Matrix is Matrices for one node, at the cost of its ancestors alone.
func (m *Model) Matrix(p *Pose, node int) (matrix mgl64.Mat4) {
	m.matrixIn(p, node, None, &matrix)
	return matrix
}

// Shown says of each node whether it shows, when the named ones and all below them are left out.
func (m *Model) Shown(hidden []string, out []bool) []bool {
	out = Resize(out, len(m.Nodes))
	for i := range out {
		out[i] = !m.Nodes[i].Hidden
	}
	for _, name := range hidden {
		if i, found := m.Node(name); found {
			out[i] = false
		}
	}
	for i := range out {
		if parent := m.Nodes[i].Parent; parent != None && !out[parent] {
			out[i] = false
		}
	}
	return out
}

// Resize returns a buffer of n items, in the memory of list if that has room. Its content is arbitrary.
func Resize[T any](list []T, n int) []T { return slices.Grow(list[:0], n)[:n] }
