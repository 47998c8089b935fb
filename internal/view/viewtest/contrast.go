package viewtest

import (
	"image"
	"image/color"
	"math"
)

// The least contrasts that WCAG 2 allows.
const (
	ControlContrast = 3
	TextContrast    = 4.5
)

// Contrast returns the WCAG 2 contrast ratio of two opaque colours, from 1 to 21.
func Contrast(a, b color.Color) float64 {
	x, y := luminance(a), luminance(b)
	return (max(x, y) + 0.05) / (min(x, y) + 0.05)
}

func luminance(c color.Color) float64 {
	linear := func(channel uint32) float64 {
		v := float64(channel) / 0xffff
		if v <= 0.04045 {
			return v / 12.92
		}
		return math.Pow((v+0.055)/1.055, 2.4)
	}
	r, g, b, _ := c.RGBA()
	return 0.2126*linear(r) + 0.7152*linear(g) + 0.0722*linear(b)
}

// Contrasting returns the pixels of a box that have at least some contrast with a background.
func Contrasting(img image.Image, box image.Rectangle, background color.Color, least float64) (pixels []image.Point) {
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			if Contrast(img.At(x, y), background) >= least {
				pixels = append(pixels, image.Pt(x, y))
			}
		}
	}
	return pixels
}
