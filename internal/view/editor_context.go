package view

import (
	"image/color"
	"time"

	"cueline/doc"
	"cueline/internal/audio"
	"cueline/internal/editor/session"
	"cueline/internal/render/paint"
	"cueline/internal/view/rows"
	"cueline/internal/view/style"
)

const doubleClick = 400 * time.Millisecond

// EditorContext is what all views of one window share.
type EditorContext struct {
	Session *session.Session
	Host    Host
	Palette *style.Palette
	// Commands names the keys in hints; it may be nil.
	Commands Commands
	// Soundtrack gives the waveforms; it may be nil.
	Soundtrack *audio.Soundtrack
	Rows       *rows.Rows
	// Overlay is drawn with the curves until another file opens; it may be nil.
	Overlay *Overlay
	// GestureEnded is called when a gesture has been released or cancelled.
	GestureEnded func()

	posing    posing
	shown     shownCurves
	drag      *Drag
	view      View
	pressed   Pointer
	last      Pointer
	pressedAt time.Time
	moved     bool
	onDrag    []func(dragging bool)
}

// NewEditorContext returns the editor context of a session, in the dark palette.
func NewEditorContext(s *session.Session, host Host) *EditorContext {
	d := &EditorContext{Session: s, Host: host, Palette: &style.Dark, Rows: rows.New(s), GestureEnded: func() {}}
	s.Hidden = func() [doc.MaxChannels]bool { return d.Rows.Channels.Hidden }
	s.Listen(func(c session.Change) {
		if c&session.Opened != 0 {
			d.Overlay, d.shown = nil, shownCurves{}
		}
		if c&(session.Edited|session.Selected) != 0 {
			d.shown.tracks = nil
		}
	})
	return d
}

// OnDrag has changed called before a gesture's first move, and after the end of one that has moved.
func (d *EditorContext) OnDrag(changed func(dragging bool)) { d.onDrag = append(d.onDrag, changed) }

func (d *EditorContext) notifyDrag(dragging bool) {
	for _, changed := range d.onDrag {
		changed(dragging)
	}
}

func (d *EditorContext) endGesture() {
	if d.moved {
		d.notifyDrag(false)
	}
	d.GestureEnded()
}

// Press starts a gesture on a view. A second button during a drag cancels it.
func (d *EditorContext) Press(v View, p Pointer, now time.Time) {
	if d.CancelDrag() {
		return
	}
	p.Double = v == d.view && !d.pressed.Double && !d.moved && p.Button == d.pressed.Button &&
		now.Sub(d.pressedAt) < doubleClick && paint.Distance(p.Point, d.pressed.Point) < DragThreshold
	d.view, d.pressed, d.pressedAt, d.moved = v, p, now, false
	d.drag = v.Press(p)
}

// Dragging reports whether a gesture is in progress.
func (d *EditorContext) Dragging() bool { return d.drag != nil }

// Move continues the gesture of a view, once the pointer has gone far enough to mean it.
func (d *EditorContext) Move(v View, p Pointer) {
	if d.drag != nil && v == d.view && (d.moved || paint.Distance(p.Point, d.pressed.Point) >= DragThreshold) {
		p.Button = d.pressed.Button
		if !d.moved {
			d.notifyDrag(true)
		}
		d.moved, d.last = true, p
		if d.drag.Move != nil {
			d.drag.Move(p)
		}
	}
}

// Tick lets a gesture go on while the pointer rests, and reports whether its view must be drawn again.
func (d *EditorContext) Tick(passed time.Duration) bool {
	return d.drag != nil && d.moved && d.drag.Tick != nil && d.drag.Tick(d.last, passed)
}

// Release ends the gesture.
func (d *EditorContext) Release(p Pointer) {
	drag := d.drag
	d.drag = nil
	if drag == nil {
		return
	}
	p.Button = d.pressed.Button
	if d.moved && drag.Drop != nil {
		drag.Drop(p)
	} else if !d.moved && drag.Click != nil {
		drag.Click(p)
	}
	if drag.Done != nil {
		drag.Done()
	}
	d.endGesture()
}

// FinishDrag ends the gesture in progress where it is, and keeps what it has done. A press that has not moved is no click.
func (d *EditorContext) FinishDrag() {
	if d.moved {
		d.Release(d.last)
	} else {
		d.CancelDrag()
	}
}

// CancelDrag takes back the gesture in progress, and reports whether there was one.
func (d *EditorContext) CancelDrag() bool {
	drag := d.drag
	d.drag = nil
	if drag == nil {
		return false
	}
	d.Session.Cancel()
	if drag.Done != nil {
		drag.Done()
	}
	d.Host.SetStatus("")
	d.Host.Redraw()
	d.endGesture()
	return true
}

// RowColour returns the background of a row, in the track list and the dope sheet alike.
func (d *EditorContext) RowColour(r rows.Row, plain color.NRGBA) color.NRGBA {
	switch {
	case d.Rows.IsSelected(r):
		return d.Palette.Tinted(plain, 0.26)
	case r.Kind == rows.Binding:
		return paint.Mix(plain, d.Palette.Text, 0.06)
	case d.Rows.IsShown(r):
		return d.Palette.Tinted(plain, 0.11)
	default:
		return plain
	}
}
