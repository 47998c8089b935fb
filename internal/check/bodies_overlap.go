package check

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/internal/character"
	"cueline/internal/pose"
)

// BodiesOverlap is two characters' trunks inside each other. Its amount is the least move that would part them.
var BodiesOverlap = &Type{
	Name: "BodiesOverlap", Threshold: 5, Unit: Centimetres, OnStage: true, preposition: "by", severe: 15,
	phrase: "%s overlapping another body",
	watch: func(p *play, r *recorder) func() {
		r.describe = func(a, b, _ string) string { return "The bodies of " + a + " and " + b + " overlap" }
		var trunks []trunk
		for i := range p.solids {
			if s := &p.solids[i]; s.humanoid && (s.standIn || len(s.Trunk) > 0) {
				trunks = append(trunks, trunk{solid: s})
			}
		}
		return func() {
			if len(trunks) < 2 {
				return
			}
			for i := range trunks {
				trunks[i].update(p)
				for j := range i {
					if a, b := &trunks[j], &trunks[i]; a.centre.Sub(b.centre).Len() < a.radius+b.radius {
						depth, apart := penetration(a, b, r.threshold)
						r.add(sample{culprits: culprits{subject: a.binding, other: b.binding}, amount: depth,
							location: a.centre.Add(b.centre).Mul(0.5), offset: apart.Mul(depth)})
					}
				}
			}
		}
	},
	remedies: func(f *fixing) []remedy {
		scene := f.poser.Scene()
		hips := func(id string) mgl64.Vec3 { return f.poser.Landmarks(scene.Find(id), f.time).Hips }
		away := hips(f.BindingID).Sub(hips(f.OtherBindingID)).Vec2()
		if away.Len() < 1 {
			away = f.poser.Pose(scene.Find(f.BindingID), f.time).Axes.Col(0).Vec2().Mul(-1)
		}
		apart := away.Normalize().Mul(f.Amount).Vec3(0)
		return []remedy{moveBinding(f, f.BindingID, "Move %s away", apart), moveBinding(f, f.OtherBindingID, "Move %s away", apart.Mul(-1))}
	},
}

// standInTrunk is that of the stand-in figure.
var standInTrunk = []character.Cylinder{{Place: mgl64.Translate3D(0, 0, 118).Mul4(mgl64.Scale3D(11, 18, 32))}}

// trunk is the convex hull of a character's cylinders on one frame.
type trunk struct {
	*solid
	// cylinders take the unit cylinder into the world.
	cylinders []pose.Transform
	// centre and radius are those of a sphere around it. One that does not show has no size, and meets nothing.
	centre mgl64.Vec3
	radius float64
}

func (t *trunk) update(p *play) {
	t.cylinders, t.centre, t.radius = t.cylinders[:0], mgl64.Vec3{}, math.Inf(-1)
	if !p.shows(t.solid) {
		return
	}
	p.poseSolid(t.solid)
	cylinders := t.Trunk
	if t.standIn {
		cylinders = standInTrunk
	}
	for i := range cylinders {
		m := t.matrices[cylinders[i].Node].Mul4(cylinders[i].Place)
		t.cylinders = append(t.cylinders, t.place.Of(pose.Transform{Axes: m.Mat3(), Origin: m.Col(3).Vec3()}))
		t.centre = t.centre.Add(t.cylinders[i].Origin.Mul(1 / float64(len(cylinders))))
	}
	for i := range t.cylinders {
		x, y, z := t.cylinders[i].Axes.Cols()
		t.radius = max(t.radius, t.cylinders[i].Origin.Sub(t.centre).Len()+math.Sqrt(max(x.LenSqr(), y.LenSqr())+z.LenSqr()))
	}
}

// support returns how far the trunk reaches in a unit direction.
func (t *trunk) support(direction mgl64.Vec3) float64 {
	furthest := math.Inf(-1)
	for i := range t.cylinders {
		c := &t.cylinders[i]
		x, y, z := c.Axes.Col(0).Dot(direction), c.Axes.Col(1).Dot(direction), c.Axes.Col(2).Dot(direction)
		furthest = max(furthest, c.Origin.Dot(direction)+math.Sqrt(x*x+y*y)+math.Abs(z))
	}
	return furthest
}

// penetration returns the least move of a that parts it from b, and its direction. It stops at one that is small enough.
// It starts from the best of some even directions, and then searches about that one in ever smaller steps.
func penetration(a, b *trunk, enough float64) (depth float64, direction mgl64.Vec3) {
	const finest = 0.02 // radians
	depth = math.Inf(1)
	try := func(way mgl64.Vec3) (better bool) {
		if depth > enough {
			way = way.Normalize()
			if overlap := b.support(way) + a.support(way.Mul(-1)); overlap < depth {
				depth, direction, better = overlap, way, true
			}
		}
		return better
	}
	between := a.centre.Sub(b.centre)
	try(between)
	try(between.Vec2().Vec3(0))
	for _, way := range outwards {
		try(way)
	}
	for step := 0.5; step > finest && depth > enough; step /= 2 {
		for improved := true; improved; {
			improved = false
			for axis := range direction {
				var aside mgl64.Vec3
				aside[axis] = step
				improved = try(direction.Add(aside)) || try(direction.Sub(aside)) || improved
			}
			improved = improved && step > 0.2 // finer steps need no more than one round
		}
	}
	return depth, direction
}
