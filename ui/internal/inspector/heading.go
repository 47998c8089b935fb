package inspector

import (
	"image"

	"cueline/internal/render/paint"
	"cueline/internal/view"
	"cueline/internal/view/style"
	"cueline/ui/internal/look"
)

const (
	headingHeight = 48
	headingInset  = 8
	nameSize      = 14
)

// heading names the subject and its kind, under the breadcrumb that leads up from it.
type heading struct {
	editor  *view.EditorContext
	title   title
	palette *style.Palette
	boxes   []paint.Rect
	hover   int // the crumb under the pointer, plus 1
}

// show takes a title, and reports whether the heading must be drawn again.
func (h *heading) show(t title) bool {
	changed := t.String() != h.title.String() || h.palette != h.editor.Palette
	h.title, h.palette = t, h.editor.Palette
	return changed
}

func (h *heading) Draw(img *image.RGBA, scale float64) {
	c, p := paint.New(img, scale), h.editor.Palette
	all := c.Bounds()
	c.FillRect(all, p.Panel)
	c.FillRect(paint.Box(0, all.H-1, all.W, 1), p.GridStrong)
	h.drawCrumbs(c)
	const y = 33
	kindWidth := c.TextWidth(h.title.kind, style.SmallText) + 14
	badge := paint.Box(all.W-headingInset-kindWidth, y-9, kindWidth, 18)
	c.FillRoundRect(badge, 4, p.Tinted(p.Panel, 0.22))
	c.Text(paint.Pt(badge.X+7, y), h.title.kind, style.SmallText, p.Text)
	c.Text(paint.Pt(headingInset, y), c.Elide(look.OneLine(h.title.name), nameSize, badge.X-2*headingInset), nameSize, p.Text)
}

// drawCrumbs gives each name its share of the room that the earlier ones leave.
func (h *heading) drawCrumbs(c *paint.Canvas) {
	const y, gap = 13, 16
	p, x := h.editor.Palette, float64(headingInset)
	h.boxes = h.boxes[:0]
	if len(h.title.above) == 0 {
		c.Text(paint.Pt(x, y), "Nothing is selected", style.SmallText, p.Dim)
	}
	for i, step := range h.title.above {
		room := (c.Bounds().W-x)/float64(len(h.title.above)-i) - gap
		name := c.Elide(look.OneLine(step.name), style.SmallText, room)
		box := paint.Box(x-4, y-9, c.TextWidth(name, style.SmallText)+8, 18)
		if i+1 == h.hover {
			c.FillRoundRect(box, 4, p.Raised)
		}
		c.Text(paint.Pt(x, y), name, style.SmallText, p.Accent)
		drawChevron(c, paint.Pt(box.Right()+4, y), false, p.Dim)
		h.boxes = append(h.boxes, box)
		x += box.W - 8 + gap
	}
}

func (h *heading) crumbAt(p view.Pointer) int {
	for i, box := range h.boxes {
		if box.Contains(p.Point) && i < len(h.title.above) {
			return i
		}
	}
	return -1
}

func (h *heading) Hover(p view.Pointer) view.Feedback {
	h.hover = h.crumbAt(p) + 1
	if h.hover == 0 {
		return view.Feedback{}
	}
	return view.Feedback{Cursor: view.Hand, Spot: h.boxes[h.hover-1].Centre()}
}

func (h *heading) Press(p view.Pointer) *view.Drag {
	i := h.crumbAt(p)
	if i < 0 || p.Button != view.Left {
		return nil
	}
	choose := h.title.above[i].choose
	return &view.Drag{Click: func(view.Pointer) {
		h.hover = 0
		choose()
	}}
}
