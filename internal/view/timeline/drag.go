package timeline

import (
	"math"
	"time"

	"cueline/internal/editor/session"
	"cueline/internal/render/paint"
	"cueline/internal/view"
	"cueline/internal/view/manipulator"
	"cueline/internal/view/style"
	"cueline/internal/view/words"
)

// readout is what a drag shows beside the pointer.
type readout struct {
	text string
	at   paint.Point
}

// editing is EditorContext.Editing that pans at the edge and shows a readout beside the pointer. The pointer that
// step gets is moved by as much as the view has been, so step must keep the axes of the press.
func (t *Timeline) editing(label string, from view.Pointer, step func(p view.Pointer) (session.Edit, string)) *view.Drag {
	var panned paint.Point
	drag := t.editor.Editing(label, func(p view.Pointer) (e session.Edit, status string) {
		at := p.Point
		p.X, p.Y = p.X+panned.X, p.Y+panned.Y
		e, status = step(p)
		t.readout = readout{status, at}
		return e, status
	})
	drag.Tick = func(p view.Pointer, passed time.Duration) bool {
		by := t.panAtEdge(from, p, passed)
		if by == (paint.Point{}) {
			return false
		}
		panned = paint.Pt(panned.X+by.X, panned.Y+by.Y)
		drag.Move(p)
		return true
	}
	drag.Done = func() { t.readout = readout{} }
	return drag
}

// manipulatorTarget is Manipulator.Target for the timeline. A click on the manipulator does what the one that under returns would.
func manipulatorTarget(t *Timeline, g *manipulator.Manipulator, under func() *view.Drag) *view.Target {
	target := g.Target(t.editor)
	target.Press = func(from view.Pointer) *view.Drag {
		drag := t.editing(g.Name, from, func(p view.Pointer) (session.Edit, string) {
			dx, dy := view.Travel(from, p)
			return g.Drag(paint.Pt(g.At.X+dx, g.At.Y+dy), p)
		})
		if g.Faint && under != nil {
			drag.Click = under().Click
		}
		return drag
	}
	return target
}

// panAtEdge moves the view towards a pointer that was dragged to its edge, and returns how far.
func (t *Timeline) panAtEdge(from, p view.Pointer, passed time.Duration) (by paint.Point) {
	const margin, deepest, rate = 12, 80, 14 // rate is in units a second, for each unit past the margin
	area, seconds := t.plotArea(), min(passed.Seconds(), 0.1)
	depth := func(start, at, low, high float64) float64 {
		// A press near the edge pans only once the pointer goes further.
		low, high = min(low, start-view.HitRadius), max(high, start+view.HitRadius)
		return min(max(min(at-low, 0)+max(at-high, 0), -deepest), deepest)
	}
	by.X = depth(from.X, p.X, margin, t.bounds.W-margin) * rate * seconds
	if by.X < 0 {
		by.X = max(by.X, min(t.X(0)-t.bounds.W/4, 0)) // nothing lies before frame 0
	}
	if !t.DopeSheet && area.Contains(from.Point) {
		// Values have no end to stop at, so the pan starts only outside the canvas, and slowly: at most 0.6 of its height a second.
		past := depth(from.Y, p.Y, area.Y, area.Bottom()) / deepest
		by.Y = past * (0.2 + 0.4*math.Abs(past)) * area.H * seconds
	}
	if by != (paint.Point{}) {
		t.pan(-by.X, -by.Y)
	}
	return by
}

func drawReadout(t *Timeline, c *paint.Canvas, r readout) {
	const height, gap = 20, 16
	if r.text == "" {
		return
	}
	p, text := t.editor.Palette, c.Elide(r.text, style.TextSize, t.bounds.W-16)
	box := paint.Box(r.at.X+gap, r.at.Y-gap-height, c.TextWidth(text, style.TextSize)+12, height)
	if box.Right() > t.bounds.W {
		box.X -= box.W + 2*gap
	}
	if box.Y < t.top {
		box.Y += height + 2*gap
	}
	box.X, box.Y = math.Round(max(min(box.X, t.bounds.W-box.W-2), 2)), math.Round(max(min(box.Y, t.bounds.H-height-2), t.top))
	c.FillRoundRect(box, 4, p.Raised)
	c.Text(paint.Pt(box.X+6, box.Centre().Y), text, style.TextSize, p.Text)
}

func signed(change float64) string {
	if change < 0 {
		return words.Short(change, 6)
	}
	return "+" + words.Short(change, 6)
}
