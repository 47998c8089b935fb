// Package list is a list of any length that costs only what is in view.
package list

import (
	"image"
	"image/color"
	"strings"

	"cueline/internal/render/paint"
	"cueline/internal/view"
	"cueline/internal/view/rows"
	"cueline/internal/view/style"
)

// Item is a row of a List.
type Item struct {
	Text string
	// Detail follows the text of a row with one line, dim.
	Detail string
	// Note is drawn dim at the right. Action is drawn there as a button instead.
	Note, Action string
	// Dot marks the row, unless it is transparent.
	Dot color.NRGBA
	Dim bool
}

// List shows any number of items, and asks only for those in view.
type List struct {
	Editor *view.EditorContext
	// Lines is how many lines of text a row has.
	Lines int
	// Dotted leaves room for a dot in every row. StrongNotes draws notes as strongly as texts.
	Dotted, StrongNotes bool
	Empty               string
	Len                 func() int
	Item                func(i int) Item
	// Pick is called for a click on a row, and Act for one on its button.
	Pick func(i int, double bool)
	Act  func(i int)
	// Current is the row to highlight, or -1.
	Current int

	scroller rows.Scroller
	width    float64
	// undrawn says that a row was selected before the list had a size to scroll it into.
	undrawn bool
	hover   int // the row under the pointer, plus 1
}

const (
	lineHeight  = 15
	actionWidth = 40
)

func (l *List) itemHeight() float64 { return float64(max(l.Lines, 1))*lineHeight + 7 }

// Select highlights row i, or the nearest that exists, and scrolls to it.
func (l *List) Select(i int) {
	l.Current = min(max(i, 0), l.Len()-1)
	l.undrawn = l.width == 0
	l.scroller.Reveal(max(l.Current, 0), l.itemHeight())
}

// WholeWidth returns the width at which no row of plain texts and notes is elided. It asks for every item.
func (l *List) WholeWidth() (width float64) {
	const margins = 8 + 8 + rows.ScrollbarWidth + 2
	c := paint.New(&image.RGBA{}, 1)
	for i := range l.Len() {
		item := l.Item(i)
		text := c.TextWidth(item.Text, style.TextSize)
		if item.Detail != "" {
			text += 10 + c.TextWidth("("+item.Detail+")", style.SmallText)
		}
		width = max(width, text+c.TextWidth(item.Note, style.SmallText)+margins)
	}
	return width
}

// Draw paints the rows in view.
func (l *List) Draw(img *image.RGBA, scale float64) {
	c, p := paint.New(img, scale), l.Editor.Palette
	l.width = c.Bounds().W
	c.FillRect(c.Bounds(), p.Canvas)
	if l.Len() == 0 {
		for n, line := range wrap(c, l.Empty, l.width-20, 4) {
			c.Text(paint.Pt(10, 16+float64(n)*lineHeight), line, style.TextSize, p.Dim)
		}
	}
	if l.undrawn && l.Current >= 0 {
		l.scroller.Each(l.Len(), l.itemHeight(), c.Bounds().H, func(int, float64) {})
		l.Select(l.Current)
	}
	l.scroller.Each(l.Len(), l.itemHeight(), c.Bounds().H, func(i int, top float64) {
		band := paint.Box(0, top, l.width, l.itemHeight())
		if i == l.Current {
			c.FillRect(band, p.Tinted(p.Canvas, 0.22))
		} else if i+1 == l.hover {
			c.FillRect(band, p.Panel)
		}
		l.drawItem(c, l.Item(i), band)
	})
	l.scroller.DrawBar(c, p)
}

func (l *List) drawItem(c *paint.Canvas, item Item, band paint.Rect) {
	p := l.Editor.Palette
	left := 8.0
	right := l.width - rows.ScrollbarWidth - 2
	y := band.Y + 11
	if item.Dot.A != 0 {
		c.Disc(paint.Pt(11, y), 3.5, item.Dot)
	}
	if item.Dot.A != 0 || l.Dotted {
		left = 21
	}
	if item.Action != "" {
		right -= actionWidth
		c.FillRoundRect(paint.Box(right+4, band.Y+3, actionWidth-4, 18), 4, p.Tinted(p.Canvas, 0.35))
		c.Text(paint.Pt(right+2+(actionWidth-c.TextWidth(item.Action, style.SmallText))/2, y+1), item.Action, style.SmallText, p.Text)
	} else if item.Note != "" {
		size, colour := float64(style.SmallText), p.Dim
		if l.StrongNotes {
			size, colour = style.TextSize, p.Text
		}
		right -= c.TextWidth(item.Note, size) + 8
		c.Text(paint.Pt(right+8, y), item.Note, size, colour)
	}
	colour := p.Text
	if item.Dim {
		colour = p.Dim
	}
	for n, line := range wrap(c, item.Text, right-left, max(l.Lines, 1)) {
		c.Text(paint.Pt(left, y+float64(n)*lineHeight), line, style.TextSize, colour)
	}
	if item.Detail != "" {
		x := left + c.TextWidth(item.Text, style.TextSize) + 10
		if room := right - x; room > 20 {
			c.Text(paint.Pt(x, y), c.Elide("("+item.Detail+")", style.SmallText, room), style.SmallText, p.Dim)
		}
	}
	if l.Lines > 1 {
		c.FillRect(paint.Box(0, band.Bottom()-1, l.width, 1), p.Grid)
	}
}

// wrap breaks text at spaces into at most that many lines, and elides the last.
func wrap(c *paint.Canvas, text string, width float64, most int) (lines []string) {
	for len(lines) < most-1 && c.TextWidth(text, style.TextSize) > width {
		fits := strings.TrimSuffix(c.Elide(text, style.TextSize, width), "…")
		cut := strings.LastIndexByte(fits, ' ')
		if cut <= 0 || cut > len(text) {
			break
		}
		lines = append(lines, text[:cut])
		text = strings.TrimSpace(text[cut:])
	}
	return append(lines, c.Elide(text, style.TextSize, width))
}

func (l *List) rowAt(p view.Pointer) (i int, onAction, ok bool) {
	i = int((p.Y + l.scroller.Offset) / l.itemHeight())
	ok = p.Y >= 0 && i < l.Len()
	return i, ok && l.Item(i).Action != "" && p.X > l.width-rows.ScrollbarWidth-actionWidth, ok
}

// Hover highlights a row, and gives the whole text of a long one.
func (l *List) Hover(p view.Pointer) (f view.Feedback) {
	i, onAction, ok := l.rowAt(p)
	l.hover = 0
	if !ok {
		return f
	}
	l.hover, f.Spot.Y = i+1, float64(i+1)
	if onAction {
		f.Cursor = view.Hand
	} else if text := l.Item(i).Text; float64(len(text))*7 > (l.width-actionWidth)*float64(max(l.Lines, 1)) {
		f.Tip = text
	}
	return f
}

// Press picks a row, or works its button.
func (l *List) Press(p view.Pointer) *view.Drag {
	if drag := view.Scrolling(&l.scroller, p, l.width, func() {}); drag != nil {
		return drag
	}
	return &view.Drag{Click: func(view.Pointer) {
		if i, onAction, ok := l.rowAt(p); onAction {
			l.Act(i)
		} else if ok && l.Pick != nil {
			l.Current = i
			l.Pick(i, p.Double)
		}
	}}
}

// Scroll moves the rows.
func (l *List) Scroll(_ view.Pointer, _, dy float64) { l.scroller.By(-2 * dy) }
