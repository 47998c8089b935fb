package bar

import (
	"image/color"

	"cueline/internal/render/paint"
)

// Icon draws a symbol about 14 units across; the bundled font has none.
type Icon func(pen)

// pen draws about a middle; a facing of -1 mirrors what it draws.
type pen struct {
	c      *paint.Canvas
	middle paint.Point
	colour color.NRGBA
	facing float64
}

func (p pen) points(xy []float64) (points []paint.Point) {
	for i := 0; i < len(xy); i += 2 {
		points = append(points, paint.Pt(p.middle.X+p.facing*xy[i], p.middle.Y+xy[i+1]))
	}
	return points
}

func (p pen) fill(xy ...float64)   { p.c.FillPolygon(p.points(xy), p.colour) }
func (p pen) stroke(xy ...float64) { p.c.Polyline(p.points(xy), 1.5, p.colour) }

// Mirrored returns the icon facing the other way.
func (icon Icon) Mirrored() Icon {
	return func(p pen) {
		p.facing = -p.facing
		icon(p)
	}
}

// The icons.
var (
	PlayIcon  Icon = func(p pen) { p.fill(-4, -6.5, 7, 0, -4, 6.5) }
	PauseIcon Icon = func(p pen) {
		p.fill(-5, -6, -1.5, -6, -1.5, 6, -5, 6)
		p.fill(5, -6, 1.5, -6, 1.5, 6, 5, 6)
	}
	EndIcon Icon = func(p pen) {
		p.fill(-5, -5, 3, 0, -5, 5)
		p.fill(3.5, -5, 5.5, -5, 5.5, 5, 3.5, 5)
	}
	NextKeyIcon Icon = func(p pen) {
		p.fill(-8, -4, -2, 0, -8, 4)
		p.fill(-1, 0, 3.5, -4.5, 8, 0, 3.5, 4.5)
	}
	NextFrameIcon Icon = func(p pen) { p.stroke(-2, -4.5, 2.5, 0, -2, 4.5) }
	LoopIcon      Icon = func(p pen) {
		p.stroke(-6, 0, -6, -2.5, -4.5, -4, 3, -4)
		p.fill(2.5, -7.5, 7, -4, 2.5, -0.5)
		p.stroke(6, 0, 6, 2.5, 4.5, 4, -3, 4)
		p.fill(-2.5, 7.5, -7, 4, -2.5, 0.5)
	}
	SkipIcon Icon = func(p pen) {
		p.fill(-7, -5, 0, 0, -7, 5)
		p.fill(0, -5, 7, 0, 0, 5)
	}
	ReleaseIcon Icon = func(p pen) {
		p.fill(-7, -5, -5, -5, -5, 5, -7, 5)
		p.fill(-3.5, -5, -1.5, -5, -1.5, 5, -3.5, 5)
		p.fill(0.5, -5, 7.5, 0, 0.5, 5)
	}
	AddKeyIcon Icon = func(p pen) {
		p.fill(-8, 1, -2.5, -4.5, 3, 1, -2.5, 6.5)
		p.stroke(5, -7, 5, -1)
		p.stroke(2, -4, 8, -4)
	}
	FitIcon Icon = func(p pen) {
		for _, x := range [...]float64{-1, 1} {
			p.stroke(6*x, -2, 6*x, -5.5, 2.5*x, -5.5)
			p.stroke(6*x, 2, 6*x, 5.5, 2.5*x, 5.5)
		}
	}
)
