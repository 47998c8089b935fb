package timeline

import (
	"slices"

	"cueline/internal/model/kinds"
	"cueline/internal/pose"
	"cueline/internal/render/paint"
	"cueline/internal/view/rows"
	"cueline/internal/view/style"
)

// rulerIsEditTime reports whether the ruler counts the edit's frames, as it does while the selected track is on the edit.
func rulerIsEditTime(t *Timeline) bool {
	s := t.editor.Session
	return s.Transport().UsesEditTime(s.Track())
}

// Playhead returns the playhead in the frames that the ruler counts.
func (t *Timeline) Playhead() float64 { return t.editor.Time().On(t.editor.Session.Track()) }

// lastFrame returns the end of what the ruler counts.
func lastFrame(t *Timeline) int {
	if rulerIsEditTime(t) {
		return pose.EditLength(t.editor.Session.Document())
	}
	return t.editor.Session.Document().Duration
}

// drawOtherTimeBase veils and names the rows whose keys count other frames than the ruler, since the playhead is elsewhere for them.
// So it does camera cuts, which the shots replace.
func drawOtherTimeBase(t *Timeline, c *paint.Canvas) {
	p, d, ruler := t.editor.Palette, t.editor.Session.Document(), rulerIsEditTime(t)
	if !d.HasEdit() || t.isPlot {
		return
	}
	other, whose := func(i int) bool { return d.Tracks[i].OnEdit != ruler }, "the edit's frames"
	if ruler {
		whose = "the scene's frames"
	}
	for _, l := range t.lanes() {
		switch {
		case len(l.Tracks) == 0:
		case l.Kind != rows.Binding && kinds.Of(d.Tracks[l.Tracks[0]]).Has(kinds.NamesCamera):
			c.FillRect(l.band, paint.Fade(p.Canvas, 0.55))
			drawLaneTag(t, c, l, "The shots choose the camera")
		case !slices.ContainsFunc(l.Tracks, func(i int) bool { return !other(i) }):
			c.FillRect(l.band, paint.Fade(p.Canvas, 0.55))
			if !ruler {
				drawLaneTag(t, c, l, "In "+whose)
			}
		}
	}
	if !t.DopeSheet && slices.ContainsFunc(t.editor.ShownTracks(), other) {
		text := "Some of these tracks are in " + whose
		box, found := tagBox(t, c, text, t.body().Bottom()-12), true
		if len(t.traces()) > 0 {
			box, found = t.room.Nearest(box, t.bounds.W, t.bounds.H)
		}
		if found {
			drawTag(t, c, box, text)
		}
	}
}

// tagBox returns where a tag goes if nothing is in the way: at the right.
func tagBox(t *Timeline, c *paint.Canvas, text string, y float64) paint.Rect {
	width := c.TextWidth(text, style.SmallText) + 10
	return paint.Box(t.bounds.W-width-12, y-7, width, 14)
}

func drawTag(t *Timeline, c *paint.Canvas, box paint.Rect, text string) {
	c.FillRoundRect(box, 3, t.editor.Palette.Raised)
	c.Text(paint.Pt(box.X+5, box.Centre().Y), text, style.SmallText, t.editor.Palette.Text)
}

// drawLaneTag puts a tag in the last gap between a lane's keys that holds it. With none, the veil has to do.
func drawLaneTag(t *Timeline, c *paint.Canvas, l lane, text string) {
	const clearance = keyRadius + 2
	keys, time := t.laneFrames(l), t.time()
	for box := tagBox(t, c, text, l.y()); box.X >= 0; {
		first, end := keysBetween(keys, time.Value(box.X-clearance), time.Value(box.Right()+clearance))
		if first >= end {
			drawTag(t, c, box, text)
			return
		}
		box.X = min(time.At(keys.KeyFrame(first))-clearance-box.W, box.X) - 1
	}
}
