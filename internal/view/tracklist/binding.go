package tracklist

import (
	"cmp"

	"cueline/doc"
	"cueline/internal/editor/session"
	"cueline/internal/render/paint"
	"cueline/internal/view/rows"
	"cueline/internal/view/style"
)

func drawBinding(l *View, c *paint.Canvas, r rows.Row, room paint.Rect) {
	p, y := l.editor.Palette, room.Centre().Y
	if r.Binding == session.None {
		c.Text(paint.Pt(room.X, y), "No binding", style.TextSize, p.Error)
		return
	}
	b := &l.editor.Session.Document().Bindings[r.Binding]
	name := c.Elide(cmp.Or(b.Label(), "(no id)"), style.TextSize, room.W)
	c.Text(paint.Pt(room.X, y), name, style.TextSize, p.Text)
	// A stump of an id would tell nothing, and nor would the same name twice.
	const leastRoom = 56
	if entity, spare := driven(b), room.W-c.TextWidth(name, style.TextSize)-12; entity != name &&
		spare >= min(c.TextWidth(entity, style.SmallText), leastRoom) {
		entity = c.Elide(entity, style.SmallText, spare)
		c.Text(paint.Pt(room.Right()-c.TextWidth(entity, style.SmallText), y), entity, style.SmallText, p.Dim)
	}
}

// driven returns what a binding represents in the game.
func driven(b *doc.Binding) string {
	if b.EntityID != "" && b.ComponentID != "" {
		return b.EntityID + " / " + b.ComponentID
	}
	return cmp.Or(b.EntityID, b.ComponentID, b.ClassPath, b.Path)
}

func bindingSwitches(r rows.Row) []part {
	if r.Binding == session.None {
		return nil
	}
	return []part{partAdd}
}

func bindingTip(d *doc.Document, r rows.Row) string {
	if r.Binding == session.None {
		return "These tracks name a binding that does not exist"
	}
	b := &d.Bindings[r.Binding]
	if driven(b) == "" {
		return b.Label()
	}
	return b.Label() + " · drives " + driven(b)
}
