package raster

import (
	"image"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"cueline/internal/dev/testkit"
)

// A run of one pixel is too short for the assembly, so it takes the loop in Go.
func TestTheGroundIsLitAlikeInRunsOfAnyLength(t *testing.T) {
	const width, height = 23, 12
	changed := 0
	testkit.Property(t, func(t *rapid.T) {
		number := func(low, high float64) float64 { return testkit.Number(t, low, high) }
		turn := mgl64.HomogRotate3DX(number(-1, 1)).Mul4(mgl64.HomogRotate3DY(-number(-0.5, 1.5)))
		view := View{ToLens: turn.Mul4(mgl64.Translate3D(0, 0, number(-20, 400)-380)),
			Box: image.Rect(0, 0, width, height), CentreX: width / 2, CentreY: height / 2, Focal: number(5, 40), Near: 1}
		for range rapid.IntRange(1, 4).Draw(t, "lights") {
			view.Lights = append(view.Lights, Light{At: mgl64.Vec3{number(-300, 600), number(-300, 300), number(-50, 300)},
				Colour: mgl64.Vec3{number(0, 1), number(0, 1), number(0, 1)}, Intensity: number(0, 20)})
		}
		var p Picture
		p.Begin(view)
		before := rapid.SliceOfN(rapid.Uint8(), 4*width, 4*width).Draw(t, "pixels")
		for y := range height {
			whole, singly := slices.Clone(before), slices.Clone(before)
			p.lightGround(whole, span{1, width}, y)
			for x := 1; x < width; x++ {
				p.lightGround(singly, span{x, x + 1}, y)
			}
			require.Equal(t, singly, whole)
			if !slices.Equal(before, whole) {
				changed++
			}
		}
	})
	require.Greater(t, changed, 100)
}
