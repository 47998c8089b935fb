package block

import (
	"math"

	"cueline/internal/render/paint"
	"cueline/internal/view"
	"cueline/internal/view/style"
)

const (
	corner = 3
	// labelInset clears the trim area of an end.
	labelInset = 8
)

// Draw paints the blocks, and lights up the part under the pointer.
func (r Row) Draw(c *paint.Canvas, pointer view.Pointer) {
	c = c.Clipped(r.Band)
	hovered, part := r.hit(pointer.Point)
	if r.Editor.Dragging() {
		hovered = -1
	}
	drawn := math.Inf(-1)
	for i, b := range r.Blocks {
		// Of a crowd, one for each pixel is enough.
		if box := r.Box(b); math.Abs(box.Right()-drawn) >= 1 || box.W > labelInset {
			r.drawBody(c, b, i == hovered)
			drawn = box.Right()
		}
	}
	for i, b := range r.Blocks {
		box := r.visibleBox(b)
		r.drawLabel(c, i)
		if b.Selected {
			c.StrokeRect(box, r.Editor.Palette.Selected)
			c.StrokeRect(box.Inset(1), paint.Fade(r.Editor.Palette.Selected, 0.5))
		}
		if i == hovered && part != Body {
			x := box.X + 1
			if part == Tail {
				x = box.Right() - 4
			}
			c.FillRoundRect(paint.Box(x, box.Y+2, 3, box.H-4), 1, r.Editor.Palette.Text)
		}
	}
}

// visibleBox cuts off a block just beyond the band, so that a long one costs no more than a short one.
func (r Row) visibleBox(b Block) paint.Rect {
	box := r.Box(b)
	left, right := max(box.X, r.Band.X-2*corner), min(box.Right(), r.Band.Right()+2*corner)
	return paint.Box(left, box.Y, max(right-left, 0), box.H)
}

func (r Row) drawBody(c *paint.Canvas, b Block, hovered bool) {
	p, box, colour, fraction := r.Editor.Palette, r.visibleBox(b), b.Colour, 0.3
	if b.Problem != "" {
		colour = p.Error
	} else if b.Dimmed {
		colour = paint.Mix(p.Canvas, p.Dim, 0.6)
	}
	if hovered {
		fraction = 0.4
	}
	c.FillRoundRect(box, corner, paint.Mix(p.Canvas, colour, 0.75))
	c.FillRoundRect(box.Inset(1), corner-1, paint.Mix(p.Canvas, colour, fraction))
	if b.Paint != nil {
		b.Paint(c.Clipped(box.Inset(1)), r.Box(b))
	}
}

func (r Row) drawLabel(c *paint.Canvas, i int) {
	b := r.Blocks[i]
	box, text := r.visibleBox(b), b.Label
	left := max(r.Time.At(float64(b.Start+b.Covered)), r.Band.X) + labelInset
	right := box.Right() - b.Reserved
	y := box.Centre().Y
	if i+1 < len(r.Blocks) {
		right = min(right, r.Box(r.Blocks[i+1]).X)
	}
	if b.Problem != "" {
		text += " · " + b.Problem
	}
	if b.LabelOnTop {
		y = box.Y + 8
	}
	if right-left > labelInset {
		c.Text(paint.Pt(left, y), c.Elide(text, style.SmallText, right-left-3), style.SmallText, r.Editor.Palette.Text)
	}
}
