package timeline

import (
	"math"

	"cueline/internal/render/paint"
	"cueline/internal/view"
	"cueline/internal/view/rows"
)

// paneGap is the height of the divider between the dope sheet and the curves.
const paneGap = 5

// SetViews shows the curves, the dope sheet, or the dope sheet over the curves.
func (t *Timeline) SetViews(curves, dopeSheet bool) {
	t.both = curves && dopeSheet
	if !t.both {
		t.DopeSheet = dopeSheet
	}
	t.resize(t.whole)
}

// resize fits the panes to the whole view.
func (t *Timeline) resize(whole paint.Rect) {
	t.whole = whole
	t.editor.Rows.Window = 0
	if t.both {
		t.editor.Rows.Window = t.sheetBottom() - HeaderHeight
	}
	t.enter(t.DopeSheet)
}

// sheetBottom returns where the dope sheet ends while the curves are under it.
func (t *Timeline) sheetBottom() float64 {
	const leastCurves = 60
	room := t.whole.H - HeaderHeight
	count := min(math.Round(t.sheetFraction*room/rows.Height), math.Floor((room-leastCurves)/rows.Height))
	return HeaderHeight + max(count, 1)*rows.Height
}

// enter makes a pane the one that painting, gestures and commands work on.
func (t *Timeline) enter(dopeSheet bool) {
	t.DopeSheet, t.bounds, t.top = dopeSheet, t.whole, HeaderHeight
	switch {
	case t.both && dopeSheet:
		t.bounds.H = t.sheetBottom()
	case t.both:
		t.top = t.sheetBottom() + paneGap
	}
}

// enterAt enters the pane under the pointer. The header belongs to both.
func (t *Timeline) enterAt(p view.Pointer) {
	if t.both && p.Y >= HeaderHeight {
		t.enter(p.Y < t.sheetBottom())
	}
}

// eachPane calls visit within each pane that shows.
func (t *Timeline) eachPane(visit func()) {
	if t.both {
		active := t.DopeSheet
		t.enter(!active)
		visit()
		t.enter(active)
	}
	visit()
}

func (t *Timeline) paneDivider() paint.Rect { return paint.Box(0, t.sheetBottom(), t.whole.W, paneGap) }

// dragPanes moves the divider between the dope sheet and the curves.
func dragPanes(t *Timeline, p *probe) *view.Target {
	if !t.both || p.Button != view.Left || !t.paneDivider().Contains(p.Point) {
		return nil
	}
	move := func(p view.Pointer) {
		t.sheetFraction = min(max((p.Y-HeaderHeight)/(t.whole.H-HeaderHeight), 0), 1)
		t.resize(t.whole)
		t.editor.Host.Redraw()
	}
	return &view.Target{
		Feedback: view.Feedback{Cursor: view.UpDown},
		Press:    func(view.Pointer) *view.Drag { return &view.Drag{Move: move} },
	}
}

func drawPaneDivider(t *Timeline, c *paint.Canvas) {
	if p, box := t.editor.Palette, t.paneDivider(); t.both {
		c.FillRect(box, p.GridStrong)
		c.FillRect(paint.Box(box.Centre().X-12, box.Y+2, 24, 1), p.Text)
	}
}
