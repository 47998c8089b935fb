package tracklist

import (
	"cmp"

	"cueline/doc"
	"cueline/internal/editor/session"
	"cueline/internal/model/kinds"
	"cueline/internal/render/paint"
	"cueline/internal/view/rows"
	"cueline/internal/view/style"
	"cueline/internal/view/words"
)

func drawBinding(l *View, c *paint.Canvas, r rows.Row, room paint.Rect) {
	p, y := l.editor.Palette, room.Centre().Y
	if r.Binding == session.None {
		c.Text(paint.Pt(room.X, y), "No binding", style.TextSize, p.Error)
		return
	}
	b := &l.editor.Session.Document().Bindings[r.Binding]
	name := c.Elide(words.Binding(l.editor.Scene(), b.ID), style.TextSize, room.W)
	c.Text(paint.Pt(room.X, y), name, style.TextSize, p.Text)
	kind := kindName(b)
	if width := c.TextWidth(kind, style.SmallText); kind != name && c.TextWidth(name, style.TextSize)+12+width <= room.W {
		c.Text(paint.Pt(room.Right()-width, y), kind, style.SmallText, l.dim(r))
	}
}

// kindName says what a binding is, where its name may not.
func kindName(b *doc.Binding) string {
	switch {
	case b.Kind == doc.BindingCamera:
		return "Camera"
	case b.StandIn == doc.StandInLight:
		return "Light"
	default:
		return ""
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
		return kinds.BindingName(b.ID)
	}
	return kinds.BindingName(b.ID) + " · drives " + driven(b)
}
