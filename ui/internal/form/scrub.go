package form

import (
	"image"
	"math"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"cueline/internal/editor/session"
	"cueline/internal/render/paint"
	"cueline/internal/view"
	"cueline/internal/view/words"
	"cueline/widgets"
)

// scrub is a drag that changes a field's number. It is a gesture of the editor context, so keys end it as they end any other.
// It previews each value on the document from before the drag, and on release sets the last as typing it would.
type scrub struct {
	*numberInput
	change *session.Adjustment
	// before is the field's text at the start, and start its number.
	before string
	start  float64
	// x is where the pointer last was, and wanted the offset that its travel asks for.
	x, wanted float64
	// offset is the one on show. A setter that edits no document has no preview, and holds applied already.
	offset, applied float64
	dropped         bool
}

// scrubThreshold is the sideways travel that tells a drag from a shaky click.
const scrubThreshold = 5

func pointerAt(at fyne.Position) view.Pointer {
	return view.Pointer{Point: paint.Point{X: float64(at.X), Y: float64(at.Y)}}
}

// Cursor is part of desktop.Cursorable.
func (en *Entry) Cursor() desktop.Cursor {
	if n := en.number; n != nil && n.scrubs() {
		return desktop.HResizeCursor
	}
	return en.Entry.Cursor()
}

// dragArea lies over a field while a drag changes its number, since the text inside would take the drag to select.
type dragArea struct{ inputArea }

func (a *dragArea) Dragged(event *fyne.DragEvent) {
	n, en := a.number, a.number.entry
	if n.pressed == nil {
		return
	}
	if n.drag == nil && en.commit != nil && math.Abs(float64(event.AbsolutePosition.X-n.pressed.X)) >= scrubThreshold {
		en.shell.Canvas.Unfocus()
		n.drag = &scrub{numberInput: n, change: en.shell.Editor.Session.Adjust(), before: en.get(), start: n.read(en.get())}
		en.shell.Editor.Press(n.drag, pointerAt(*n.pressed), time.Now())
	}
	if n.drag != nil {
		en.shell.Editor.Move(n.drag, pointerAt(event.AbsolutePosition))
	}
}

func (a *dragArea) DragEnd() { a.number.release() }

// MouseUp is part of desktop.Mouseable.
func (en *Entry) MouseUp(event *desktop.MouseEvent) {
	en.Entry.MouseUp(event)
	if en.number != nil {
		en.number.release()
	}
}

// release ends a drag of the number, or the click that starts typing.
func (n *numberInput) release() {
	if n.drag != nil {
		n.entry.shell.Editor.FinishDrag()
	}
	n.pressed, n.drag, n.clicked = nil, nil, n.entry.focused()
}

func (s *scrub) Draw(*image.RGBA, float64) {}

func (s *scrub) Hover(view.Pointer) view.Feedback { return view.Feedback{} }

func (s *scrub) Press(p view.Pointer) *view.Drag {
	s.x = p.X
	return &view.Drag{Move: s.move, Drop: s.drop, Done: s.done}
}

func (s *scrub) move(p view.Pointer) {
	size, travel := s.at(s.start)
	scale := factor(widgets.Modifiers())
	s.wanted += (p.X - s.x) * scale * size / travel
	s.x = p.X
	grid := s.grid(size, travel, scale)
	want := math.Round(s.wanted/grid) * grid
	if want == s.offset {
		return
	}
	var refusal error
	s.offset, refusal = furthest(s.offset, want, grid, s.preview)
	status := ""
	if refusal != nil {
		status = words.Sentence(refusal.Error())
		_ = s.preview(s.offset) // it was accepted before
	}
	s.entry.reload()
	s.entry.shell.Editor.Host.SetStatus(status)
}

func (s *scrub) preview(offset float64) error {
	previewed, err := s.change.Preview(func() error {
		if offset == 0 && s.applied == 0 {
			return nil
		}
		return s.entry.set(changeText(s.start, offset, s.applied))
	})
	if err == nil && !previewed {
		s.applied = offset
	}
	if !previewed || session.Replaceable(err) == nil {
		return err
	}
	return nil // a key may pass another; the release asks
}

func (s *scrub) drop(view.Pointer) {
	s.dropped = s.offset != 0
	if s.offset != s.applied {
		s.entry.shell.Report(s.change.Apply(func() error { return s.entry.set(changeText(s.start, s.offset, s.applied)) }))
	}
}

func (s *scrub) done() {
	s.change.Withdraw()
	if !s.dropped && s.entry.commit != nil && s.applied != 0 {
		s.entry.shell.Report(s.change.Apply(func() error { return s.entry.set(s.before) }))
	}
	s.entry.reload()
}
