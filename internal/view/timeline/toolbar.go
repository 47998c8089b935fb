package timeline

import (
	"cueline/internal/render/paint"
	"cueline/internal/view"
)

// useTool presses a button of the curves' toolbar.
func useTool(t *Timeline, p *probe) *view.Target {
	if p.zone != onCurves || !toolbarArea(t, p.traces).Contains(p.Point) {
		return nil
	}
	feedback := t.toolbar.Hover(p.Pointer)
	return &view.Target{Feedback: feedback, Press: t.toolbar.Press}
}

// toolbarArea returns where the toolbar is, which is no room at the right edge until keys
// are selected. It keeps as many of the first tools as fit beside the legend.
func toolbarArea(t *Timeline, traces []trace) paint.Rect {
	const forTitle = 110
	room := t.bounds.W - legendLeft - forTitle
	if chips := t.chips(); chips != nil {
		room = t.bounds.W - chips[len(chips)-1].box.Right() - forTitle
	}
	t.toolbar.Editor, t.toolbar.Tools = t.editor, t.Tools
	for len(t.toolbar.Tools) > 0 && (len(traces) == 0 || len(t.editor.Session.Selection().Keys) == 0 || t.toolbar.Width() > room) {
		t.toolbar.Tools = t.toolbar.Tools[:len(t.toolbar.Tools)-1]
	}
	return paint.Box(t.bounds.W-t.toolbar.Width()-2, t.curveArea().Y+1, t.toolbar.Width(), legendHeight-2)
}

func drawToolbar(t *Timeline, c *paint.Canvas, traces []trace) {
	area := toolbarArea(t, traces)
	if area.W == 0 {
		return
	}
	if !area.Contains(t.pointer.Point) {
		t.toolbar.Hover(view.Nowhere)
	}
	c.FillRoundRect(area, 5, t.editor.Palette.Panel)
	t.toolbar.Paint(c.Clipped(area))
}
