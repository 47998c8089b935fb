// Package bar is a row of buttons or tabs, with their icons.
package bar

import (
	"image"
	"math"

	"cueline/internal/editor/keymap"
	"cueline/internal/render/paint"
	"cueline/internal/view"
	"cueline/internal/view/style"
)

// Height is the height of a Bar.
const Height = 28

const arrowWidth = 14

// Tool is a button of a Bar, with a label or an icon. The zero Tool is a gap.
type Tool struct {
	Label func() string
	Icon  func() Icon
	Tip   string
	// Command, if set, is the one whose shortcut follows the tip.
	Command keymap.ID
	// Narrow packs an icon tightly, for a long row.
	Narrow bool
	// Dropdown gives a label a face and an arrow.
	Dropdown bool
	// On lights the button; nil is never.
	On func() bool
	// Disabled greys the button; nil is never. A click still runs it, so that it can say why.
	Disabled func() bool
	Run      func()
}

// Bar is a row of buttons or tabs. As one picture it costs a software OpenGL far less than a widget for each.
type Bar struct {
	Editor *view.EditorContext
	Tools  []Tool
	// Tabs spreads the buttons over the whole width, and underlines the lit one.
	Tabs bool

	boxes []paint.Rect
	hover int // the button under the pointer, plus 1
}

var measuring = paint.New(image.NewRGBA(image.Rect(0, 0, 1, 1)), 1)

func (t Tool) width() float64 {
	switch {
	case t.Dropdown:
		return measuring.TextWidth(t.Label(), style.TextSize) + 14 + arrowWidth
	case t.Label != nil:
		return measuring.TextWidth(t.Label(), style.TextSize) + 14
	case t.Icon != nil && t.Narrow:
		return 22
	case t.Icon != nil:
		return 27
	default:
		return 8
	}
}

// Width returns the room that the buttons need.
func (b *Bar) Width() (width float64) {
	for _, tool := range b.Tools {
		width += tool.width()
	}
	return width
}

// Draw paints the buttons.
func (b *Bar) Draw(img *image.RGBA, scale float64) {
	c := paint.New(img, scale)
	c.FillRect(c.Bounds(), b.Editor.Palette.Panel)
	b.Paint(c)
}

// Paint draws the buttons, with no background, over all of a canvas that may be part of another view.
func (b *Bar) Paint(c *paint.Canvas) {
	p, x, spare := b.Editor.Palette, c.Bounds().X, 0.0
	if b.Tabs {
		spare = (c.Bounds().W - b.Width()) / float64(len(b.Tools))
		c.FillRect(paint.Box(0, c.Bounds().H-1, c.Bounds().W, 1), p.GridStrong)
	}
	b.boxes = b.boxes[:0]
	for i, tool := range b.Tools {
		box := paint.Box(x, c.Bounds().Y, tool.width()+spare, c.Bounds().H)
		b.boxes = append(b.boxes, box)
		x = box.Right()
		on := tool.On != nil && tool.On()
		colour := p.Text
		face := paint.Box(math.Round(box.X)+1, math.Round(box.Centre().Y)-11, math.Round(box.W)-2, 22)
		if i+1 == b.hover && tool.Run != nil || tool.Dropdown {
			c.FillRoundRect(face, 4, p.Raised)
		}
		switch {
		case on && b.Tabs:
			c.FillRect(paint.Box(box.X+2, box.H-2, box.W-4, 2), p.Accent)
		case on:
			c.FillRoundRect(face, 4, p.Accent)
			c.FillRoundRect(face.Inset(1), 3, p.Tinted(p.Panel, 0.28))
		case b.Tabs:
			colour = p.Dim
		}
		if tool.Disabled != nil && tool.Disabled() {
			colour = p.Dim
		}
		if tool.Dropdown {
			box.W -= arrowWidth
			x, y := box.Right(), box.Centre().Y
			c.FillPolygon([]paint.Point{paint.Pt(x-1, y-2), paint.Pt(x+7, y-2), paint.Pt(x+3, y+3)}, colour)
		}
		if tool.Label != nil {
			c.Text(paint.Pt(box.Centre().X-c.TextWidth(tool.Label(), style.TextSize)/2, box.Centre().Y), tool.Label(), style.TextSize, colour)
		} else if tool.Icon != nil {
			tool.Icon().Draw(c, box.Centre(), colour)
		}
	}
}

func (b *Bar) toolAt(p view.Pointer) int {
	for i, box := range b.boxes {
		if box.Contains(p.Point) && b.Tools[i].Run != nil {
			return i
		}
	}
	return -1
}

// Hover highlights and explains a button.
func (b *Bar) Hover(p view.Pointer) view.Feedback {
	b.hover = b.toolAt(p) + 1
	if b.hover == 0 {
		return view.Feedback{}
	}
	tool := b.Tools[b.hover-1]
	return view.Feedback{Tip: b.Editor.WithKey(tool.Tip, tool.Command), Spot: b.boxes[b.hover-1].Centre()}
}

// Press runs a button when the pointer is released on it.
func (b *Bar) Press(from view.Pointer) *view.Drag {
	run := func(p view.Pointer) {
		if i := b.toolAt(p); i >= 0 && i == b.toolAt(from) && from.Button == view.Left {
			b.Tools[i].Run()
		}
	}
	return &view.Drag{Click: run, Drop: run}
}
