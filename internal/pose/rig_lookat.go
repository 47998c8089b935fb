package pose

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/doc"
	"cueline/internal/model/euler"
	"cueline/internal/model/vectors"
)

func lookAt(s *Scene, r *rig) action {
	aspect := s.program.Document().Aspect()
	along := func(p *Poser, m *moving, line sight, t Time) swing {
		// The ray through that place in the picture is turned up, and then round, until it lies along the line of sight.
		spread := vectors.HalfViewWidth(m.FieldOfView)
		ray := mgl64.Vec3{1, spread * p.number(r, "screenX", r.ScreenX, t), spread / aspect * p.number(r, "screenY", r.ScreenY, t)}
		ray = euler.Axes(doc.Rotator{Roll: m.Rotation.Roll}).Mul3x1(ray.Normalize())
		ahead := math.Sqrt(max(line.way.Vec2().LenSqr()-ray[1]*ray[1], 0))
		pitch := math.Atan2(line.way[2], ahead) - math.Atan2(ray[2], ray[0])
		yaw := line.yaw - math.Atan2(ray[1], ahead)
		return swing{mgl64.RadToDeg(pitch) - m.Rotation.Pitch, mgl64.RadToDeg(yaw) - m.Rotation.Yaw}
	}
	toAim := func(p *Poser, m *moving, t Time) swing {
		if line, defined := p.sight(r, m, t); defined {
			return along(p, m, line, t)
		}
		return swing{}
	}
	return func(p *Poser, m *moving, weight float64, t Time) {
		if r.target == None {
			return
		}
		line, defined := p.sight(r, m, t)
		if !defined {
			return
		}
		by := p.blendSwing(r, along(p, m, line, t), weight, t, toAim)
		m.Rotation.Pitch += by.pitch
		m.Rotation.Yaw += by.yaw
		if twist := p.poleTwist(r, line, t.Scene); twist != 0 {
			axis := line.way.Mul(math.Copysign(1, line.way[2]))
			m.Rotation = euler.FromQuat(mgl64.QuatRotate(twist*weight, axis).Mul(euler.Quat(m.Rotation)))
		}
	}
}
