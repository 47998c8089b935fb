// Package pose is the evaluator: it gives the pose of everything in a sequence at any time, and the live camera.
// The viewport, renders and exports ask it, and engine/pose is its public face. It draws nothing.
//
// Compile a program into a Scene, and take a Poser for each goroutine. A pose is
// a pure function of the time: it never depends on what was asked before.
//
// A binding goes through these stages, each in a file named stage_*.go. A stage runs when its result is first asked for.
//
//	place    rest pose, tracks, root motion, parent space, place rigs  →  the binding's Pose
//	animate  clips and morph tracks                                    →  a ModelPose
//	joints   that ModelPose, foot lock, joint keys, joint rigs         →  the final ModelPose
//	attach   the final poses of a holder and its joint                 →  the parent space of what it holds
//	camera   shots, cuts and the Pose of a camera binding              →  a Camera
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
	// Keyed is what the binding's tracks and rest pose specify, before any parent or rig. Only its field of view includes a zoom by a rig.
	Keyed doc.Pose
	// Visible is false if the binding or any of its parents is hidden.
	Visible bool
}

// World returns the transform from the pose's own space into the world's.
func (p *Pose) World() Transform { return p.Transform }

// Decomposed returns the world pose as a runtime takes it. That loses any shear,
// which a non-uniform scale gives to a rotated child.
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
	rotation mgl64.Mat3
	// scale is the product of all scales on the way, of which the signs matter.
	scale mgl64.Vec3
	// rotator is set while the placement is a single pose, whose own numbers then apply.
	rotator doc.Optional[doc.Rotator]
}

var identity = placed(doc.DefaultPose())

func placed(p doc.Pose) placement {
	rotation, scale := euler.Axes(p.Rotation), vectors.FromDoc(p.Scale)
	return placement{Transform{scaled(rotation, scale), vectors.FromDoc(p.Location)}, rotation, scale, doc.Some(p.Rotation)}
}

// placedBy returns the placement of a model's node.
func placedBy(m *mgl64.Mat4) placement {
	p := placement{Transform: Transform{m.Mat3(), m.Col(3).Vec3()}, rotation: mgl64.Ident3(), scale: mgl64.Vec3{1, 1, 1}}
	if p.Axes.Det() < 0 {
		p.scale[1] = -1
	}
	p.rotation = p.facing()
	return p
}

// of returns the placement of something that is at inner within p.
func (p *placement) of(inner *placement) placement {
	scale := mgl64.Vec3{p.scale[0] * inner.scale[0], p.scale[1] * inner.scale[1], p.scale[2] * inner.scale[2]}
	return placement{Transform: p.Of(inner.Transform), rotation: p.rotation.Mul3(inner.rotation), scale: signs(scale)}
}

// inverse undoes p; where p is scaled to nothing, it undoes all but the scale.
func (p *placement) inverse() placement {
	back, ok := p.Inverse()
	if !ok {
		back, _ = Transform{p.rotation, p.Origin}.Inverse()
	}
	return placement{Transform: back, rotation: p.rotation.Transpose(), scale: signs(p.scale)}
}

// facing returns the unit axes of the placement.
func (p *placement) facing() mgl64.Mat3 {
	if p.rotator.Set {
		return p.rotation
	}
	if axes, ok := upright(scaled(p.Axes, signs(p.scale))); ok {
		return axes
	}
	return p.rotation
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
