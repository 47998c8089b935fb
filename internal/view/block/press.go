package block

import (
	"cueline/doc"
	"cueline/internal/editor/session"
	"cueline/internal/view"
)

// Extension is a change to a selection of several blocks.
type Extension uint8

// The extensions.
const (
	// Include adds a block, as the active one.
	Include Extension = iota
	// Through is Include that also takes the blocks on the way from the active one, where they have an order.
	Through
	// Exclude takes a block out.
	Exclude
)

func call(f func()) {
	if f != nil {
		f()
	}
}

func (r Row) press(from view.Pointer, b Block, part Part) *view.Drag {
	several := b.Extend != nil
	// Shift and Ctrl mean something to a drag too, so they change the selection only once it is clear that this is a click.
	extending := several && (from.Shift || from.Control) && from.Button == view.Left
	staysAmong := several && b.Selected && (part == Body || from.Button == view.Right)
	take := func() {
		switch {
		case staysAmong:
			b.Extend(Include)
		case extending && from.Shift && part == Body:
			b.Extend(Through)
		default:
			call(b.Select)
		}
	}
	if !extending {
		take()
	}
	if from.Button == view.Right {
		return &view.Drag{Click: func(view.Pointer) { call(b.Menu) }}
	}
	drag := &view.Drag{Done: b.Done, Click: func(view.Pointer) { b.click(from, extending, staysAmong) }}
	var editing *view.Drag
	drag.Move = func(p view.Pointer) {
		if editing == nil {
			if extending {
				take()
			}
			editing = r.editing(from, b, part)
		}
		editing.Move(p)
	}
	drag.Drop = func(p view.Pointer) { editing.Drop(p) }
	return drag
}

func (b Block) click(p view.Pointer, extending, wasAmong bool) {
	switch {
	case extending && b.Selected:
		b.Extend(Exclude)
	case extending && p.Shift:
		b.Extend(Through)
	case extending:
		b.Extend(Include)
	case p.Double:
		call(b.Open)
	default:
		if wasAmong {
			call(b.Select)
		}
		call(b.Click)
	}
}

// editing returns the drag of a part, once the pointer has started to move.
func (r Row) editing(from view.Pointer, b Block, part Part) *view.Drag {
	if b.Grab != nil {
		b.Grab(&b, part)
	}
	verb, edit := "Move", b.Move
	if part != Body && b.Stretch != nil && (from.Shift || b.Trim == nil) {
		verb, edit = "Stretch", b.Stretch
	} else if part != Body {
		verb, edit = "Trim", b.Trim
	}
	if edit == nil {
		return &view.Drag{Move: func(view.Pointer) {}, Drop: func(view.Pointer) {}}
	}
	var snap SnapFunc
	if r.Snap != nil {
		snap = r.Snap(b)
	}
	changeAt := func(p view.Pointer) Change {
		to := b.dragged(part, (p.X-from.X)/r.Time.Scale, snap, p.Control)
		return Change{Part: part, Was: b.Span, To: to, From: from, Pointer: p}
	}
	carried := func(c Change) (drop func() error, status string) {
		if part != Body || b.Carry == nil {
			return nil, ""
		}
		return b.Carry(c)
	}
	drag := r.Editor.Editing(verb+" "+b.Noun, func(p view.Pointer) (session.Edit, string) {
		change := changeAt(p)
		if drop, status := carried(change); drop != nil {
			return session.Plain(func(d *doc.Document) (*doc.Document, error) { return d, nil }), status
		}
		if part == Body && b.Settle != nil && !p.Control {
			by := max(b.Settle(change), min(b.Lead-change.To.Start, 0))
			change.To = Span{change.To.Start + by, change.To.End + by}
		}
		e, note := edit(change)
		return e, change.readout(note)
	})
	commit := drag.Drop
	drag.Drop = func(p view.Pointer) {
		if drop, _ := carried(changeAt(p)); drop != nil {
			r.Editor.Session.Cancel()
			if err := drop(); err != nil { // else its own message stays
				r.Editor.Host.Report(err)
			}
		} else {
			commit(p)
		}
	}
	return drag
}
