package pose

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/doc"
	"cueline/internal/character/humanoid"
	"cueline/internal/model/euler"
	"cueline/internal/rigs"
)

// jointSolving is a Poser's room to run one binding's joint rigs.
type jointSolving struct {
	contexts []rigContext
	skeleton rigs.Skeleton
	// animated holds the rotation that the clips gave each of the node's riggedJoints.
	animated []mgl64.Quat
}

// solveJoints adds a binding's joint keys to its animated pose, and then runs its joint rigs in order.
func (p *Poser) solveJoints(binding int, j *jointSolving, pose *ModelPose, t Time) {
	n := p.scene.nodes[binding]
	j.animated = j.animated[:0]
	for _, node := range n.riggedJoints {
		j.animated = append(j.animated, pose.Nodes[node].Rotation)
	}
	for _, keys := range n.animator.jointKeys {
		joint := &pose.Nodes[keys.node]
		joint.Rotation = joint.Rotation.Mul(euler.Quat(rotator(p.Numbers(keys.tracks, doc.Channels{}, t))))
	}
	if len(n.jointRigs) == 0 || p.skipsJointRigs {
		return
	}
	if j.contexts == nil {
		for i := range n.jointRigs {
			j.contexts = append(j.contexts, rigContext{poser: p.withoutJointRigs(), rig: &n.jointRigs[i]})
		}
	}
	j.skeleton = rigs.Skeleton{Pose: pose, FromScene: humanoid.Invert(p.inScene(binding, t).Matrix())}
	if j.skeleton.FromScene == (mgl64.Mat4{}) { // it is scaled to nothing
		return
	}
	for i := range n.jointRigs {
		r := &n.jointRigs[i]
		if weight := p.weight(r, t); weight > 0 {
			r.joints.Solve(&j.contexts[i], &j.skeleton, weight, t)
		}
	}
}

// withoutJointRigs returns the poser through which joint rigs read their targets. As no
// joint rig sees the result of one, their targets need no order and cannot form a loop.
func (p *Poser) withoutJointRigs() *Poser {
	if p.unsolved == nil {
		p.unsolved = &Poser{scene: p.scene, skipsJointRigs: true}
	}
	return p.unsolved
}

// AddedRotation returns what keys and rigs together add to the clips' rotation of one of a binding's RiggedJoints.
func (p *Poser) AddedRotation(binding, node int, t Time) doc.Rotator {
	l := p.skeletonPose(binding, t)
	animated := l.joints.animated[slices.Index(p.scene.nodes[binding].riggedJoints, node)]
	return euler.FromQuat(animated.Conjugate().Mul(l.pose.Nodes[node].Rotation))
}
