package check

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/internal/character"
	"cueline/internal/character/humanoid"
	"cueline/internal/model/vectors"
	"cueline/internal/pose"
	"cueline/internal/rigs"
)

// fullWeight is the weight from which a rig has arrived at its subject.
const fullWeight = 0.99

// subject is a character whose head a camera is there to show.
type subject struct {
	binding int
	character.Landmarks
}

// subjectsOf appends those of a moment. A camera that is on its way to a subject has none, nor has one that is on a hand or a prop.
func (p *play) subjectsOf(poser *pose.Poser, m *moment, subjects []subject) []subject {
	if !m.filmed || m.camera.Blending {
		return subjects
	}
	rig, weight := poser.AimingRig(m.camera.Binding, m.time)
	if rig == nil || weight < fullWeight {
		return subjects
	}
	node := rig.TargetNode
	if rigs.Of(rig.Kind).HasSubjects {
		node = "" // its target is their partner
	}
	for _, binding := range poser.Subjects(m.camera.Binding, m.time) {
		if p.isCharacter(binding) && p.showsHead(binding, node) && placementOf(poser, binding, m.time).visible {
			subjects = append(subjects, subject{binding, poser.Landmarks(binding, m.time)})
		}
	}
	return subjects
}

func (p *play) isCharacter(binding int) bool {
	s := p.solidOf(binding)
	return s != nil && s.humanoid && len(s.Meshes) > 0
}

// showsHead reports whether a shot of a character's node is one of the character, and no insert of a limb or of what it holds.
func (p *play) showsHead(binding int, name string) bool {
	model := p.scene.Model(binding)
	if model == nil || name == "" {
		return true
	}
	node, found := model.Node(name)
	head := model.Roles().Node(humanoid.Head)
	return found && (node == head || model.IsBelow(node, head) || model.IsBelow(head, node))
}

// picture is what a camera takes in.
type picture struct {
	*pose.Camera
	// halfWidth and halfHeight are at a depth of one.
	halfWidth, halfHeight float64
}

func (p *play) pictureOf(m *moment) picture {
	halfWidth := vectors.HalfViewWidth(m.camera.FieldOfView)
	return picture{&m.camera, halfWidth, halfWidth / p.doc.Aspect()}
}

// local returns a point of the world as its depth, and how far it is to the right and up.
func (v *picture) local(point mgl64.Vec3) mgl64.Vec3 {
	return v.Axes.Transpose().Mul3x1(point.Sub(v.Origin))
}

// outside returns how many centimetres a point is beyond the furthest edge of the picture; inside it, 0 or less.
func (v *picture) outside(point mgl64.Vec3) float64 {
	at := v.local(point)
	beyond := func(aside, half float64) float64 { return (math.Abs(aside) - half*at[0]) / math.Sqrt(1+half*half) }
	return max(beyond(at[1], v.halfWidth), beyond(at[2], v.halfHeight))
}
