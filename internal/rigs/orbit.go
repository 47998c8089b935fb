package rigs

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/doc"
	"cueline/internal/model/euler"
	"cueline/internal/model/timemap"
)

var (
	orbitYaw = &Number{
		Member: "yaw", Label: "Yaw", Unit: Degrees, Min: -unbounded, Max: unbounded,
		field: func(r *doc.Rig) *float64 { return &r.Yaw },
	}
	orbitPitch = &Number{
		Member: "pitch", Label: "Pitch", Unit: Degrees, Min: -unbounded, Max: unbounded,
		field: func(r *doc.Rig) *float64 { return &r.Pitch },
	}
	orbitDistance = &Number{
		Member: "distance", Label: "Distance", Unit: Centimetres, Max: unbounded,
		field: func(r *doc.Rig) *float64 { return &r.Distance },
	}
)

var orbit = declare(Kind{
	Name: doc.RigOrbit, Label: "Orbit", Hint: "The Yaw track takes it round.",
	Target: NeedsTarget, Verb: "orbits",
	Numbers: []*Number{orbitYaw, orbitPitch, orbitDistance},
	Stage:   PlaceStage, Place: solveOrbit, Effect: Locates, Settles: true,
	Mirror: &Mirroring{Yaws: []*Number{orbitYaw}},
	Gizmo:  RingGizmo | TargetGizmo,
	Start:  startOrbit,
})

func solveOrbit(c PlaceContext) PlaceSolver {
	return func(b *Body, weight float64, t timemap.Time) {
		yaw := c.Number(orbitYaw, t)
		arm := euler.Axes(doc.Rotator{Pitch: c.Number(orbitPitch, t), Yaw: yaw}).Col(0)
		b.MoveTo(c.Target(t).Add(arm.Mul(c.Number(orbitDistance, t))), weight)
		b.orbit, b.orbitYaw = c.Rig(), yaw
	}
}

// startOrbit goes a quarter turn round from this frame to the range's end. A camera also keeps the target where it shows now.
func startOrbit(s Setup, r *doc.Rig) Initial {
	const quarter, nearest = 90, 150
	arm := s.Location.Sub(s.Target)
	if arm.Len() < 1 {
		arm = mgl64.Vec3{nearest, 0, 0}
	}
	r.Distance = rounded(arm.Len())
	r.Yaw = rounded(mgl64.RadToDeg(math.Atan2(arm[1], arm[0])))
	r.Pitch = rounded(mgl64.RadToDeg(math.Atan2(arm[2], math.Hypot(arm[0], arm[1]))))

	start, end := s.playRange()
	initial := Initial{Number: orbitYaw, Smooth: true, Keys: []Key{{s.Frame, r.Yaw}, {end, rounded(r.Yaw + quarter)}}}
	if end-s.Frame < s.frames(1) && s.Frame > start { // with no time left, it arrives here
		initial.Keys = []Key{{start, rounded(r.Yaw - quarter)}, {s.Frame, r.Yaw}}
	}
	if s.isCamera() && !slices.ContainsFunc(s.Binding.Rigs, func(other doc.Rig) bool { return other.Kind == doc.RigLookAt }) {
		look := doc.NewRig("", doc.RigLookAt)
		look.TargetBindingID, look.TargetNode, look.Offset = r.TargetBindingID, r.TargetNode, r.Offset
		look.ScreenX, look.ScreenY = s.ScreenX, s.ScreenY
		initial.With = []doc.Rig{look}
	}
	return initial
}
