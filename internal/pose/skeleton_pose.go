package pose

import (
	"github.com/go-gl/mathgl/mgl64"

	"cueline/doc"
	"cueline/internal/character"
)

// ModelPose holds each node of a model in its parent's space, and the weights of its morph targets.
type ModelPose = character.Pose

// skeletonPose is a Poser's last pose of one model, and its room to work.
type skeletonPose struct {
	time doc.Optional[Time]
	mixer
	joints   jointSolving
	matrices []mgl64.Mat4
}

// Nodes returns a binding's model at a time: the pose of its nodes, and the transform of each into
// the binding's space. They last until the next call, and are nil if it has no model.
func (p *Poser) Nodes(binding int, t Time) (*ModelPose, []mgl64.Mat4) {
	b := p.scene.nodes[binding].animator
	if b == nil {
		return nil, nil
	}
	l := p.skeletonPose(binding, t)
	l.matrices = b.model.Matrices(&l.pose, l.matrices)
	return &l.pose, l.matrices
}

// WorldNodes returns the transform of each node of a binding's model into the world, in out if it has room.
func (p *Poser) WorldNodes(binding int, t Time, out []mgl64.Mat4) []mgl64.Mat4 {
	b := p.scene.nodes[binding].animator
	if b == nil {
		return nil
	}
	place := p.inScene(binding, t).Transform
	if origin := &p.scene.origin; origin.Set {
		place = origin.Value.Of(place)
	}
	return b.model.MatricesUnder(new(place.Matrix()), &p.skeletonPose(binding, t).pose, out)
}

// Node returns the pose of the node with that name or role in a binding's model.
func (p *Poser) Node(binding int, name string, t Time) (Pose, bool) {
	if model := p.scene.Model(binding); model != nil {
		if socket, found := model.Socket(name); found {
			return p.inWorld(p.nodeInScene(binding, socket, t)), true
		}
	}
	return Pose{}, false
}

// nodeInScene returns a node's pose before the scene's origin; for None, the binding's.
func (p *Poser) nodeInScene(binding int, socket character.Socket, t Time) Pose {
	pose := *p.inScene(binding, t)
	if socket.Node != None {
		matrix := p.nodeInModel(binding, socket, t)
		inner := placedBy(&matrix)
		pose.placement = pose.of(&inner)
	}
	return pose
}

func (p *Poser) nodeInModel(binding int, socket character.Socket, t Time) mgl64.Mat4 {
	return socket.Matrix(p.scene.nodes[binding].animator.model.Matrix(&p.skeletonPose(binding, t).pose, socket.Node))
}

func (p *Poser) skeletonPose(binding int, t Time) *skeletonPose {
	s, b := p.states.at(binding), p.scene.nodes[binding].animator
	if s.skeleton == nil {
		s.skeleton = new(skeletonPose)
	}
	l := s.skeleton
	if l.time == doc.Some(t) {
		return l
	}
	l.time = doc.Some(t)
	if p.placesOnly {
		b.model.Rest(&l.pose)
		return l
	}
	p.animate(b, &l.mixer, t)
	p.solveJoints(binding, &l.joints, &l.pose, t)
	return l
}
