// Package pose says where everything in a sequence stands on a frame, and which
// camera films it. The stage, renders and every export ask it. It draws nothing.
//
// Compile a program into a Scene, and take a Poser for each goroutine. A pose is
// a pure function of the time: it never depends on what was asked before.
package pose

import (
	"github.com/go-gl/mathgl/mgl64"

	"cueline/doc"
	"cueline/internal/model/euler"
	"cueline/internal/model/vectors"
)

// Pose is a binding, or a node of its model, at one time.
type Pose struct {
	placement
	// Keyed is what the binding's tracks and rest pose say, before any parent or rig.
	Keyed doc.Pose
	// Visible is false if the binding or any of its parents is hidden.
	Visible bool
}

// World returns the transform from the pose's own space into the world's.
func (p *Pose) World() Transform { return p.Transform }

// Decomposed returns the world pose as a runtime takes it. That loses any shear,
// which an uneven scale gives to a turned child.
func (p *Pose) Decomposed() doc.Pose {
	out := p.decomposed()
	out.FieldOfView = p.Keyed.FieldOfView
	return out
}

// Within returns p as seen from the space of parent.
func (p *Pose) Within(parent *Pose) Pose {
	back := parent.inverse()
	return Pose{back.of(&p.placement), p.Keyed, p.Visible}
}

// placement is a Transform that remembers what its matrix cannot: which way a
// thing faces while it is scaled to nothing, and which of its axes are mirrored.
type placement struct {
	Transform
	turn mgl64.Mat3
	// scale is the product of all scales on the way, of which the signs matter.
	scale mgl64.Vec3
	// rotator is set while the placement is a single pose, whose own numbers then stand.
	rotator doc.Optional[doc.Rotator]
}

var unmoved = placed(doc.DefaultPose())

func placed(p doc.Pose) placement {
	turn, scale := euler.Axes(p.Rotation), vectors.FromDoc(p.Scale)
	return placement{Transform{scaled(turn, scale), vectors.FromDoc(p.Location)}, turn, scale, doc.Some(p.Rotation)}
}

// placedBy returns the placement of a model's node.
func placedBy(m *mgl64.Mat4) placement {
	p := placement{Transform: Transform{m.Mat3(), m.Col(3).Vec3()}, turn: mgl64.Ident3(), scale: mgl64.Vec3{1, 1, 1}}
	if p.Axes.Det() < 0 {
		p.scale[1] = -1
	}
	p.turn = p.facing()
	return p
}

// of returns the placement of something that stands at inner within p.
func (p *placement) of(inner *placement) placement {
	scale := mgl64.Vec3{p.scale[0] * inner.scale[0], p.scale[1] * inner.scale[1], p.scale[2] * inner.scale[2]}
	return placement{Transform: p.Of(inner.Transform), turn: p.turn.Mul3(inner.turn), scale: signs(scale)}
}

// inverse undoes p; where p is scaled to nothing, it undoes all but the scale.
func (p *placement) inverse() placement {
	back, ok := p.Inverse()
	if !ok {
		back, _ = Transform{p.turn, p.Origin}.Inverse()
	}
	return placement{Transform: back, turn: p.turn.Transpose(), scale: signs(p.scale)}
}

// facing returns the unit axes of the placement.
func (p *placement) facing() mgl64.Mat3 {
	if p.rotator.Set {
		return p.turn
	}
	if axes, ok := upright(scaled(p.Axes, signs(p.scale))); ok {
		return axes
	}
	return p.turn
}

func (p *placement) decomposed() doc.Pose {
	if p.rotator.Set {
		return doc.Pose{Location: vectors.ToDoc(p.Origin), Rotation: p.rotator.Value, Scale: vectors.ToDoc(p.scale)}
	}
	scale := signs(p.scale)
	for axis := range scale {
		scale[axis] *= p.Axes.Col(axis).Len()
	}
	return doc.Pose{Location: vectors.ToDoc(p.Origin), Rotation: euler.FromAxes(p.facing()), Scale: vectors.ToDoc(scale)}
}

func signs(v mgl64.Vec3) (s mgl64.Vec3) {
	for axis := range v {
		s[axis] = 1
		if v[axis] < 0 {
			s[axis] = -1
		}
	}
	return s
}
