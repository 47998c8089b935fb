package rigs

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/doc"
	"cueline/internal/model/timemap"
	"cueline/internal/model/vectors"
)

// The numbers of a Frame.
var (
	// Room multiplies how much the picture takes in.
	Room = &Number{Member: "room", Label: "Room", Min: 0.25, Max: 20, Default: 1}
	// Azimuth and Elevation are where a camera that turns with its subjects is, as seen from their heads.
	Azimuth   = &Number{Member: "azimuth", Label: "Azimuth", Unit: Degrees, Min: -unbounded, Max: unbounded}
	Elevation = &Number{Member: "elevation", Label: "Elevation", Unit: Degrees, Min: -maxElevation, Max: maxElevation}
)

var frame = declare(Kind{
	Name: doc.RigFrame, Label: "Frame", Hint: "Shot Size says how much of the subjects shows, and Room loosens it.",
	HasSubjects: true, Verb: "frames",
	Numbers: []*Number{Room, screenX, screenY, Azimuth, Elevation, Damping, TimeOffset},
	Flags: []Setting[bool]{
		{"bZoom", "Zoom in place of a dolly", func(r *doc.Rig) *bool { return &r.Zoom }},
		{"bTurnWithSubjects", "Turn with the subjects", func(r *doc.Rig) *bool { return &r.TurnWithSubjects }},
		{"bOverShoulder", "Over the partner's shoulder", func(r *doc.Rig) *bool { return &r.OverShoulder }},
	},
	Stage: PlaceStage, Place: solveFrame, Effect: Aims,
	Gizmo:  SightGizmo | FramingGizmo,
	Mirror: &Mirroring{Negated: []*Number{screenX, Azimuth}, Toggled: []Setting[bool]{mirrored}},
	Start: func(_ Setup, r *doc.Rig) Initial {
		r.ShotSize = doc.ShotMedium
		return Initial{}
	},
})

// SetsDirection reports whether a Frame's own numbers say from where it looks, and not its camera's location.
func SetsDirection(r *doc.Rig) bool {
	return r.TurnWithSubjects || r.OverShoulder && r.TargetBindingID != ""
}

func solveFrame(c PlaceContext) PlaceSolver {
	var shot composition
	var subjects []Subject
	solve := func(b *Body, t timemap.Time) (view, bool) {
		if subjects = c.Subjects(t, subjects); len(subjects) == 0 {
			return view{}, false
		}
		shot.compose(c, subjects, t)
		v := shot.solve(b)
		return v, vectors.Finite(v.eye) && vectors.Finite(mgl64.Vec3{v.rotation.Pitch, v.rotation.Yaw, v.halfWidth})
	}
	swingTo := func(b *Body, v view) swing {
		return swing{v.rotation.Pitch - b.Rotation.Pitch, v.rotation.Yaw - b.Rotation.Yaw}
	}
	blender := swingBlender{c: c, full: func(b *Body, t timemap.Time) swing {
		if v, solved := solve(b, t); solved {
			return swingTo(b, v)
		}
		return swing{}
	}}
	return func(b *Body, weight float64, t timemap.Time) {
		v, solved := solve(b, t)
		if !solved {
			return
		}
		by := blender.blend(swingTo(b, v), weight, t)
		b.Rotation.Pitch += by.pitch
		b.Rotation.Yaw += by.yaw
		b.MoveTo(v.eye, weight)
		if c.Rig().Zoom {
			b.FieldOfView += (mgl64.RadToDeg(2*math.Atan(v.halfWidth)) - b.FieldOfView) * weight
		}
	}
}
