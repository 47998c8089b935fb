package rigs

import (
	"fmt"

	"cueline/doc"
	"cueline/internal/character"
	"cueline/internal/model/timemap"
)

// Alignment is how far an IK also tilts its hand or foot, until its up axis is the target's.
var Alignment = &Number{Member: "alignment", Label: "Alignment", Max: 1}

// Meet is how far an IK's target, a hand or a foot, is moved to where the two limbs meet. The trunk leans in if need be.
var Meet = &Number{Member: "meet", Label: "Meet Halfway", Max: 1}

var ik = declare(Kind{
	Name: doc.RigIK, Label: "IK", Hint: "Drag the target's dot to place the hand, and the Weight keys to time it.",
	Target: NeedsTarget, Verb: "reaches for",
	Node:    NeedsNode,
	Numbers: []*Number{Alignment, Meet},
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
	waist, rotatesWith := model.Waist(&limb), map[*Number]int{Alignment: limb.Tip}
	if waist != character.None {
		rotatesWith[Meet] = waist
	}
	solve := func(c Context, s *Skeleton, weight float64, t timemap.Time) {
		target := s.InModel(c.Target(t))
		if meet := c.Number(Meet, t); meet > 0 && waist != character.None {
			model.Lean(s.Pose, &limb, waist, target, meet*weight)
		}
		model.Reach(s.Pose, &limb, target, weight)
		if alignment := c.Number(Alignment, t); alignment > 0 {
			model.Align(s.Pose, &limb, s.FromScene.Mat3().Mul3x1(c.TargetUp(t)), alignment*weight)
		}
	}
	return JointSolver{Rotates: limb.Joints(), RotatesWith: rotatesWith, Solve: solve}, nil
}
