// Package checklist is a list of tick boxes in which one gesture ticks many.
package checklist

import (
	"image"
	"maps"
	"math"

	"cueline/internal/render/paint"
	"cueline/internal/view"
	"cueline/internal/view/rows"
	"cueline/internal/view/style"
)

// RowHeight is the height of a row.
const RowHeight = 21

const onlyWidth = 46

// List shows a tick box for each name. A click flips one, a drag or Shift+click a range, and Ctrl+click or a row's Only button
// leaves that one alone ticked. Each is one call of Set.
type List struct {
	Editor *view.EditorContext
	// Names holds all the rows, and Matches the positions of those that show.
	Names   []string
	Matches []int
	// Unticked returns the names that have no tick, and Set is given them after a change.
	Unticked func() map[string]bool
	Set      func(unticked map[string]bool)

	scroller rows.Scroller
	width    float64
	hover    int // the row under the pointer, plus 1
	// anchor is the name that was clicked last, from which Shift+click reaches.
	anchor string
	// pending is what a drag in progress would set.
	pending map[string]bool
}

// Filter shows the names at those positions, from the top.
func (l *List) Filter(matches []int) { l.Matches, l.scroller.Offset = matches, 0 }

func (l *List) name(row int) string { return l.Names[l.Matches[row]] }

// with returns the unticked names once the rows from one to another, in either order, are ticked or not.
func (l *List) with(from, to int, ticked bool) map[string]bool {
	unticked := maps.Collect(maps.All(l.Unticked()))
	for row := max(min(from, to), 0); row <= min(max(from, to), len(l.Matches)-1); row++ {
		if ticked {
			delete(unticked, l.name(row))
		} else {
			unticked[l.name(row)] = true
		}
	}
	return unticked
}

// TickMatches ticks or unticks the rows that show, and leaves the others.
func (l *List) TickMatches(ticked bool) { l.Set(l.with(0, len(l.Matches), ticked)) }

// only ticks one row, and unticks the others that show.
func (l *List) only(row int) {
	unticked := l.with(0, len(l.Matches), false)
	delete(unticked, l.name(row))
	l.Set(unticked)
}

// Draw paints the rows in view.
func (l *List) Draw(img *image.RGBA, scale float64) {
	c, p, unticked := paint.New(img, scale), l.Editor.Palette, l.pending
	if unticked == nil {
		unticked = l.Unticked()
	}
	l.width = c.Bounds().W
	c.FillRect(c.Bounds(), p.Canvas)
	if len(l.Matches) == 0 {
		c.Text(paint.Pt(8, RowHeight/2), "Nothing has those words.", style.TextSize, p.Dim)
	}
	l.scroller.Each(len(l.Matches), RowHeight, c.Bounds().H, func(row int, top float64) {
		y, right, colour := top+RowHeight/2, l.width-rows.ScrollbarWidth, p.Text
		if row+1 == l.hover && l.pending == nil {
			c.FillRect(paint.Box(0, top, l.width, RowHeight), p.Panel)
			right -= onlyWidth
			c.FillRoundRect(paint.Box(right+4, top+2, onlyWidth-4, RowHeight-4), 4, p.Tinted(p.Canvas, 0.35))
			c.Text(paint.Pt(right+2+(onlyWidth-c.TextWidth("Only", style.SmallText))/2, y), "Only", style.SmallText, p.Text)
		}
		if box := paint.Box(8, y-6, 12, 12); unticked[l.name(row)] {
			colour = p.Dim
			c.StrokeRect(box, p.Dim)
		} else {
			c.FillRoundRect(box, 2, p.Accent)
			c.Line(paint.Pt(10.5, y), paint.Pt(13, y+2.5), 1.6, p.Canvas)
			c.Line(paint.Pt(13, y+2.5), paint.Pt(17.5, y-3), 1.6, p.Canvas)
		}
		c.Text(paint.Pt(28, y), c.Elide(l.name(row), style.TextSize, right-28), style.TextSize, colour)
	})
	l.scroller.DrawBar(c, p)
}

func (l *List) rowAt(p view.Pointer) (row int, found bool) {
	row = int(math.Floor((p.Y + l.scroller.Offset) / RowHeight))
	return row, p != view.Nowhere && row >= 0 && row < len(l.Matches)
}

func (l *List) onOnly(p view.Pointer) bool { return p.X > l.width-rows.ScrollbarWidth-onlyWidth }

// Hover highlights a row, and offers its Only button.
func (l *List) Hover(p view.Pointer) view.Feedback {
	row, found := l.rowAt(p)
	if l.hover = 0; !found {
		return view.Feedback{}
	}
	l.hover = row + 1
	f := view.Feedback{Cursor: view.Hand, Spot: paint.Pt(0, float64(l.hover))}
	if l.onOnly(p) {
		f.Tip = "Tick this, and untick the others in the list (Ctrl+click)"
	}
	return f
}

// Press starts ticking or unticking rows: all that the gesture reaches become as the first does.
func (l *List) Press(p view.Pointer) *view.Drag {
	if drag := view.Scrolling(&l.scroller, p, l.width, func() {}); drag != nil {
		return drag
	}
	first, found := l.rowAt(p)
	if !found || p.Button != view.Left {
		return nil
	}
	if p.Control || l.onOnly(p) {
		return &view.Drag{Click: func(view.Pointer) { l.only(first) }}
	}
	ticked := l.Unticked()[l.name(first)]
	for row := range l.Matches {
		if p.Shift && l.name(row) == l.anchor {
			first, ticked = row, !l.Unticked()[l.anchor]
		}
	}
	l.anchor = l.name(first)
	reach := func(to view.Pointer) {
		last, _ := l.rowAt(to)
		l.pending = l.with(first, last, ticked)
		l.scroller.Reveal(min(max(last, 0), len(l.Matches)-1), RowHeight)
	}
	end := func(to view.Pointer) {
		reach(to)
		l.Set(l.pending)
	}
	return &view.Drag{Move: reach, Drop: end, Click: end, Done: func() { l.pending = nil }}
}

// Scroll moves the rows.
func (l *List) Scroll(_ view.Pointer, _, dy float64) { l.scroller.By(-2 * dy) }
