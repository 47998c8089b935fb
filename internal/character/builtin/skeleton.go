package builtin

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"cueline/internal/gltf/asset"
)

// The joints of the trunk, then those of the left side. The right side's follow in the same order.
const (
	root = iota
	hips
	spine
	chest
	neck
	head
	upperArm
	lowerArm
	hand
	handSlot
	upperLeg
	lowerLeg
	foot
	toes

	perSide    = toes + 1 - upperArm
	jointCount = toes + 1 + perSide
)

// side is left or right.
type side int

const (
	left side = iota
	right
)

// of returns this side's joint, given the left one. A joint of the trunk is its own.
func (s side) of(joint int) int {
	if joint < upperArm {
		return joint
	}
	return joint + int(s)*perSide
}

// sign is that of x on this side.
func (s side) sign() float32 { return 1 - 2*float32(s) }

// bone is a joint of the standard build at rest: standing, with the arms hanging. Only the hand slots are rotated.
type bone struct {
	name   string
	parent int
	at     vec
}

var bones = func() (all [jointCount]bone) {
	all = [jointCount]bone{
		root:     {"root", root, vec{}},
		hips:     {"hips", root, vec{0, 0.96, 0}},
		spine:    {"spine", hips, vec{0, 1.08, 0}},
		chest:    {"chest", spine, vec{0, 1.25, 0}},
		neck:     {"neck", chest, vec{0, 1.48, 0}},
		head:     {"head", neck, vec{0, 1.56, 0}},
		upperArm: {"upperarm", chest, vec{0.225, 1.42, 0}},
		lowerArm: {"lowerarm", upperArm, vec{0.245, 1.14, 0}},
		hand:     {"hand", lowerArm, vec{0.255, 0.89, 0}},
		handSlot: {"handslot", hand, vec{0.255, 0.825, 0}},
		upperLeg: {"upperleg", hips, vec{0.095, 0.92, 0}},
		lowerLeg: {"lowerleg", upperLeg, vec{0.095, 0.50, 0}},
		foot:     {"foot", lowerLeg, vec{0.095, 0.09, 0}},
		toes:     {"toes", foot, vec{0.095, 0.02, 0.12}},
	}
	for joint := upperArm; joint <= toes; joint++ {
		b := all[joint]
		all[right.of(joint)] = bone{b.name + ".r", right.of(b.parent), vec{-b.at[0], b.at[1], b.at[2]}}
		all[joint].name += ".l"
	}
	return all
}()

// grip rotates a hand slot so that its +y runs forward out of the fist, and a blade's edge leads a cut.
var grip = mgl64.Quat{W: 0.5, V: mgl64.Vec3{0.5, 0.5, 0.5}}

// addSkeleton makes the joints the file's first nodes, and its skin.
func (b *build) addSkeleton(file *asset.Builder) {
	file.Nodes = make(asset.Nodes, jointCount)
	var skin asset.Skin
	var inverseBinds []float32
	for joint, bone := range bones {
		at := b.joints[joint]
		offset := at.Sub(b.joints[bone.parent])
		node := &file.Nodes[joint]
		node.Name = bone.name
		if joint != root {
			node.Translation = &[3]float64{float64(offset[0]), float64(offset[1]), float64(offset[2])}
			file.Nodes[bone.parent].Children = append(file.Nodes[bone.parent].Children, asset.Whole(joint))
		}
		inverse := mgl32.Translate3D(-at[0], -at[1], -at[2])
		if joint == handSlot || joint == right.of(handSlot) {
			node.Rotation = &[4]float64{grip.V[0], grip.V[1], grip.V[2], grip.W}
			rotation := mgl32.Quat{W: float32(grip.W), V: vec{float32(grip.V[0]), float32(grip.V[1]), float32(grip.V[2])}}
			inverse = rotation.Inverse().Mat4().Mul4(inverse)
		}
		skin.Joints = append(skin.Joints, asset.Whole(joint))
		inverseBinds = append(inverseBinds, inverse[:]...)
	}
	skin.InverseBindMatrices = new(file.AddValues(inverseBinds, 16))
	file.Skins = []asset.Skin{skin}
}
