package bar

import (
	"slices"

	"cueline/doc"
	"cueline/internal/render/paint"
)

// Thumbnail returns the icon of a curve that goes through those values, at even steps.
func Thumbnail(values []float64) Icon {
	low, high := slices.Min(values), slices.Max(values)
	var xy []float64
	for i, value := range values {
		xy = append(xy, 14*float64(i)/float64(len(values)-1)-7, 7-14*(value-low)/(high-low))
	}
	return func(p pen) { p.stroke(xy...) }
}

// tangentIcons holds, for each mode, the ends of two handles and the key between them.
var tangentIcons = [...][6]float64{
	doc.TangentAuto:    {-7, 1, 0, -2, 7, -5},
	doc.TangentClamped: {-7, -4, 0, -4, 7, -4},
	doc.TangentFlat:    {-7, 0, 0, 0, 7, 0},
	doc.TangentLinear:  {-7, 5, 0, -4, 7, 5},
	doc.TangentAligned: {-6, 5, 0, 0, 6, -5},
	doc.TangentBroken:  {-6, -5, 0, 4, 7, -1},
}

// TangentIcon returns a key with the handles of a mode, shaped as on the canvas.
func TangentIcon(mode doc.TangentMode) Icon {
	return func(p pen) {
		shape := tangentIcons[mode]
		points := p.points(shape[:])
		p.c.Polyline(points, 1.1, p.colour)
		p.c.Diamond(points[1], 3.2, p.colour)
		switch faint := paint.Fade(p.colour, 0.55); mode {
		case doc.TangentAuto:
			p.c.Polyline(p.points([]float64{-8, 7, -5, 1.5, 0, -2, 4, -2.5, 8, 1}), 1.1, faint)
		case doc.TangentClamped:
			p.c.Polyline(p.points([]float64{-8, 7, -6, 1, -3, -3, 0, -4, 3, -3, 6, 1, 8, 7}), 1.1, faint)
		default:
		}
		for _, at := range [...]int{0, 4} {
			switch x, y := shape[at], shape[at+1]; mode {
			case doc.TangentAligned:
				p.fill(x-2, y-2, x+2, y-2, x+2, y+2, x-2, y+2)
			case doc.TangentBroken:
				p.fill(x, y-3, x+2.8, y+2, x-2.8, y+2)
			default:
				p.c.Disc(points[at/2], 1.7, p.colour)
			}
		}
	}
}
