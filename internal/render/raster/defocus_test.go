package raster

import (
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// defocused blurs a picture that is given as the grey and the radius of the circle of confusion of each pixel.
func defocused(width, height int, at func(x, y int) (grey uint8, radius float32)) *image.RGBA {
	const far = 1000
	var p Picture
	img := image.NewRGBA(image.Rect(0, 0, width, height))
	p.camera.Box, p.surface.front = img.Rect, make([]front, width*height)
	for i := range p.surface.front {
		grey, radius := at(i%width, i/width)
		img.SetRGBA(i%width, i/width, color.RGBA{grey, grey, grey, 255})
		p.surface.front[i].nearness = 1 - radius/far
	}
	p.Defocus(img, Focus{Distance: 1, FarDiameter: 2 * far})
	return img
}

func TestASpotIsBlurredToAnEvenDisc(t *testing.T) {
	for _, radius := range []float32{34, -34} {
		img := defocused(320, 160, func(x, y int) (uint8, float32) {
			if x >= 152 && x < 168 && y >= 72 && y < 88 {
				return 255, radius
			}
			return 0, radius
		})
		for _, degrees := range []float64{0, 20, 45, 90, 135} {
			sin, cos := math.Sincos(degrees * math.Pi / 180)
			at := func(distance float64) uint8 { return img.RGBAAt(160+int(distance*cos), 80+int(distance*sin)).R }
			const level = 255 * 16 * 16 / (math.Pi * 34 * 34)
			assert.InDelta(t, level, at(15), 3, degrees)
			assert.InDelta(t, level/2, at(34), 3, degrees)
			assert.InDelta(t, 0, at(50), 1, degrees)
		}
	}
}

func TestABlurredSilhouetteLeavesNoLine(t *testing.T) {
	for _, radii := range [][2]float32{{-30, 0}, {-30, 10}, {20, 38}} {
		img := defocused(320, 160, func(x, y int) (uint8, float32) {
			if x+y > 240 {
				return 220, radii[0]
			}
			return 20, radii[1]
		})
		for x := 100; x < 220; x++ {
			step := int(img.RGBAAt(x+1, 80).R) - int(img.RGBAAt(x, 80).R)
			require.True(t, step >= -1 && step <= 7, "a step of %d at %d with radii %v", step, x, radii)
		}
	}
}

func TestAnEvenPictureOfAnySizeStaysEven(t *testing.T) {
	for _, size := range [][2]int{{1, 1}, {3, 9}, {67, 5}, {401, 131}} {
		img := defocused(size[0], size[1], func(x, y int) (uint8, float32) { return 255, float32((x/9*7+y/5*13)%90 - 45) })
		for _, channel := range img.Pix {
			require.InDelta(t, 255, channel, 1, size)
		}
	}
}
