package tracklist

import (
	"cueline/doc"
	"cueline/internal/render/paint"
	"cueline/internal/view"
	"cueline/internal/view/rows"
	"cueline/internal/view/style"
	"cueline/internal/view/words"
)

// drawClips names a layer, and the clip that it plays at the playhead.
func drawClips(l *View, c *paint.Canvas, r rows.Row, room paint.Rect) {
	const swatchWidth = 13
	s, p, y := l.editor.Session, l.editor.Palette, room.Centre().Y
	c.FillRoundRect(paint.Box(room.X-1, y-3, 10, 6), 2, p.Accent)
	name := c.Elide(rows.LayerName(r.Layer), style.TextSize, room.W-swatchWidth)
	c.Text(paint.Pt(room.X+swatchWidth, y), name, style.TextSize, p.Text)

	playing, frame := doc.Clip{StartFrame: -1}, s.Frame()
	for _, clip := range s.Document().Bindings[r.Binding].Clips {
		if clip.Layer == r.Layer && clip.StartFrame <= frame && frame < clip.EndFrame && clip.StartFrame > playing.StartFrame {
			playing = clip
		}
	}
	value := c.Elide(playing.Animation, style.SmallText, room.W-swatchWidth-c.TextWidth(name, style.TextSize)-8)
	c.Text(paint.Pt(room.Right()-c.TextWidth(value, style.SmallText), y), value, style.SmallText, l.dim(r))
}

func clipsTip(d *doc.Document, r rows.Row) string {
	tip := words.Within(d.Bindings[r.Binding].ID, rows.LayerName(r.Layer))
	if r.Layer == 0 {
		return tip + " · Overlap two to cross-fade; drag one down for a layer of its own"
	}
	return tip + " · These play over the layers before, on the joints of their masks"
}

func (l *View) pressClips(p view.Pointer, found rowPart) *view.Drag {
	l.editor.Rows.Select(found.row, rows.Alone)
	switch _, clip := l.editor.Rows.Clip(); {
	case found.part == partAdd || clip == nil && p.Button == view.Right:
		return l.editor.Requesting(view.AddClip)
	case p.Button == view.Right:
		return l.editor.Requesting(view.ClipMenu)
	}
	return nil
}
