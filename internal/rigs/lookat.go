package rigs

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/doc"
	"cueline/internal/model/euler"
	"cueline/internal/model/timemap"
	"cueline/internal/model/vectors"
)

var (
	screenX = &Number{
		Member: "screenX", Label: "Screen X", Min: -1, Max: 1,
		field: func(r *doc.Rig) *float64 { return &r.ScreenX },
	}
	screenY = &Number{
		Member: "screenY", Label: "Screen Y", Min: -1, Max: 1,
		field: func(r *doc.Rig) *float64 { return &r.ScreenY },
	}
)

var lookAt = declare(Kind{
	Name: doc.RigLookAt, Label: "Look At", Hint: "Screen X and Y frame the target, and Damping makes it lag.",
	Target: NeedsTarget, Verb: "looks at",
	Numbers: []*Number{screenX, screenY, Damping, TimeOffset},
	Stage:   PlaceStage, Place: solveLookAt, Effect: Aims, Settles: true,
	Mirror: &Mirroring{Negated: []*Number{screenX}},
	Gizmo:  SightGizmo | TargetGizmo | FramingGizmo,
	Start:  startLookAt,
})

func solveLookAt(c PlaceContext) PlaceSolver {
	aspect := c.Document().Aspect()
	along := func(b *Body, line sight, t timemap.Time) swing {
		halfWidth := vectors.HalfViewWidth(b.FieldOfView)
		ray := mgl64.Vec3{1, halfWidth * c.Number(screenX, t), halfWidth / aspect * c.Number(screenY, t)}
		pitch, yaw := aimThrough(ray, b.Rotation.Roll, line.direction, line.yaw)
		return swing{pitch - b.Rotation.Pitch, yaw - b.Rotation.Yaw}
	}
	sights := sightFinder{c: c}
	blender := swingBlender{c: c, full: func(b *Body, t timemap.Time) swing {
		if line, defined := sights.sight(b, t); defined {
			return along(b, line, t)
		}
		return swing{}
	}}
	return func(b *Body, weight float64, t timemap.Time) {
		line, defined := sights.sight(b, t)
		if !defined {
			return
		}
		by := blender.blend(along(b, line, t), weight, t)
		b.Rotation.Pitch += by.pitch
		b.Rotation.Yaw += by.yaw
		if twist := sights.poleTwist(line, t.Scene); twist != 0 {
			axis := line.direction.Mul(math.Copysign(1, line.direction[2]))
			b.Rotation = euler.FromQuat(mgl64.QuatRotate(twist*weight, axis).Mul(euler.Quat(b.Rotation)))
		}
	}
}

// aimThrough returns the pitch and yaw, in degrees, that lay a ray of a camera's own space along a unit direction.
// The heading of that direction is given apart, in radians, since a vertical one has none.
func aimThrough(ray mgl64.Vec3, roll float64, direction mgl64.Vec3, heading float64) (pitch, yaw float64) {
	ray = euler.Axes(doc.Rotator{Roll: roll}).Mul3x1(ray.Normalize())
	ahead := math.Sqrt(max(direction.Vec2().LenSqr()-ray[1]*ray[1], 0))
	pitch = math.Atan2(direction[2], ahead) - math.Atan2(ray[2], ray[0])
	return mgl64.RadToDeg(pitch), mgl64.RadToDeg(heading - math.Atan2(ray[1], ahead))
}

func startLookAt(_ Setup, r *doc.Rig) Initial {
	if r.TargetNode != "" {
		r.DampingSeconds = 0.3 // a joint bobs with every step
	}
	return Initial{}
}
