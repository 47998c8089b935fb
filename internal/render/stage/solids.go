package stage

import (
	"image"
	"math"

	"cueline/internal/render/paint"
	"cueline/internal/render/raster"
)

// solids is the meshes of a picture, and knows what lies at each point of the canvas once they are drawn.
type solids struct {
	raster.Picture
	lens  *Lens
	scale float64
	// box is the pixels of the lens's window.
	box image.Rectangle
}

func (s *solids) begin(l *Lens, colours *palette, activeLights []raster.Light, scale float64, bounds image.Rectangle) {
	pixel := func(v float64) int { return int(math.Round(v * scale)) }
	w := l.window
	s.lens = l
	s.scale = scale
	s.box = image.Rect(pixel(w.X), pixel(w.Y), pixel(w.Right()), pixel(w.Bottom())).Intersect(bounds)
	centre := s.pixel(w.Centre())
	s.Begin(raster.View{
		ToLens: l.view.Matrix(), Box: s.box, CentreX: centre.X, CentreY: centre.Y, Focal: l.focal * scale, Near: l.near, Far: l.far,
		Shadow: colours.shadow, Outline: colours.selected, OutlineWidth: pixel(1.5), Lights: activeLights,
	})
}

func (s *solids) pixel(at paint.Point) paint.Point {
	return paint.Point{X: at.X*s.scale - float64(s.box.Min.X), Y: at.Y*s.scale - float64(s.box.Min.Y)}
}

// nearest returns the node in front at a point of the canvas and its nearness, or none and 0.
func (s *solids) nearest(at paint.Point) (node int, nearness float64) {
	if p := s.pixel(at); (paint.Rect{W: float64(s.box.Dx()), H: float64(s.box.Dy())}).Contains(p) {
		node, nearness = s.At(int(p.X), int(p.Y))
		if nearness > 0 {
			return node, nearness
		}
	}
	return none, 0
}

// hides reports whether a solid is in front of what shows at that point with that nearness.
func (s *solids) hides(at paint.Point, nearness float64) bool {
	_, front := s.nearest(at)
	return front > s.lens.clearlyNearer(nearness)
}

// nodeAt returns the node drawn at a point of the canvas, or none.
func (s *solids) nodeAt(at paint.Point) int {
	node, _ := s.nearest(at)
	return node
}
