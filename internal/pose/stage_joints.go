package pose

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/doc"
	"cueline/internal/character/humanoid"
	"cueline/internal/model/euler"
	"cueline/internal/model/kinds"
	"cueline/internal/rigs"
)

// jointSolving is a Poser's room to run one binding's joint rigs.
type jointSolving struct {
	contexts []rigContext
	skeleton rigs.Skeleton
	// animated holds the rotation that the clips gave each of the node's riggedJoints, and located the location of its movedJoints.
	animated []mgl64.Quat
	located  []mgl64.Vec3
}

// solveJoints locks the feet of a binding's animated pose, adds its joint keys, and then runs its joint rigs in order.
func (p *Poser) solveJoints(binding int, j *jointSolving, pose *ModelPose, t Time) {
	n := p.scene.nodes[binding]
	j.animated = j.animated[:0]
	for _, node := range n.riggedJoints {
		j.animated = append(j.animated, pose.Nodes[node].Rotation)
	}
	j.located = j.located[:0]
	for _, node := range n.movedJoints {
		j.located = append(j.located, pose.Nodes[node].Translation)
	}
	n.animator.lockFeet(pose, t.Scene)
	p.applyJointKeys(n.animator, pose, t)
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

// Added returns what the foot lock, keys and rigs together add to the clips' pose of one of a binding's RiggedJoints.
func (p *Poser) Added(binding int, joint *RiggedJoint, t Time) doc.Value {
	l, n := p.skeletonPose(binding, t), p.scene.nodes[binding]
	final := &l.pose.Nodes[joint.Node]
	if joint.Kind == kinds.JointLocation {
		return doc.VectorValue(final.Translation.Sub(l.joints.located[slices.Index(n.movedJoints, joint.Node)]).Elem())
	}
	r := euler.FromQuat(l.joints.animated[slices.Index(n.riggedJoints, joint.Node)].Conjugate().Mul(final.Rotation))
	return doc.RotatorValue(r.Pitch, r.Yaw, r.Roll)
}
