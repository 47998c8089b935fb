package pose

import (
	"github.com/go-gl/mathgl/mgl64"

	"cueline/doc"
	"cueline/internal/model/euler"
	"cueline/internal/model/vectors"
	"cueline/internal/rigs"
)

// inScene returns a binding's pose before the scene's origin. It lasts until the next call.
func (p *Poser) inScene(binding int, t Time) *Pose {
	now := doc.Some(t)
	if s := p.states.at(binding); s.time == now || s.time.Set && p.scene.nodes[binding].fixed {
		return &s.pose
	}
	// Parents are posed from the top down, which needs no call stack as deep as the hierarchy.
	base := len(p.pending)
	for i := binding; i != None && p.states.at(i).time != now; i = p.scene.nodes[i].parentAt(t.Scene) {
		p.pending = append(p.pending, i)
	}
	for len(p.pending) > base {
		i := p.pending[len(p.pending)-1]
		p.pending = p.pending[:len(p.pending)-1]
		pose := p.held(i, p.scene.nodes[i].attachAt(t.Scene), t)
		p.applyPlaceRigs(i, &pose, t)
		p.states.at(i).pose, p.states.at(i).time = pose, now
	}
	return &p.states.at(binding).pose
}

// held returns a binding's pose under one of its Attaches, or with None under its parent.
func (p *Poser) held(binding, attach int, t Time) Pose {
	pose := p.keyed(binding, t)
	if space, visible, held := p.holder(binding, attach, t); held {
		pose.placement, pose.Visible = space.of(&pose.placement), pose.Visible && visible
	}
	return pose
}

// keyed returns a binding's own pose: its rest pose under its tracks, carried on by its clips.
func (p *Poser) keyed(binding int, t Time) Pose {
	n := p.scene.nodes[binding]
	k := n.binding.RestPose()
	k.Location = vectors.ToDoc(mgl64.Vec3(p.Numbers(&n.location, doc.Channels(vectors.FromDoc(k.Location)), t)))
	k.Rotation, k.Scale = p.keyedAxes(n, t)
	k.FieldOfView = p.Numbers(&n.fieldOfView, doc.Channels{k.FieldOfView}, t)[0]
	own := k
	if n.animator != nil && n.animator.rootMotionSum != nil {
		own = p.withRootMotion(n, k, t.Scene)
	}
	return Pose{placed(own), k, p.Numbers(&n.visibility, doc.Channels{1}, t)[0] != 0}
}

// keyedAxes returns a binding's rest rotation and scale, under its tracks.
func (p *Poser) keyedAxes(n *node, t Time) (doc.Rotator, doc.Vector) {
	rest := n.binding.RestPose()
	rotation := p.Numbers(&n.rotation, doc.Channels{rest.Rotation.Pitch, rest.Rotation.Yaw, rest.Rotation.Roll}, t)
	scale := p.Numbers(&n.scale, doc.Channels(vectors.FromDoc(rest.Scale)), t)
	return rotator(rotation), vectors.ToDoc(mgl64.Vec3(scale))
}

// placing is a Poser's solvers for one binding's place rigs, and their working pose.
type placing struct {
	solvers []rigs.PlaceSolver
	result  rigs.Body
}

func (p *Poser) applyPlaceRigs(binding int, pose *Pose, t Time) {
	n := p.scene.nodes[binding]
	if len(n.placeRigs) == 0 {
		return
	}
	s := p.states.at(binding)
	if s.placing == nil {
		s.placing = &placing{solvers: make([]rigs.PlaceSolver, len(n.placeRigs))}
		for i := range n.placeRigs {
			s.placing.solvers[i] = n.placeRigs[i].kind.Place(&rigContext{poser: p, rig: &n.placeRigs[i]})
		}
	}
	p.runPlaceRigs(binding, len(n.placeRigs), pose, &s.placing.result, t)
	pose.placement, pose.Keyed.FieldOfView = placed(s.placing.result.Pose), s.placing.result.FieldOfView
}

// runPlaceRigs sets out to a pose after the first count of a binding's place rigs.
func (p *Poser) runPlaceRigs(binding, count int, from *Pose, out *rigs.Body, t Time) {
	n := p.scene.nodes[binding]
	*out = rigs.Body{Pose: from.Decomposed()}
	if n.aimed {
		mirrorSideways(&out.Pose)
	}
	for i, solve := range p.states.at(binding).placing.solvers[:count] {
		if weight := p.weight(&n.placeRigs[i], t); weight > 0 {
			solve(out, weight, t)
		}
	}
}

// mirrorSideways rewrites the same pose with any mirror on its right axis, so that its rotation says which way it faces.
func mirrorSideways(p *doc.Pose) {
	sign := signs(vectors.FromDoc(p.Scale))
	if sign[0] > 0 && sign[2] > 0 {
		return
	}
	flip := mgl64.Vec3{sign[0], sign[0] * sign[2], sign[2]}
	p.Rotation = euler.FromAxes(scaled(euler.Axes(p.Rotation), flip))
	p.Scale = doc.Vector{X: p.Scale.X * flip[0], Y: p.Scale.Y * flip[1], Z: p.Scale.Z * flip[2]}
}
