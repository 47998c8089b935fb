// Package picker is a colour picker: a swatch, a field of saturation and brightness, and a bar of hues.
package picker

import (
	"image"
	"image/color"
	"math"

	"github.com/lucasb-eyer/go-colorful"

	"cueline/internal/render/paint"
	"cueline/internal/view"
)

// Picker sets its colour when a drag ends, so that a drag is one edit.
type Picker struct {
	Editor *view.EditorContext
	Get    func() colorful.Color
	Set    func(colorful.Color)

	// hue outlasts a grey, which has none.
	hue, saturation, value float64
	dragging               bool
	field, hues            paint.Rect
}

func (p *Picker) colour() colorful.Color { return colorful.Hsv(p.hue, p.saturation, p.value) }

func toNRGBA(c colorful.Color) color.NRGBA {
	r, g, b := c.Clamped().RGB255()
	return color.NRGBA{R: r, G: g, B: b, A: 0xff}
}

// Draw is part of view.View.
func (p *Picker) Draw(img *image.RGBA, scale float64) {
	const swatch, bar, gap = 28, 14, 4
	c := paint.New(img, scale)
	all := c.Bounds()
	if hue, saturation, value := p.Get().Hsv(); !p.dragging {
		p.saturation, p.value = saturation, value
		if saturation > 0 {
			p.hue = hue
		}
	}
	p.field, p.hues = paint.Box(swatch+gap, 0, all.W-swatch-bar-2*gap, all.H), paint.Box(all.W-bar, 0, bar, all.H)
	c.FillRect(all, p.Editor.Palette.Panel)
	c.FillRect(paint.Box(0, 0, swatch, all.H), toNRGBA(p.colour()))
	for y := 0.0; y < all.H; y++ {
		c.FillRect(paint.Box(p.hues.X, y, bar, 1), toNRGBA(colorful.Hsv(360*y/all.H, 1, 1)))
		for x := 0.0; x < p.field.W; x += 2 {
			c.FillRect(paint.Box(p.field.X+x, y, min(2, p.field.W-x), 1), toNRGBA(colorful.Hsv(p.hue, x/p.field.W, 1-y/all.H)))
		}
	}
	for _, box := range []paint.Rect{paint.Box(0, 0, swatch, all.H), p.field, p.hues} {
		c.StrokeRect(box, p.Editor.Palette.GridStrong)
	}
	mark := func(at paint.Point, within color.NRGBA) {
		c.Disc(at, 5, color.NRGBA{A: 0xff})
		c.Disc(at, 4, color.NRGBA{R: 0xff, G: 0xff, B: 0xff, A: 0xff})
		c.Disc(at, 2.5, within)
	}
	mark(paint.Pt(p.field.X+p.saturation*p.field.W, (1-p.value)*all.H), toNRGBA(p.colour()))
	mark(paint.Pt(p.hues.X+bar/2, p.hue/360*all.H), toNRGBA(colorful.Hsv(p.hue, 1, 1)))
}

// Hover is part of view.View.
func (p *Picker) Hover(at view.Pointer) view.Feedback {
	if at.X < p.field.X {
		return view.Feedback{}
	}
	return view.Feedback{Cursor: view.Hand}
}

// Press is part of view.View.
func (p *Picker) Press(from view.Pointer) *view.Drag {
	if from.Button != view.Left || from.X < p.field.X {
		return nil
	}
	fraction := func(part, whole float64) float64 { return min(max(part/whole, 0), 1) }
	move := func(to view.Pointer) {
		if from.X < p.hues.X {
			p.saturation, p.value = fraction(to.X-p.field.X, p.field.W), 1-fraction(to.Y, p.field.H)
			return
		}
		p.hue = 359.9 * fraction(to.Y, p.hues.H)
		if p.saturation == 0 || p.value == 0 { // or the hue would not show
			p.saturation, p.value = 1, 1
		}
	}
	end := func(to view.Pointer) {
		move(to)
		c, round := p.colour(), func(v float64) float64 { return math.Round(v*1000) / 1000 }
		p.Set(colorful.Color{R: round(c.R), G: round(c.G), B: round(c.B)})
	}
	p.dragging = true
	move(from)
	return &view.Drag{Move: move, Drop: end, Click: end, Done: func() { p.dragging = false }}
}
