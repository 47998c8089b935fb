package pose

import (
	"cueline/doc"
	"cueline/internal/model/euler"
)

func orbit(_ *Scene, r *rig) action {
	return func(p *Poser, m *moving, weight float64, t Time) {
		if r.target == None {
			return
		}
		arm := euler.Axes(doc.Rotator{Pitch: p.number(r, "pitch", r.Pitch, t), Yaw: p.number(r, "yaw", r.Yaw, t)}).Col(0)
		m.moveTo(p.target(r, t).Origin.Add(arm.Mul(p.number(r, "distance", r.Distance, t))), weight)
		m.orbit = r
	}
}
