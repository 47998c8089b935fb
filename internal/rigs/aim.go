package rigs

import (
	"github.com/go-gl/mathgl/mgl64"

	"cueline/doc"
	"cueline/internal/character"
	"cueline/internal/model/timemap"
)

var maxAngle = &Number{Member: "maxAngle", Label: "Max Angle", Unit: Degrees, Max: 180, Default: 80}

var aim = declare(Kind{
	Name: doc.RigAim, Label: "Aim", Hint: "The Weight keys time the look, and Max Angle limits it.",
	Target: NeedsTarget, Verb: "aims at",
	Node: OptionalNode, DefaultNode: "@head",
	Numbers: []*Number{maxAngle},
	Stage:   JointStage, Joints: planAim,
	Mirror: Symmetric,
	Gizmo:  SightGizmo | TargetGizmo,
	Start:  func(s Setup, _ *doc.Rig) Initial { return s.EasedWeight(s.frames(2)) },
})

func planAim(model *character.Model, name string) (JointSolver, error) {
	node, _ := model.Node(name)
	chain := model.AimChain(node)
	return JointSolver{Rotates: chain.Joints, Solve: func(c Context, s *Skeleton, weight float64, t timemap.Time) {
		model.Aim(s.Pose, &chain, s.InModel(c.Target(t)), mgl64.DegToRad(c.Number(maxAngle, t)), weight)
	}}, nil
}
