package character

import (
	"math"
	"slices"
	"strconv"

	"github.com/go-gl/mathgl/mgl64"
)

// Opposite is the node that does what another did, once the model is mirrored. One in the middle is its own.
type Opposite struct {
	Node int
	// Axes and ParentAxes take the spaces of the other node and of its parent, reflected, to those of this one.
	Axes, ParentAxes mgl64.Mat3
}

// Opposite returns a node's opposite, if the other side has one.
func (m *Model) Opposite(node int) (Opposite, bool) {
	link := &m.mirrorLinks()[node]
	return Opposite{link.partner, link.axes, link.parentAxes}, link.partner != None
}

// OppositeMorph returns the morph target on the other side from one that is given by name or index, or else that one.
func (m *Model) OppositeMorph(target string) string {
	for i := range m.Nodes {
		if names := m.Nodes[i].MorphNames; slices.Contains(names, target) {
			if partner, found := mirrorMorphs(names)[slices.Index(names, target)]; found {
				return names[partner]
			}
			return target
		}
	}
	if index, err := strconv.ParseUint(target, 10, 31); err == nil {
		for i := range m.Nodes {
			if partner, found := mirrorMorphs(m.Nodes[i].MorphNames)[int(index)]; found {
				return strconv.Itoa(partner)
			}
		}
	}
	return target
}

// Symmetric reports whether the model's motion has a mirror image that it can play: it is a humanoid, or has
// left and right nodes, or all its meshes are centred from side to side. A door, hinged on one side, is not.
func (m *Model) Symmetric() bool {
	if _, err := m.Humanoid(); err == nil {
		return true
	}
	for node, link := range m.mirrorLinks() {
		if link.partner != None && link.partner != node {
			return true
		}
	}
	const slack = 0.1 // of a mesh's width
	var palette Palette
	for i := range m.Nodes {
		if m.Nodes[i].Mesh == nil {
			continue
		}
		m.Palette(i, m.restMatrices(), identity, &palette)
		box := EmptyBox()
		for _, part := range m.Nodes[i].Mesh.Parts {
			box.Cover(part.Bounds(&palette))
		}
		left, right := float64(box.Low[1]), float64(box.High[1])
		offCentre := math.Abs(left+right) > slack*(right-left)
		pivotsAside := math.Abs(m.restPosition(i)[1]) > slack*(right-left)
		if !box.Empty() && (offCentre || pivotsAside) {
			return false
		}
	}
	return true
}
