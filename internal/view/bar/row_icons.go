package bar

import (
	"image/color"

	"cueline/internal/render/paint"
)

// Draw paints the icon about a point.
func (icon Icon) Draw(c *paint.Canvas, middle paint.Point, colour color.NRGBA) {
	icon(pen{c, middle, colour, 1})
}

// thin draws a line one unit wide, which is sharp where it runs along the middle of a unit.
func (p pen) thin(xy ...float64) { p.c.Polyline(p.points(xy), 1, p.colour) }

// The icons of a row's switches. One that is on is solid, and has another shape, so that colour is not the only clue.
var (
	PlusIcon Icon = func(p pen) {
		p.thin(-3.5, 0.5, 4.5, 0.5)
		p.thin(0.5, -3.5, 0.5, 4.5)
	}
	SpeakerIcon Icon = func(p pen) {
		p.thin(-5.5, -1.5, -3, -1.5, 0.5, -4.5, 0.5, 4.5, -3, 1.5, -5.5, 1.5, -5.5, -1.5)
		p.thin(3.2, -2.8, 4.5, -1, 4.5, 1, 3.2, 2.8)
	}
	MutedIcon Icon = func(p pen) {
		p.fill(-7, -2, -4, -2, 0, -5.5, 0, 5.5, -4, 2, -7, 2)
		p.stroke(2.3, -2.3, 6.9, 2.3)
		p.stroke(2.3, 2.3, 6.9, -2.3)
	}
	UnlockedIcon Icon = func(p pen) {
		p.thin(-5.5, -0.5, 1.5, -0.5, 1.5, 4.5, -5.5, 4.5, -5.5, -0.5)
		p.thin(0.5, -0.5, 0.5, -4, 2, -5.5, 4, -5.5, 5.5, -4, 5.5, -2)
	}
	LockedIcon Icon = func(p pen) {
		p.fill(-6, -1, 3, -1, 3, 5, -6, 5)
		p.stroke(-4, -1, -4, -3.8, -2.6, -5.2, -0.4, -5.2, 1, -3.8, 1, -1)
	}
)
