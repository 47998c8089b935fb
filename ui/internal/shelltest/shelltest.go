// Package shelltest lets a part of the window be tested alone.
package shelltest

import (
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/widget"

	"cueline/doc"
	"cueline/internal/editor/session"
	"cueline/internal/view"
	"cueline/ui/internal/shell"
)

// Harness is a shell on Fyne's test driver, with the test's goroutine as the window's.
type Harness struct {
	*shell.Shell
	Window fyne.Window
	// Status is the latest status message or error.
	Status string

	t      testing.TB
	posted chan func()
}

// New returns a harness with a session of d.
func New(t testing.TB, d *doc.Document) *Harness {
	b := &Harness{Window: test.NewTempApp(t).NewWindow(""), t: t, posted: make(chan func(), 1000)}
	b.Window.Resize(fyne.NewSize(800, 600))
	b.Shell = shell.New(b.Window.Canvas(), view.NewEditorContext(session.New(d), host{b}), func(f func()) { b.posted <- f })
	return b
}

// Until runs what is posted until something holds.
func (b *Harness) Until(holds func() bool) {
	b.t.Helper()
	for !holds() {
		select {
		case f := <-b.posted:
			f()
		case <-time.After(time.Minute):
			b.t.Fatal("nothing more happens")
		}
	}
}

// Enter types over a field's text, and presses Enter.
func (b *Harness) Enter(field fyne.Focusable, text string) {
	b.Canvas.Focus(field)
	field.(fyne.Shortcutable).TypedShortcut(&fyne.ShortcutSelectAll{})
	test.Type(field, text)
	field.TypedKey(&fyne.KeyEvent{Name: fyne.KeyReturn})
}

// Texts returns the texts of the labels that show in an object.
func Texts(object fyne.CanvasObject) (texts []string) {
	for _, o := range test.LaidOutObjects(object) {
		if label, ok := o.(*widget.Label); ok && label.Visible() {
			texts = append(texts, label.Text)
		}
	}
	return texts
}

type host struct{ harness *Harness }

func (h host) SetStatus(status string) { h.harness.Status = status }
func (host) Redraw()                   {}
func (host) Request(view.Request)      {}

func (h host) Report(err error) {
	h.SetStatus("")
	if err != nil {
		h.SetStatus(err.Error())
	}
}
