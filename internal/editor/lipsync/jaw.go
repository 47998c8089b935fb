package lipsync

import (
	"strings"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/character"
	"cueline/internal/character/humanoid"
	"cueline/internal/model/euler"

	"github.com/go-gl/mathgl/mgl64"
)

// jawDegrees is how far the jaw drops for a loud A.
const jawDegrees = 14

func jawMouth(model *character.Model) mouth {
	jaw := findJaw(model)
	if jaw == character.None {
		return mouth{}
	}
	name, axis := model.Ref(jaw), jawAxis(model, jaw)
	return mouth{"the joint " + name, []control{{
		track: edit.Template{
			Name: "Rotate " + strings.TrimPrefix(name, humanoid.Prefix),
			Type: doc.TrackProperty, Path: doc.JointPropertyPath(name), ValueType: doc.TypeRotator,
		},
		gains: opening,
		value: func(weight float64) doc.Value {
			if weight == 0 {
				return doc.RotatorValue(0, 0, 0)
			}
			r := euler.FromQuat(mgl64.QuatRotate(mgl64.DegToRad(jawDegrees*weight), axis))
			return doc.RotatorValue(rounded(r.Pitch), rounded(r.Yaw), rounded(r.Roll))
		},
	}}}
}

// findJaw returns the node with that role, or else the highest whose name calls it the lower jaw. A skin's joints come before other nodes.
func findJaw(model *character.Model) int {
	jaw := model.Roles().Node(humanoid.Jaw)
	if jaw != character.None {
		return jaw
	}
	for i := range model.Nodes {
		n := &model.Nodes[i]
		name := strings.ToLower(n.Name)
		if !model.Nameable(i) || strings.Contains(name, "upper") ||
			!strings.Contains(name, "jaw") && !strings.Contains(name, "mandible") {
			continue
		}
		if n.Joint {
			return i
		}
		if jaw == character.None && (n.Mesh != nil && n.Skin == nil || n.End > i+1) {
			jaw = i
		}
	}
	return jaw
}

// jawAxis returns the axis, in the jaw's own space, about which a positive angle lowers the chin.
func jawAxis(model *character.Model, jaw int) mgl64.Vec3 {
	var rest character.Pose
	model.Rest(&rest)
	forward := chinDirection(model, &rest, jaw)
	// A key's rotation comes before the joint's own scale.
	axes := model.Matrix(&rest, model.Nodes[jaw].Parent).Mul4(rest.Nodes[jaw].Rotation.Mat4()).Mat3()
	axis := axes.Inv().Mul3x1(forward.Cross(mgl64.Vec3{0, 0, -1})).Mul(axes.Det()) // under a mirrored parent it rotates the other way
	if !(axis.Len() > 0) {
		return mgl64.Vec3{0, 1, 0}
	}
	return axis.Normalize()
}

// chinDirection returns the horizontal axis of the model that lies nearest to the way from the jaw's pivot to the vertices that it moves.
// Not every model faces forward as glTF asks.
func chinDirection(model *character.Model, rest *character.Pose, jaw int) mgl64.Vec3 {
	// Collapsing the jaw moves its vertices to the pivot, in skins and rigid parts alike.
	var moved character.Pose
	model.Rest(&moved)
	moved.Nodes[jaw].Scale = mgl64.Vec3{}
	before, after := model.Matrices(rest, nil), model.Matrices(&moved, nil)
	var sum mgl64.Vec3
	var from, to character.Palette
	for i := range model.Nodes {
		if model.Nodes[i].Mesh == nil {
			continue
		}
		model.Palette(i, before, mgl64.Ident4(), &from)
		model.Palette(i, after, mgl64.Ident4(), &to)
		for _, part := range model.Nodes[i].Mesh.Parts {
			collapsed := part.Deform(&to, nil, nil)
			for n, at := range part.Deform(&from, nil, nil) {
				offset := at.Sub(collapsed[n])
				sum = sum.Add(mgl64.Vec3{float64(offset[0]), float64(offset[1]), 0})
			}
		}
	}
	switch {
	case mgl64.Abs(sum[1]) > mgl64.Abs(sum[0]):
		return mgl64.Vec3{0, sum[1], 0}.Normalize()
	case sum[0] < 0:
		return mgl64.Vec3{-1, 0, 0}
	}
	return mgl64.Vec3{1, 0, 0}
}
