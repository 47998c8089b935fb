package rigs

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/doc"
	"cueline/internal/character"
	"cueline/internal/model/timemap"
)

// glance rotates the neck by a degree for each 10 cm from the head to the target. That moves the head, which others may target.
var glance = declare(Kind{
	Name: "Glance", Label: "Glance", Hint: "It follows its target.",
	Target: NeedsTarget, Verb: "glances at",
	Stage: JointStage, Joints: planGlance,
	Mirror: Symmetric,
	Gizmo:  SightGizmo,
	Start:  func(Setup, *doc.Rig) Initial { return Initial{} },
})

func planGlance(model *character.Model, _ string) (JointSolver, error) {
	head, _ := model.Node("head")
	neck, _ := model.Node("neck")
	return JointSolver{Rotates: []int{neck}, Solve: func(c Context, s *Skeleton, weight float64, t timemap.Time) {
		distance := s.InModel(c.Target(t)).Sub(model.Matrix(s.Pose, head).Col(3).Vec3()).Len()
		joint := &s.Pose.Nodes[neck]
		joint.Rotation = joint.Rotation.Mul(mgl64.QuatRotate(weight*distance/10*math.Pi/180, mgl64.Vec3{0, 1, 0}))
	}}, nil
}
