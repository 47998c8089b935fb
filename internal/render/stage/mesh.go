package stage

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"cueline/internal/character"
)

// mesh is a stand-in in the making: convex pieces with flat faces, in a part for each tone.
type mesh struct{ parts []*character.Part }

func (m *mesh) finished() *character.Mesh {
	done := new(character.Mesh)
	for _, part := range m.parts {
		done.Add(part)
	}
	return done
}

// part returns the one whose tone darkens the stand-in's colour so; 1 leaves it as it is.
func (m *mesh) part(tone float64) *character.Part {
	grey := float32(math.Pow(tone, 2.2))
	at := slices.IndexFunc(m.parts, func(p *character.Part) bool { return p.Material.Color[0] == grey })
	if at < 0 {
		at = len(m.parts)
		m.parts = append(m.parts, &character.Part{Material: &character.Material{Color: mgl32.Vec4{grey, grey, grey, 1}}})
	}
	return m.parts[at]
}

// ring is an ellipse around a part's axis.
type ring struct {
	centre vec
	// radii are along the part's two cross axes.
	radii [2]float64
}

// crossAxes are the directions in which a part's rings extend.
type crossAxes [2]vec

var (
	upright = crossAxes{{1, 0, 0}, {0, 1, 0}}
	lying   = crossAxes{{0, 0, 1}, {0, 1, 0}}
)

func round(x, y, z, first, second float64) ring { return ring{vec{x, y, z}, [2]float64{first, second}} }

// loft adds a closed piece that joins the rings. A ring's radii reach its flat sides, so four sides make a box.
func (m *mesh) loft(tone float64, axes crossAxes, sides int, rings ...ring) {
	part := m.part(tone)
	first := len(part.Positions)
	var middle vec
	for _, r := range rings {
		middle = middle.Add(r.centre.Mul(1 / float64(len(rings))))
		for side := range sides {
			sin, cos := math.Sincos((float64(side) + 0.5) * 2 * math.Pi / float64(sides))
			offset := axes[0].Mul(cos * r.radii[0]).Add(axes[1].Mul(sin * r.radii[1]))
			part.Positions = append(part.Positions, narrow(r.centre.Add(offset.Mul(1/math.Cos(math.Pi/float64(sides))))))
		}
	}
	// add winds a triangle to face away from the middle, and drops one with no area.
	add := func(a, b, c int) {
		from := part.Positions[a]
		outward := part.Positions[b].Sub(from).Cross(part.Positions[c].Sub(from)).Dot(from.Sub(narrow(middle)))
		if outward < 0 {
			b, c = c, b
		}
		if outward != 0 {
			part.Triangles = append(part.Triangles, [3]uint32{uint32(a), uint32(b), uint32(c)})
		}
	}
	last := len(part.Positions) - sides
	for side := range sides {
		next := (side + 1) % sides
		for at := first; at < last; at += sides {
			add(at+side, at+next, at+sides+next)
			add(at+side, at+sides+next, at+sides+side)
		}
		add(first, first+side, first+next)
		add(last, last+side, last+next)
	}
}
