package rigs

import (
	"fmt"

	"cueline/doc"
	"cueline/internal/character"
	"cueline/internal/model/timemap"
)

// Alignment is how far an IK also tilts its hand or foot, until its up axis is the target's.
var Alignment = &Number{Member: "alignment", Label: "Alignment", Max: 1}

var ik = declare(Kind{
	Name: doc.RigIK, Label: "IK", Hint: "Drag the target's dot to place the hand, and the Weight keys to time it.",
	Target: NeedsTarget, Verb: "reaches for",
	Node:    NeedsNode,
	Numbers: []*Number{Alignment},
	Stage:   JointStage, Joints: planIK,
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
	solve := func(c Context, s *Skeleton, weight float64, t timemap.Time) {
		model.Reach(s.Pose, &limb, s.InModel(c.Target(t)), weight)
		if alignment := c.Number(Alignment, t); alignment > 0 {
			model.Align(s.Pose, &limb, s.FromScene.Mat3().Mul3x1(c.TargetUp(t)), alignment*weight)
		}
	}
	return JointSolver{Rotates: limb.Joints(), RotatesWith: map[*Number]int{Alignment: limb.Tip}, Solve: solve}, nil
}
