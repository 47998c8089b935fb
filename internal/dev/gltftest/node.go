package gltftest

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// Node is a node of a player's file.
type Node struct {
	player *Player
	index  int
}

// Each of these takes a point in Cueline's centimetres to glTF's metres.
var (
	// A scene's (x, y, z) is (x, z, y) in glTF.
	sceneAxes = mgl64.Mat4{0.01, 0, 0, 0, 0, 0, 0.01, 0, 0, 0.01, 0, 0, 0, 0, 0, 1}
	// A glTF camera looks along -Z, with +X to its right.
	cameraAxes = mgl64.Mat4{0, 0, -0.01, 0, 0.01, 0, 0, 0, 0, 0.01, 0, 0, 0, 0, 0, 1}
	// A glTF model faces +Z, with +X to its left.
	modelAxes = mgl64.Mat4{0, 0, 0.01, 0, -0.01, 0, 0, 0, 0, 0.01, 0, 0, 0, 0, 0, 1}
)

// World returns the node's world matrix as a binding's: the columns are forward, right, up and the location.
func (n Node) World(seconds float64) mgl64.Mat4 {
	own := sceneAxes
	if n.player.file.Nodes[n.index].Camera != nil {
		own = cameraAxes
	}
	return sceneAxes.Inv().Mul4(n.Matrix(seconds)).Mul4(own)
}

// JointWorld is World for a node of a binding's model, whose own axes are the model's.
func (n Node) JointWorld(seconds float64) mgl64.Mat4 {
	return sceneAxes.Inv().Mul4(n.Matrix(seconds)).Mul4(modelAxes)
}

// Matrix returns the node's world matrix in glTF's own axes and units.
func (n Node) Matrix(seconds float64) mgl64.Mat4 {
	world := mgl64.Ident4()
	for i := n.index; i >= 0; i = n.player.parents[i] {
		world = Node{n.player, i}.local(seconds).Mul4(world)
	}
	return world
}

func (n Node) local(seconds float64) mgl64.Mat4 {
	node := &n.player.file.Nodes[n.index]
	if node.Matrix != nil {
		return *node.Matrix
	}
	t := n.value("translation", seconds, node.Translation, []float64{0, 0, 0})
	r := n.value("rotation", seconds, node.Rotation, []float64{0, 0, 0, 1})
	s := n.value("scale", seconds, node.Scale, []float64{1, 1, 1})
	rotation := mgl64.Quat{W: r[3], V: mgl64.Vec3(r[:3])}.Normalize()
	return mgl64.Translate3D(t[0], t[1], t[2]).Mul4(rotation.Mat4()).Mul4(mgl64.Scale3D(s[0], s[1], s[2]))
}

func (n Node) value(path string, seconds float64, still ...[]float64) []float64 {
	return n.player.value(nodePointer(n.index, path), seconds, still...)
}

// Sampler returns the keys of the node's translation, rotation, scale or weights, or nil.
func (n Node) Sampler(path string) *Sampler { return n.player.Samplers[nodePointer(n.index, path)] }

// Joint returns the first node with a name in the model of the binding that n is.
func (n Node) Joint(name string) (Node, bool) {
	i, found := n.player.joints[joint{n.index, name}]
	return Node{n.player, i}, found
}

// Visible follows KHR_node_visibility, by which a hidden node hides all below it.
func (n Node) Visible(seconds float64) bool {
	for i := n.index; i >= 0; i = n.player.parents[i] {
		still := []float64{1}
		if visible := n.player.file.Nodes[i].Extensions.Visibility.Visible; visible != nil && !*visible {
			still[0] = 0
		}
		if (Node{n.player, i}).value("extensions/KHR_node_visibility/visible", seconds, still)[0] == 0 {
			return false
		}
	}
	return true
}

// HasMesh reports whether the node draws anything.
func (n Node) HasMesh() bool { return n.player.file.Nodes[n.index].Mesh != nil }

// Weights returns the weights of the node's morph targets, or nil if the file gives none.
func (n Node) Weights(seconds float64) []float64 {
	node := &n.player.file.Nodes[n.index]
	if node.Mesh == nil {
		return nil
	}
	return n.value("weights", seconds, node.Weights, n.player.file.Meshes[*node.Mesh].Weights)
}

// TargetNames returns the names of the morph targets of the node's mesh.
func (n Node) TargetNames() []string {
	return n.player.file.Meshes[*n.player.file.Nodes[n.index].Mesh].Extras.TargetNames
}

// Lens is a camera's. The field of view is horizontal, in degrees, and the planes are in centimetres.
type Lens struct{ FieldOfView, AspectRatio, Near, Far float64 }

// Lens returns the lens of a node that has a camera. With no aspect ratio, the picture is 16:9.
func (n Node) Lens(seconds float64) Lens {
	camera := *n.player.file.Nodes[n.index].Camera
	p := n.player.file.Cameras[camera].Perspective
	if p.AspectRatio == 0 {
		p.AspectRatio = 16.0 / 9
	}
	vertical := n.player.value(fmt.Sprintf("/cameras/%d/perspective/yfov", camera), seconds, []float64{p.YFov})[0]
	return Lens{mgl64.RadToDeg(2 * math.Atan(math.Tan(vertical/2)*p.AspectRatio)), p.AspectRatio, 100 * p.ZNear, 100 * p.ZFar}
}

// Apart returns the distance between the origins of two world matrices, and the largest angle
// between their axes, in degrees. An axis that either scales to nothing has no direction.
func Apart(a, b mgl64.Mat4) (distance, degrees float64) {
	for axis := range 3 {
		if u, v := a.Col(axis).Vec3(), b.Col(axis).Vec3(); min(u.Len(), v.Len()) > 1e-9 {
			degrees = max(degrees, mgl64.RadToDeg(math.Atan2(u.Cross(v).Len(), u.Dot(v))))
		}
	}
	return a.Col(3).Sub(b.Col(3)).Len(), degrees
}
