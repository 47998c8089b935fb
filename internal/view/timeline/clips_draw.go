package timeline

import (
	"math"

	"cueline/doc"
	"cueline/internal/model/timing"
	"cueline/internal/render/paint"
	"cueline/internal/view/block"
	"cueline/internal/view/rows"
	"cueline/internal/view/style"
	"cueline/internal/view/words"
)

func drawClips(t *Timeline, c *paint.Canvas, l lane) {
	p, row := t.editor.Palette, clipRow(t, l)
	if !t.DopeSheet {
		c.FillRect(paint.Box(0, l.content.Bottom()-1, l.content.W, 1), p.GridStrong)
	}
	if l.content.Y > l.band.Y {
		title := words.Within(t.editor.Session.Document().Bindings[l.Binding].ID, rows.LayerName(l.Layer))
		c.Text(paint.Pt(5, l.band.Y+8), c.Elide(title, style.SmallText, l.content.W-10), style.SmallText, p.Dim)
	}
	row.Draw(c, t.pointer)
	for _, b := range row.Blocks {
		if b.Covered > 0 {
			drawCrossFade(t, c, row.Box(block.Block{Span: block.Span{Start: b.Start, End: b.Start + b.Covered}}))
		}
	}
}

// drawCrossFade draws the weights of two clips over their overlap.
func drawCrossFade(t *Timeline, c *paint.Canvas, box paint.Rect) {
	p := t.editor.Palette
	c.FillRect(box.Inset(1), paint.Fade(p.Accent, 0.22))
	box = box.Inset(1.5)
	drawRamp(t, c, box, box.X, box.Right())
	drawRamp(t, c, box, box.Right(), box.X)
}

// drawRamp draws a weight that eases from the foot of a box to its top.
func drawRamp(t *Timeline, c *paint.Canvas, box paint.Rect, fromX, toX float64) {
	const steps = 16
	t.points = t.points[:0]
	for n := range steps + 1 {
		x := float64(n) / steps
		t.points = append(t.points, paint.Pt(fromX+(toX-fromX)*x, box.Bottom()-box.H*x*x*(3-2*x)))
	}
	c.Polyline(t.points, 1, paint.Fade(t.editor.Palette.Text, 0.7))
}

// paint marks where cycles meet, where a last pose holds, and the fades of an upper layer.
func (h *draggedClip) paint(c *paint.Canvas, box paint.Rect) {
	const closest = 6 // of two marks
	t, clip, p := h.t, h.clip, h.t.editor.Palette
	time := t.time()
	switch firstEnd, cycle, ok := timing.ClipLoops(clip, t.editor.Session.Document().Rate, h.seconds); {
	case !ok || clip.MatchStride || firstEnd+0.5 > float64(clip.EndFrame):
	case !clip.Loop:
		left := max(time.At(firstEnd), c.Bounds().X)
		c.FillRect(paint.Box(left, box.Y, c.Bounds().Right()-left, box.H), paint.Fade(p.Canvas, 0.55))
	case cycle*time.Scale >= closest:
		frame := firstEnd + cycle*max(math.Floor((t.frames.Min-firstEnd)/cycle), 0)
		for ; frame < min(float64(clip.EndFrame)-0.5, t.frames.Max); frame += cycle {
			x := time.At(frame)
			c.FillRect(paint.Box(x-0.5, box.Y, 1, box.H), paint.Fade(p.Accent, 0.45))
			c.FillPolygon([]paint.Point{paint.Pt(x-3, box.Y+1), paint.Pt(x+3, box.Y+1), paint.Pt(x, box.Y+5)}, p.Accent)
		}
	}
	if width := min(float64(clip.FadeFrames)*time.Scale, box.W/2); clip.Layer > 0 && width > 0 {
		shade := paint.Fade(p.Canvas, 0.7)
		wedge := func(partial *doc.Ramp, x, width float64) {
			if partial == nil { // else a time edit has split the clip at this end, or during its fade
				c.FillPolygon([]paint.Point{paint.Pt(x, box.Y), paint.Pt(x+width, box.Y), paint.Pt(x, box.Bottom())}, shade)
			}
		}
		wedge(clip.FadeIn, box.X, width)
		wedge(clip.FadeOut, box.Right(), -width)
	}
}
