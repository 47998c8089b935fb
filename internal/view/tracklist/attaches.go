package tracklist

import (
	"cueline/doc"
	"cueline/internal/render/paint"
	"cueline/internal/view/rows"
	"cueline/internal/view/style"
	"cueline/internal/view/words"
)

func drawAttaches(l *View, c *paint.Canvas, _ rows.Row, room paint.Rect) {
	const swatchWidth = 13
	p, y := l.editor.Palette, room.Centre().Y
	c.FillRoundRect(paint.Box(room.X-1, y-3, 10, 6), 2, p.Others[2])
	c.Text(paint.Pt(room.X+swatchWidth, y), c.Elide(rows.AttachesName, style.TextSize, room.W-swatchWidth), style.TextSize, p.Text)
}

func noSwitches(rows.Row) []part { return nil }

func attachesTip(d *doc.Document, r rows.Row) string {
	return words.Within(d.Bindings[r.Binding].ID, rows.AttachesName) + " · Drag a block to change the frame on which its holder takes over"
}
