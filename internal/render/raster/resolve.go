package raster

import (
	"image"
	"image/color"
	"math/bits"
)

// colourOf returns red, green and blue as the screen has them, from 0 to 255.
func colourOf(c color.NRGBA) vec { return vec{float32(c.R), float32(c.G), float32(c.B)} }

func level(v float32) uint8 { return uint8(max(0, min(int(v+0.5), 255))) }

// shadeBand turns the band's samples into pixels, and leaves them zero.
func (w *worker) shadeBand(img *image.RGBA, band int) {
	box, width := w.camera.Box, w.surface.size.X
	for row := range min(bandRows, box.Dy()-band*bandRows) {
		y, reach := band*bandRows+row, w.touched
		w.surface.drawn[y] = reach
		pix, samples, steps := img.Pix[img.PixOffset(box.Min.X, box.Min.Y+y):], w.samples[row*width:], w.shadowSteps[row*(width+1):]
		over := noLayers
		steps[width] = 0
		bareFrom := 0
		for x := reach.left; x < reach.right; x++ {
			over, steps[x] = over+steps[x], 0
			s := &samples[x]
			if s[0]|s[1]|s[2]|s[3]|sample(over&^noLayers) == 0 {
				continue
			}
			if bareFrom < x {
				w.lightGround(pix, span{bareFrom, x}, y)
			}
			pixel := pix[4*x:][:3]
			c := w.shadePixel(x, y, s, over.shaded(), vec{float32(pixel[0]), float32(pixel[1]), float32(pixel[2])})
			*s, bareFrom = [samplesPerPixel]sample{}, x+1
			pixel[0], pixel[1], pixel[2] = level(c.x), level(c.y), level(c.z)
		}
		w.lightGround(pix, span{bareFrom, width}, y)
	}
}

// centres gives the middle of each set of a pixel's samples. Unlike the pixel's own middle, it lies
// within the triangle that covers them, so no colour is taken from beyond a triangle's edge.
var centres = func() (all [1 << samplesPerPixel]struct{ x, y float32 }) {
	for set := range all {
		for slot := range samplesPerPixel {
			if set>>slot&1 == 1 {
				all[set].x += sampleX[slot] / float32(bits.OnesCount(uint(set)))
				all[set].y += sampleY(int32(slot)) / float32(bits.OnesCount(uint(set)))
			}
		}
	}
	return all
}()

// shadePixel averages a pixel's samples, shading each triangle among them once.
func (w *worker) shadePixel(x, y int, samples *[samplesPerPixel]sample, shaded uint8, behind vec) (sum vec) {
	nearest, at := max(samples[0], samples[1], samples[2], samples[3]), y*w.surface.size.X+x
	for left := uint8(1<<samplesPerPixel - 1); left != 0; {
		first := samples[bits.TrailingZeros8(left)%samplesPerPixel]
		var set uint8
		for slot := range samplesPerPixel {
			if samples[slot].triangle() == first.triangle() {
				set |= 1 << slot
			}
		}
		left &^= set
		count, dark := bits.OnesCount8(set), bits.OnesCount8(set&shaded)
		px, py := float32(x)+centres[set].x, float32(y)+centres[set].y
		c := behind
		if first != 0 {
			s := w.shader(first.triangle())
			c = s.colour(w.Picture, px, py)
			if dark > 0 && !s.onGround {
				dark = 0
			}
			if nearest.triangle() == first.triangle() {
				w.surface.front[at] = front{nearest.nearness(), int32(s.solid.Owner)}
			}
			if s.solid.Outlined {
				w.surface.mark(x, y, count)
			}
		}
		sum = sum.plus(c.times(float32(count)))
		if dark > 0 {
			sum = sum.plus(colourOf(w.camera.Shadow).minus(c).times(float32(dark) * float32(w.camera.Shadow.A) / 255))
		}
		if first == 0 && len(w.light.pointLights) > 0 {
			sum = sum.plus(w.light.onGround(&w.camera, px, py).times(float32(count)))
		}
	}
	return sum.times(1.0 / samplesPerPixel)
}
