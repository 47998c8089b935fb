package rigs

import (
	"fmt"

	"cueline/doc"
	"cueline/internal/character"
	"cueline/internal/model/timemap"
)

var ik = declare(Kind{
	Name: doc.RigIK, Label: "IK", Hint: "Drag the target's dot to place the hand, and the Weight keys to time it.",
	Target: NeedsTarget, Verb: "reaches for",
	Node:  NeedsNode,
	Stage: JointStage, Joints: planIK,
	Mirror: Symmetric,
	Gizmo:  SightGizmo | TargetGizmo,
	Start: func(s Setup, r *doc.Rig) Initial {
		r.Node = s.LikelyHand()
		return s.EasedWeight(s.frames(1))
	},
})

func planIK(model *character.Model, node string) (JointSolver, error) {
	limb, err := model.Limb(node)
	if err != nil {
		return JointSolver{}, fmt.Errorf("%w; pick a hand or a foot", err)
	}
	return JointSolver{Rotates: limb.Joints(), Solve: func(c Context, s *Skeleton, weight float64, t timemap.Time) {
		model.Reach(s.Pose, &limb, s.InModel(c.Target(t)), weight)
	}}, nil
}
