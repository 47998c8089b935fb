package pose

import (
	"math"
	"sync"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/doc"
	"cueline/internal/model/euler"
)

func followPath(s *Scene, r *rig) action {
	route := sync.OnceValue(func() *ArcLengthSpline { return NewArcLengthSpline(r.Points, r.Closed) })
	spaceAt := func(p *Poser, t Time) (space placement, held bool) {
		space, _, held = p.holder(r.binding, s.nodes[r.binding].attachAt(t.Scene), t)
		return space, held
	}
	// toFace returns the yaw that would face the binding along the path, about its parent's vertical.
	toFace := func(p *Poser, m *moving, t Time) swing {
		yaw, defined := route().yawAt(p.number(r, "progress", r.Progress, t))
		if !defined {
			return swing{}
		}
		space, held := spaceAt(p, t)
		own := m.Rotation
		if held {
			// The parent's scale, and any mirror, bend the heading as they do the path.
			back := space.facing().Transpose()
			heading := back.Mul3(space.Axes).Mul3x1(mgl64.Vec3{math.Cos(yaw), math.Sin(yaw)})
			if heading.Vec2().Len() > 0 {
				yaw = math.Atan2(heading[1], heading[0])
			}
			own = euler.FromAxes(back.Mul3(euler.Axes(own)))
		}
		return swing{yaw: mgl64.RadToDeg(yaw) - own.Yaw}
	}
	return func(p *Poser, m *moving, weight float64, t Time) {
		if len(r.Points) == 0 {
			return
		}
		point, _ := route().At(p.number(r, "progress", r.Progress, t))
		space, held := spaceAt(p, t)
		m.moveTo(space.Point(point), weight)
		if !r.FaceForward {
			return
		}
		yaw := p.blendSwing(r, toFace(p, m, t), weight, t, toFace).yaw
		if !held {
			m.Rotation.Yaw += yaw
			return
		}
		outer := space.facing()
		m.Rotation = euler.FromAxes(outer.Mul3(euler.Axes(doc.Rotator{Yaw: yaw})).Mul3(outer.Transpose()).Mul3(euler.Axes(m.Rotation)))
	}
}
