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
	tag := func(text string, y float64) {
		width := c.TextWidth(text, style.SmallText)
		c.FillRoundRect(paint.Box(t.bounds.W-width-22, y-7, width+10, 14), 3, p.Raised)
		c.Text(paint.Pt(t.bounds.W-width-17, y), text, style.SmallText, p.Text)
	}
	for _, l := range t.lanes() {
		switch {
		case len(l.Tracks) == 0:
		case l.Kind != rows.Binding && kinds.Of(d.Tracks[l.Tracks[0]]).Has(kinds.NamesCamera):
			c.FillRect(l.band, paint.Fade(p.Canvas, 0.55))
			tag("The shots choose the camera", l.y())
		case !slices.ContainsFunc(l.Tracks, func(i int) bool { return !other(i) }):
			c.FillRect(l.band, paint.Fade(p.Canvas, 0.55))
			if !ruler {
				tag("In "+whose, l.y())
			}
		}
	}
	if !t.DopeSheet && slices.ContainsFunc(t.editor.ShownTracks(), other) {
		tag("Some of these tracks are in "+whose, t.body().Bottom()-12)
	}
}
