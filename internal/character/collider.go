package character

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"cueline/internal/character/humanoid"
)

// Collider is the simple shapes that bound a model in any pose. It never changes.
type Collider struct {
	Meshes []MeshBounds
	// Trunk is empty unless the model is a humanoid. The trunk is the convex hull of these.
	Trunk []Cylinder
}

// MeshBounds bounds the mesh of one node.
type MeshBounds struct {
	Node int
	// boxes are in the spaces of the nodes that move the mesh.
	boxes []jointBox
}

// Cylinder is an elliptical cylinder that moves with a node.
type Cylinder struct {
	Node int
	// Place takes the cylinder about z, of radius 1 and from -1 to 1, into the node's space.
	Place mgl64.Mat4
}

// NewCollider returns that of a model, less its hidden nodes.
func NewCollider(m *Model, hidden []string) *Collider {
	c := &Collider{Trunk: m.trunk(hidden)}
	for i, shown := range m.Shown(hidden, nil) {
		if n := &m.Nodes[i]; shown && n.Mesh != nil {
			c.Meshes = append(c.Meshes, MeshBounds{i, nodeBoxes(n, i)})
		}
	}
	return c
}

func nodeBoxes(n *Node, index int) (boxes []jointBox) {
	for _, part := range n.Mesh.Parts {
		if n.Skin == nil {
			boxes = coverJoint(boxes, uint32(index), part.whole)
			continue
		}
		for _, box := range part.byJoint {
			var bind affine
			bind.set(n.Skin.InverseBinds[box.joint])
			boxes = coverJoint(boxes, uint32(n.Skin.Joints[box.joint]), box.moved(&bind))
		}
	}
	return boxes
}

// In returns a box around the mesh in the model's space, given the Matrices of a pose.
func (b *MeshBounds) In(matrices []mgl64.Mat4) Box {
	var matrix affine
	all := EmptyBox()
	for i := range b.boxes {
		matrix.set(matrices[b.boxes[i].joint])
		all.Cover(b.boxes[i].moved(&matrix))
	}
	return all
}

// trunk fits a cylinder to what each joint from the hips to the chest moves.
// Where a skin gives the trunk, rigid parts on it are capes and packs, and are left out.
func (m *Model) trunk(hidden []string) (cylinders []Cylinder) {
	roles, err := m.Humanoid()
	if err != nil {
		return nil
	}
	spine := []int{roles.Node(humanoid.Hips)}
	for node := roles.Node(roles.Above(humanoid.Neck)); node != None && node != spine[0]; node = m.Nodes[node].Parent {
		spine = append(spine, node)
	}
	skinned, rigid := slices.Repeat([]Box{EmptyBox()}, len(spine)), slices.Repeat([]Box{EmptyBox()}, len(spine))
	body := roles.Body.Mat4()
	m.visitVertices(hidden, body.Transpose(), func(vertex mgl32.Vec3, node int) {
		boxes := skinned
		if !m.Nodes[node].Joint && m.Nodes[node].Mesh != nil {
			boxes = rigid
			if _, hasRole := roles.Role(node); !hasRole {
				node = m.Nodes[node].Parent
			}
		}
		if i := slices.Index(spine, node); i >= 0 {
			boxes[i].Cover(Box{vertex, vertex})
		}
	})
	if !slices.ContainsFunc(skinned, func(b Box) bool { return !b.Empty() }) {
		skinned = rigid
	}
	for i, box := range skinned {
		if !box.Empty() {
			centre, size := box.centreAndSize()
			place := body.Mul4(mgl64.Translate3D(centre.Elem())).Mul4(mgl64.Scale3D(size.Elem()))
			cylinders = append(cylinders, Cylinder{spine[i], humanoid.Invert(m.restMatrices()[spine[i]]).Mul4(place)})
		}
	}
	return cylinders
}
