package rigs

import (
	"math"
	"sync"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/doc"
	"cueline/internal/model/euler"
	"cueline/internal/model/timemap"
)

// Progress is the fraction of its length that a Path has covered.
var Progress = &Number{
	Member: "progress", Label: "Progress", Min: -unbounded, Max: unbounded,
	field: func(r *doc.Rig) *float64 { return &r.Progress },
}

// StopShort is how far before its end an open Path stops, in lengths of the binding's arm, so that any build has room.
var StopShort = &Number{Member: "stopShort", Label: "Stop Short", Unit: Arms, Max: 10}

// PathProgress returns the fraction of its whole curve that a Path has covered.
func PathProgress(c PlaceContext, t timemap.Time) float64 {
	progress, gap := c.Number(Progress, t), c.Number(StopShort, t)*c.ArmLength()
	if !(gap > 0) || c.Rig().Closed {
		return progress
	}
	return min(progress, 1) * max(1-gap/c.Spline().Length(), 0)
}

var path = declare(Kind{
	Name: doc.RigPath, Label: "Path", Hint: "Drag its points in the viewport, and the ends of its block in the dope sheet.",
	Numbers: []*Number{Progress, StopShort},
	Flags: []Setting[bool]{
		{"bClosed", "Closed", func(r *doc.Rig) *bool { return &r.Closed }},
		{"bFaceForward", "Face along it", func(r *doc.Rig) *bool { return &r.FaceForward }},
	},
	MinPoints: 2, Travels: true,
	Stage: PlaceStage, Place: solvePath, Effect: Locates, Settles: true,
	Orients: func(r *doc.Rig) bool { return r.FaceForward || r.FaceBindingID != "" },
	Mirror:  Symmetric,
	Gizmo:   SplineGizmo,
	Start:   startPath,
})

func solvePath(c PlaceContext) PlaceSolver {
	follow := followPath(c)
	if c.Rig().FaceBindingID == "" || len(c.Rig().Points) == 0 {
		return follow
	}
	plan := sync.OnceValue(func() finalTurn { return planFinalTurn(c, follow) })
	return func(b *Body, weight float64, t timemap.Time) {
		follow(b, weight, t)
		if turn := plan(); turn.degrees != 0 {
			b.Rotation.Yaw += weight * turn.at(c, t)
		}
	}
}

func followPath(c PlaceContext) PlaceSolver {
	r := c.Rig()
	blender := swingBlender{c: c, full: func(b *Body, t timemap.Time) swing {
		parent := c.Parent(t)
		return swingAlongPath(c, b, &parent, t)
	}}
	return func(b *Body, weight float64, t timemap.Time) {
		if len(r.Points) == 0 {
			return
		}
		point, _ := c.Spline().At(PathProgress(c, t))
		b.MoveTo(c.FromParent(point, t), weight)
		if !r.FaceForward {
			return
		}
		parent := c.Parent(t)
		yaw := blender.blend(swingAlongPath(c, b, &parent, t), weight, t).yaw
		if !parent.Exists {
			b.Rotation.Yaw += yaw
			return
		}
		outer := parent.Rotation
		b.Rotation = euler.FromAxes(outer.Mul3(euler.Axes(doc.Rotator{Yaw: yaw})).Mul3(outer.Transpose()).Mul3(euler.Axes(b.Rotation)))
	}
}

// swingAlongPath returns the yaw that would face the binding along the path, about its parent's vertical.
func swingAlongPath(c PlaceContext, b *Body, parent *Parent, t timemap.Time) swing {
	yaw, defined := c.Spline().yawAt(PathProgress(c, t))
	if !defined {
		return swing{}
	}
	own := b.Rotation
	if parent.Exists {
		// The parent's scale, and any mirror, bend the heading as they do the path.
		back := parent.Rotation.Transpose()
		heading := back.Mul3(parent.Axes).Mul3x1(mgl64.Vec3{math.Cos(yaw), math.Sin(yaw)})
		if heading.Vec2().Len() > 0 {
			yaw = math.Atan2(heading[1], heading[0])
		}
		own = euler.FromAxes(back.Mul3(euler.Axes(own)))
	}
	return swing{yaw: mgl64.RadToDeg(yaw) - own.Yaw}
}

// startPath follows the binding's keys, or else a gentle curve.
func startPath(s Setup, r *doc.Rig) Initial {
	points, start, end := s.KeyedLocations(), s.Travel.Start, s.Travel.End
	if len(points) < 2 {
		points = gentleCurve(s, start, end)
	}
	r.Points = points
	r.FaceForward = !s.isCamera() // a camera keeps its aim
	return Initial{Number: Progress, Keys: []Key{{start, 0}, {end, 1}}}
}

// gentleCurve starts where a binding is as it sets off. A walker sets off ahead, and a camera tracks sideways.
func gentleCurve(s Setup, start, end int) (points []doc.Vector) {
	const pace, shortest, longest = 110, 200, 800
	origin, yaw := s.InParent(start)
	level := euler.Axes(doc.Rotator{Yaw: yaw})
	ahead, aside := level.Col(0), level.Col(1)
	length := min(max(pace*s.Document.Rate.Seconds(float64(end-start)), shortest), longest)
	if s.isCamera() {
		ahead, aside = aside, ahead
		length = shortest
	}
	for _, p := range [][2]float64{{0, 0}, {0.33, 0}, {0.66, 0.07}, {0.95, 0.24}} {
		at := origin.Add(ahead.Mul(p[0] * length)).Add(aside.Mul(p[1] * length))
		points = append(points, doc.Vector{X: rounded(at[0]), Y: rounded(at[1]), Z: rounded(at[2])})
	}
	return points
}
