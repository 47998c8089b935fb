package rigs

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/doc"
	"cueline/internal/model/euler"
	"cueline/internal/model/timemap"
	"cueline/internal/model/vectors"
)

// Squash is the kind of rig that flattens or stretches its binding.
const Squash doc.RigKind = "Squash"

// SquashAmount is the fraction of its height that the binding loses. A negative one stretches it.
var SquashAmount = &Number{Member: "amount", Label: "Amount", Min: -4, Max: 0.9}

var squash = declare(Kind{
	Name: Squash, Label: "Squash", Hint: "The Amount track flattens it, and below 0 stretches it.",
	Numbers: []*Number{SquashAmount},
	Stage:   PlaceStage, Place: solveSquash, Effect: Deforms, Settles: true,
	Mirror: Symmetric,
	Gizmo:  NoGizmo,
	Start:  startSquash,
})

// solveSquash keeps the volume, and the height of the lowest point. A game's transform has no shear, so a tilted
// binding takes the part of the vertical strain that lies along its own axes.
func solveSquash(c PlaceContext) PlaceSolver {
	measures := c.Measures()
	return func(b *Body, weight float64, t timemap.Time) {
		amount := weight * c.Number(SquashAmount, t)
		if amount == 0 {
			return
		}
		up, scale := euler.Axes(b.Rotation).Row(2), vectors.FromDoc(b.Scale)
		var heights, squashedHeights mgl64.Vec3
		for axis, part := range up {
			heights[axis] = part * scale[axis]
			strain := math.Log(1-amount) * (3*part*part - 1) / 2 // the three sum to 0
			b.Strain[axis] += strain
			scale[axis] *= math.Exp(strain)
			squashedHeights[axis] = part * scale[axis]
		}
		b.Scale = vectors.ToDoc(scale)
		b.Location.Z += measures.Lowest(heights) - measures.Lowest(squashedHeights)
	}
}

// startSquash lands on this frame, and springs back.
func startSquash(s Setup, _ *doc.Rig) Initial {
	half := s.frames(0.1)
	return Initial{Number: SquashAmount, Keys: []Key{{s.Frame, 0}, {s.Frame + half, 0.3}, {s.Frame + 2*half, 0}}, Smooth: true}
}
