package stage

import (
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/doc"
	"cueline/internal/model/vectors"
	"cueline/internal/render/paint"
	"cueline/internal/render/raster"
)

const (
	// maxLights is how many lights shine at once, since each costs time in every pixel.
	maxLights = 8
	// A light's stand-in keeps one size on the canvas, in logical units.
	bulbRadius, rayStart, rayEnd = 6, 9, 13
)

func (s *drawing) light(i int) raster.Light {
	colour := s.scene.poser.Value(i, doc.PathLightColor, s.time).Channels()
	return raster.Light{
		At: s.poses[i].Origin, Colour: vec{mgl64.Clamp(colour[0], 0, 1), mgl64.Clamp(colour[1], 0, 1), mgl64.Clamp(colour[2], 0, 1)},
		Intensity: s.scene.poser.Value(i, doc.PathLightIntensity, s.time).Channels()[0],
	}
}

// activeLights returns the lights of the picture. One that is hidden or off still counts, so that
// the scene goes dark without it; those that shine come first.
func (s *drawing) activeLights() (activeLights []raster.Light) {
	for _, i := range s.scene.lights {
		if l := s.light(i); s.poses[i].Visible && l.Intensity > 0 && vectors.Finite(l.At) && len(activeLights) < maxLights {
			activeLights = append(activeLights, l)
		}
	}
	if len(activeLights) == 0 && len(s.scene.lights) > 0 {
		return []raster.Light{{}}
	}
	return activeLights
}

// bulbColour is the light's own, and dull while it is off.
func (s *drawing) bulbColour(i int) color.NRGBA {
	l := s.light(i)
	c := l.Colour.Mul(255)
	return paint.Mix(s.palette.camera, color.NRGBA{R: uint8(c[0]), G: uint8(c[1]), B: uint8(c[2]), A: 255},
		mgl64.Clamp(0.2+l.Intensity, 0.2, 1))
}

// drawRays rings each bulb with short strokes, which tell it from a ball.
func (s *drawing) drawRays(c *paint.Canvas) {
	for _, i := range s.scene.lights[:min(len(s.scene.lights), crowd)] {
		if s.scene.nodes[i].shape != shapeLight || !s.shows(i) {
			continue
		}
		var rays [8][]vec
		at := s.poses[i].Origin
		for ray := range rays {
			sin, cos := math.Sincos(2 * math.Pi * float64(ray) / float64(len(rays)))
			out := s.lens.eye.Axes.Mul3x1(vec{0, cos, sin}).Mul(s.lens.UnitAt(at))
			rays[ray] = []vec{at.Add(out.Mul(rayStart)), at.Add(out.Mul(rayEnd))}
		}
		s.Wire(c, 1.4, s.colour(i), rays[:]...)
	}
}
