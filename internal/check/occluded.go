package check

import (
	"math"
	"math/bits"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/internal/character"
	"cueline/internal/character/humanoid"
	"cueline/internal/pose"
)

// Occluded is over half of a subject's head hidden by another binding.
var Occluded = &Type{
	Name: "Occluded", Threshold: 6, Unit: Frames, preposition: "for", severe: 30,
	phrase: "%s being hidden",
	watch: func(p *play, r *recorder) func() {
		r.describe = func(subject, other, _ string) string { return other + " hides " + subject + "'s head" }
		o := &occlusion{play: p}
		return func() {
			for i := range p.subjects {
				// A camera inside a solid and a head outside the picture are findings of their own.
				if s, view := &p.subjects[i], p.pictureOf(&p.now); !p.cameraInside && view.outside(s.Head) <= 0 {
					if hidden, by := o.measure(s, &view); hidden > 0.5 {
						r.add(sample{culprits: culprits{subject: s.binding, other: by}, amount: hidden, location: s.Head})
					}
				}
			}
		}
	},
	remedies: func(f *fixing) []remedy { return []remedy{swingCamera(f)} },
}

// headPoints lie evenly over the half of a unit ball that faces along -x, as it is seen from there.
var headPoints = func() (points [19]mgl64.Vec3) {
	for i := range points {
		radius := math.Sqrt((float64(i) + 0.5) / float64(len(points)))
		up, right := math.Sincos(float64(i) * goldenAngle)
		points[i] = mgl64.Vec3{-math.Sqrt(1 - radius*radius), radius * right, radius * up}
	}
	return points
}()

var goldenAngle = math.Pi * (3 - math.Sqrt(5))

// occlusion is the room to cast rays at a head.
type occlusion struct {
	*play
	points []mgl64.Vec3
	rays   []character.Ray
}

// measure returns the fraction that is hidden of the part of a head that is in the picture, and the binding that hides most.
func (o *occlusion) measure(s *subject, view *picture) (fraction float64, by int) {
	var hidden uint64
	most := 0
	o.points, by = o.points[:0], pose.None
	for i := range o.solids {
		solid := &o.solids[i]
		if solid.binding == s.binding || !o.shows(solid) || !o.mayHide(solid, s, view) || o.wears(s, solid) {
			continue
		}
		if len(o.points) == 0 {
			o.findPoints(s, view)
		}
		from := solid.place.inverse.Point(view.Origin)
		o.rays = o.rays[:0]
		for _, point := range o.points {
			o.rays = append(o.rays, character.NewRay(from, solid.place.inverse.Point(point)))
		}
		var blocked uint64
		solid.cast(o.rays, func(hit *character.Hit) {
			if hit.Front || hit.Part.Material.DoubleSided {
				blocked |= 1 << hit.Ray
			}
		})
		if hidden |= blocked; bits.OnesCount64(blocked) > most {
			most, by = bits.OnesCount64(blocked), solid.binding
		}
	}
	return float64(bits.OnesCount64(hidden)) / float64(max(len(o.points), 1)), by
}

// mayHide reports whether a solid's bounds come within a head's radius of the line of sight.
func (o *occlusion) mayHide(solid *solid, s *subject, view *picture) bool {
	o.poseSolid(solid)
	into, box := &solid.place.inverse, solid.bounds
	radius := max(s.HeadSize[0], s.HeadSize[1], s.HeadSize[2])
	for axis := range box.Low {
		margin := float32(radius * into.Axes.Row(axis).Len())
		box.Low[axis], box.High[axis] = box.Low[axis]-margin, box.High[axis]+margin
	}
	sight := character.NewRay(into.Point(view.Origin), into.Point(s.Head))
	return sight.Meets(&box)
}

// wears reports whether a solid is a subject's helmet or hair: one that its head holds, or that it carries around its head.
func (o *occlusion) wears(s *subject, solid *solid) bool {
	holder, node := solid.binding, pose.None
	for holder != s.binding {
		if holder, node = o.scene.Holder(holder, o.now.time); holder == pose.None {
			return false
		}
	}
	if node == pose.None {
		return contains(&solid.bounds, solid.place.inverse.Point(s.Head))
	}
	model := o.scene.Model(s.binding)
	head := model.Roles().Node(humanoid.Head)
	return node == head || model.IsBelow(node, head) || node == model.Roles().Node(humanoid.Neck)
}

// findPoints spreads points over the side of a head that faces the camera. The head is an ellipsoid about the line to its crown.
func (o *occlusion) findPoints(s *subject, view *picture) {
	width, up := (s.HeadSize[0]+s.HeadSize[1])/2, s.Crown.Sub(s.Head).Normalize()
	forward := s.Head.Sub(view.Origin).Normalize()
	right := view.Axes.Col(2).Cross(forward).Normalize()
	axes := mgl64.Mat3FromCols(forward, right, forward.Cross(right))
	for _, point := range headPoints {
		direction := axes.Mul3x1(point)
		stretch := up.Mul(direction.Dot(up) * (s.HeadSize[2] - width))
		if at := s.Head.Add(direction.Mul(width)).Add(stretch); view.outside(at) <= 0 {
			o.points = append(o.points, at)
		}
	}
}
