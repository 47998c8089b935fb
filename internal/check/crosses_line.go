package check

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/internal/pose"
)

// CrossesLine is two subjects swapping sides of the picture across a cut.
// Its amount is the angle from the line between them to the nearer of the two cameras.
var CrossesLine = &Type{
	Name: "CrossesLine", Unit: Degrees, preposition: "by", severe: 45,
	phrase: "%s crossing the line",
	watch: func(p *play, r *recorder) func() {
		r.describe = func(a, b, _ string) string { return a + " and " + b + " swap sides at the cut, which crosses the line" }
		return func() {
			if !p.now.cut || !p.now.filmed || !p.before.filmed {
				return
			}
			sides := [2]cutSide{{p.probe, p.before.time, p.pictureOf(&p.before)}, {p.poser, p.now.time, p.pictureOf(&p.now)}}
			cast := p.castAcross(&sides)
			for i, a := range cast {
				for _, b := range cast[i+1:] {
					before, after := sides[0].look(a, b), sides[1].look(a, b)
					if before.order*after.order < 0 && (before.together || after.together) {
						r.add(sample{culprits: culprits{subject: a, other: b}, amount: min(before.offLine, after.offLine),
							location: after.heads[0], offset: after.heads[1].Sub(after.heads[0])})
					}
				}
			}
		}
	},
	remedies: func(f *fixing) []remedy { return []remedy{changeSides(f, f.Frame), changeSides(f, f.Frame-1)} },
}

// cutSide is the frame before a cut, or the one after it.
type cutSide struct {
	poser *pose.Poser
	time  pose.Time
	picture
}

func (c *cutSide) visible(binding int) bool { return placementOf(c.poser, binding, c.time).visible }

func (c *cutSide) inPicture(binding int) bool {
	return c.visible(binding) && c.outside(c.poser.Landmarks(binding, c.time).Head) <= 0
}

// castAcross returns, in order, the characters that a cut is about: the subjects of its cameras, or
// if those are fewer than two, the two that both pictures show. In a crowd, some two always swap.
func (p *play) castAcross(sides *[2]cutSide) (cast []int) {
	for _, s := range p.subjectsOf(p.probe, &p.before, slices.Clone(p.subjects)) {
		if sides[0].visible(s.binding) && sides[1].visible(s.binding) {
			cast = append(cast, s.binding)
		}
	}
	slices.Sort(cast)
	if cast = slices.Compact(cast); len(cast) >= 2 {
		return cast
	}
	var shown []int
	for i := range p.solids {
		if binding := p.solids[i].binding; p.isCharacter(binding) && sides[0].inPicture(binding) && sides[1].inPicture(binding) {
			shown = append(shown, binding)
		}
	}
	if len(shown) == 2 && (len(cast) == 0 || slices.Contains(shown, cast[0])) {
		return shown
	}
	return nil
}

// pairView is how a camera sees two characters.
type pairView struct {
	heads [2]mgl64.Vec3
	// order is the sign of how far right of the first the second is. It is 0 from on the line, where neither has a side.
	order int
	// offLine is the angle at their middle, between the line and the camera.
	offLine float64
	// together says that they share the picture, or face each other from near by, and are not in two places that are intercut.
	together bool
}

func (c *cutSide) look(a, b int) (v pairView) {
	const (
		apart   = 0.04 // of the field of view
		talking = 1000 // centimetres
		facing  = 0.5  // a cosine
	)
	first, second := c.poser.Landmarks(a, c.time), c.poser.Landmarks(b, c.time)
	v.heads = [2]mgl64.Vec3{first.Head, second.Head}
	bearing := func(point mgl64.Vec3) float64 {
		at := c.local(point)
		return mgl64.RadToDeg(math.Atan2(at[1], at[0]))
	}
	angle := math.Remainder(bearing(second.Head)-bearing(first.Head), 360)
	if margin := apart * c.FieldOfView; math.Abs(angle) > margin && math.Abs(angle) < 180-5*margin {
		v.order = int(math.Copysign(1, angle))
	}
	line := second.Head.Sub(first.Head)
	arm := c.Origin.Sub(first.Head.Add(line.Mul(0.5)))
	v.offLine = mgl64.RadToDeg(math.Atan2(math.Abs(line.Cross(arm)[2]), math.Abs(line.Vec2().Dot(arm.Vec2()))))
	way := line.Vec2().Normalize()
	converse := line.Len() < talking && first.Face.Vec2().Dot(way) > facing && second.Face.Vec2().Dot(way) < -facing
	v.together = converse || max(c.outside(first.Head), c.outside(second.Head)) <= 0
	return v
}
