// Package tracklist is the panel that lists bindings as a tree, with their tracks and channels.
package tracklist

import (
	"image"
	"image/color"
	"slices"
	"strings"

	"cueline/doc"
	"cueline/internal/editor/session"
	"cueline/internal/render/paint"
	"cueline/internal/view"
	"cueline/internal/view/rows"
	"cueline/internal/view/style"
)

// View shows the rows, with their values at the playhead.
type View struct {
	editor *view.EditorContext
	width  float64
	hover  rowPart
	dropAt int // the row that a dragged row would take the place of, or None
}

// New returns the track list of an editor context.
func New(d *view.EditorContext) *View {
	return &View{editor: d, dropAt: session.None, hover: rowPart{row: session.None}}
}

type rowPart struct {
	row  int
	part part
}

type part uint8

const (
	partName part = iota
	partExpand
	partMute
	partLock
	partAdd
)

const (
	switchWidth = 19
	arrowWidth  = 16
)

// rowKind is what sets one kind of row apart in the list.
type rowKind struct {
	// inset is how far right of its binding's arrow the row starts.
	inset float64
	// draw paints the row between its arrow and its switches.
	draw func(l *View, c *paint.Canvas, r rows.Row, room paint.Rect)
	// switches lists them from the right.
	switches func(r rows.Row) []part
	tip      func(d *doc.Document, r rows.Row) string
}

var rowKinds = [...]rowKind{
	rows.Binding:  {0, drawBinding, bindingSwitches, bindingTip},
	rows.Property: {6, drawProperty, trackSwitches, trackTip},
	rows.Channel:  {20, drawChannel, trackSwitches, trackTip},
	rows.Clips:    {6, drawClips, bindingSwitches, clipsTip},
	rows.Attaches: {6, drawAttaches, noSwitches, attachesTip},
}

// indent returns where a depth starts. The steps of a deep rig are smaller, so that names keep their room.
func (l *View) indent(depth int) float64 {
	most := l.width * 0.25
	return 2 + min(float64(depth)*min(max(most/float64(max(l.editor.Rows.Deepest(), 1)), 4), 12), most)
}

func (l *View) left(r rows.Row) float64 { return l.indent(r.Depth) + rowKinds[r.Kind].inset }

func (l *View) switchX(fromRight int) float64 {
	return l.width - rows.ScrollbarWidth - switchWidth*(float64(fromRight)+0.5)
}

// Height has room for the mark of a drop under the last row, and for saying that there are none.
func (l *View) Height() float64 { return max(float64(len(l.editor.Rows.All())), 2)*rows.Height + 4 }

// Draw paints the rows that show.
func (l *View) Draw(img *image.RGBA, scale float64) {
	c, p := paint.New(img, scale), l.editor.Palette
	l.width = c.Bounds().W
	c.FillRect(c.Bounds(), p.Panel)
	if filter := strings.TrimSpace(l.editor.Rows.Filter()); filter != "" && len(l.editor.Rows.All()) == 0 {
		c.Text(paint.Pt(10, 16), c.Elide("Nothing matches “"+filter+"”.", style.TextSize, l.width-20), style.TextSize, p.Text)
		c.Text(paint.Pt(10, 33), c.Elide("Clear the filter to list every track.", style.TextSize, l.width-20), style.TextSize, p.Dim)
	}
	l.editor.Rows.Visible(c.Bounds().H, func(i int, r rows.Row, top float64) { l.drawRow(c, i, r, paint.Box(0, top, l.width, rows.Height)) })
	l.editor.Rows.DrawBar(c, p)
}

func (l *View) drawRow(c *paint.Canvas, i int, r rows.Row, band paint.Rect) {
	p := l.editor.Palette
	kind := &rowKinds[r.Kind]
	left := l.left(r)
	y := band.Centre().Y
	c.FillRect(band, l.editor.RowColour(r, p.Panel))
	for depth := 0; depth < r.Depth && l.indent(depth) < l.indent(depth+1); depth++ {
		c.FillRect(paint.Box(l.indent(depth)+2, band.Y, 1, band.H), paint.Fade(p.Dim, 0.22))
	}
	if x := left + arrowWidth/2; r.Expandable && r.Expanded {
		c.FillPolygon([]paint.Point{paint.Pt(x-4, y-2), paint.Pt(x+4, y-2), paint.Pt(x, y+3)}, l.switchColour(i, partExpand, false))
	} else if r.Expandable {
		c.FillPolygon([]paint.Point{paint.Pt(x-2, y-4), paint.Pt(x+3, y), paint.Pt(x-2, y+4)}, l.switchColour(i, partExpand, false))
	}
	right := l.switchX(1) - switchWidth/2 - 2
	if r.Kind == rows.Binding {
		right += switchWidth
	}
	kind.draw(l, c, r, paint.Box(left+arrowWidth, band.Y, right-left-arrowWidth, band.H))
	for n, which := range kind.switches(r) {
		l.drawSwitch(c, i, r, which, paint.Pt(l.switchX(n), y))
	}
	if r.Kind == rows.Property && slices.Contains(r.Tracks, l.editor.Session.Selection().Track) {
		c.FillRect(paint.Box(0, band.Y, 2, band.H), p.Accent)
	}
	if i == l.dropAt {
		c.StrokeRect(band, p.Accent)
	}
}

// dim returns the colour of a row's lesser text, which needs more contrast on the selection's tint.
func (l *View) dim(r rows.Row) color.NRGBA {
	p := l.editor.Palette
	if l.editor.Rows.IsSelected(r) {
		return paint.Mix(p.Dim, p.Text, 0.4)
	}
	return p.Dim
}

// Scroll moves the rows.
func (l *View) Scroll(_ view.Pointer, _, dy float64) {
	l.editor.Rows.By(-2 * dy)
	l.editor.Host.Redraw()
}
