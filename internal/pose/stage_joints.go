package pose

import (
	"github.com/go-gl/mathgl/mgl64"

	"cueline/doc"
	"cueline/internal/model/euler"
	"cueline/internal/rigs"
)

// jointSolving is a Poser's solvers for one binding's joint rigs, and the skeleton that they work on. It implements rigs.Skeleton.
type jointSolving struct {
	solvers []rigs.JointSolver
	model   *Model
	pose    *ModelPose
	// root takes the binding's space into the scene's.
	root mgl64.Mat4
}

func (j *jointSolving) Node(name string) (int, bool) { return j.model.Node(name) }

func (j *jointSolving) InScene(node int) mgl64.Mat4 { return j.root.Mul4(j.model.Matrix(j.pose, node)) }

func (j *jointSolving) Rotate(node int, by mgl64.Quat) {
	joint := &j.pose.Nodes[node]
	joint.Rotation = joint.Rotation.Mul(by)
}

// solveJoints adds a binding's joint keys to its animated pose, and then runs its joint rigs in order.
func (p *Poser) solveJoints(binding int, j *jointSolving, pose *ModelPose, t Time) {
	n := p.scene.nodes[binding]
	j.model, j.pose = n.animator.model, pose
	for _, keys := range n.animator.jointKeys {
		j.Rotate(keys.node, euler.Quat(rotator(p.Numbers(keys.tracks, doc.Channels{}, t))))
	}
	if len(n.jointRigs) == 0 || p.skipsJointRigs {
		return
	}
	if j.solvers == nil {
		for i := range n.jointRigs {
			r := &n.jointRigs[i]
			j.solvers = append(j.solvers, r.kind.Joints(&rigContext{poser: p.withoutJointRigs(), rig: r}))
		}
	}
	j.root = p.inScene(binding, t).Matrix()
	for i, solve := range j.solvers {
		if weight := p.weight(&n.jointRigs[i], t); weight > 0 {
			solve(j, weight, t)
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
