package rigs

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/doc"
	"cueline/internal/model/timemap"
)

// glance rotates the neck by a degree for each 10 cm from the head to the target. That moves the head, which others may target.
var glance = declare(Kind{
	Name: "Glance", Label: "Glance", Hint: "It follows its target.",
	Target: NeedsTarget, Verb: "glances at",
	Stage: JointStage, Joints: solveGlance,
	Gizmo: SightGizmo,
	Start: func(Setup, *doc.Rig) Initial { return Initial{} },
})

func solveGlance(c Context) JointSolver {
	return func(s Skeleton, weight float64, t timemap.Time) {
		head, _ := s.Node("head")
		neck, _ := s.Node("neck")
		distance := c.Target(t).Sub(s.InScene(head).Col(3).Vec3()).Len()
		s.Rotate(neck, mgl64.QuatRotate(weight*distance/10*math.Pi/180, mgl64.Vec3{0, 1, 0}))
	}
}
