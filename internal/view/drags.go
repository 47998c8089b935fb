package view

import (
	"cmp"

	"cueline/internal/editor/session"
	"cueline/internal/view/rows"
	"cueline/internal/view/words"
)

// Editing returns a drag that previews an edit at each move, and commits it as one step.
func (d *EditorContext) Editing(label string, step func(p Pointer) (e session.Edit, status string)) *Drag {
	var refusal error
	return &Drag{
		Move: func(p Pointer) {
			e, status := step(p)
			refusal = d.Session.Preview(e)
			if conflict := session.Replaceable(refusal); conflict != nil {
				status = words.Collisions(d.Session.Document(), conflict.Collisions)
			} else if refusal != nil {
				status = words.Sentence(refusal.Error())
			}
			d.Host.SetStatus(status)
		},
		Drop: func(Pointer) { d.Host.Report(cmp.Or(d.Session.Commit(label), refusal)) },
	}
}

// Following returns a drag that is told how far the pointer went at each move.
func Following(from Pointer, move func(dx, dy float64)) *Drag {
	return &Drag{Move: func(p Pointer) {
		move(p.X-from.X, p.Y-from.Y)
		from = p
	}}
}

// Requesting returns a drag that makes a request on release, so that a menu does not open under a held button.
func (d *EditorContext) Requesting(r Request) *Drag {
	return &Drag{Click: func(Pointer) { d.Host.Request(r) }}
}

// Scrolling returns the drag of the scrollbar at the right of a panel that wide, or nil if p is not on it.
func Scrolling(s *rows.Scroller, p Pointer, width float64, scrolled func()) *Drag {
	if !s.Overflows() || p.X < width-rows.ScrollbarWidth || p.Button != Left {
		return nil
	}
	jump := func(p Pointer) {
		s.MoveThumb(p.Y)
		scrolled()
	}
	return &Drag{Move: jump, Click: jump}
}
