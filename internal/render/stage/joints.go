package stage

import (
	"math"

	"cueline/internal/render/paint"
)

// jointReach is how far, in units, a click beside every model may miss a joint.
const jointReach = 24

// Joint is a node of a binding's model, and where it shows in the last picture.
type Joint struct {
	BindingID, Name string
	At              paint.Point
}

// Joints returns the nodes of a binding's model that can hold a prop, and are in front of the lens.
func (s *Stage) Joints(bindingID string) []Joint {
	if s.scene.program == nil {
		return nil
	}
	return s.joints(s.scene.Find(bindingID))
}

func (s *Stage) joints(i int) (joints []Joint) {
	if i == none || s.scene.Model(i) == nil || !s.shows(i) {
		return nil
	}
	m := s.scene.Model(i)
	_, matrices := s.scene.skeletonPose(i, s.time)
	for _, ref := range m.Refs(m.Holders()) {
		socket, _ := m.Socket(ref)
		if at, _, inFront := s.lens.Project(s.poses[i].Point(socket.Matrix(matrices[socket.Node]).Col(3).Vec3())); inFront {
			joints = append(joints, Joint{s.scene.nodes[i].binding.ID, ref, at})
		}
	}
	return joints
}

// PickJoint returns the joint nearest to a point of the last picture: one of the model that shows there,
// or else any that is close. It passes over the binding with the id except, which is the one to be held.
func (s *Stage) PickJoint(at paint.Point, except string) (nearest Joint, found bool) {
	consider := func(i int, least float64) float64 {
		if i == none || s.scene.nodes[i].binding.ID == except {
			return least
		}
		for _, joint := range s.joints(i) {
			if far := math.Hypot(joint.At.X-at.X, joint.At.Y-at.Y); far < least {
				nearest, found, least = joint, true, far
			}
		}
		return least
	}
	consider(s.solids.nodeAt(at), math.Inf(1))
	if !found {
		least := float64(jointReach)
		for i := range s.poses {
			least = consider(i, least)
		}
	}
	return nearest, found
}
