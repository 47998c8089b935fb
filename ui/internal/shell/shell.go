// Package shell is the little that every part of the window needs: the canvas, its goroutine and the editor context.
package shell

import (
	"fyne.io/fyne/v2"

	"cueline/internal/view"
	"cueline/internal/view/bar"
	"cueline/widgets"
)

// Shell belongs to Fyne's goroutine.
type Shell struct {
	Canvas fyne.Canvas
	// Second is the canvas of the stage's own window while that is open, or nil.
	Second fyne.Canvas
	// Post runs a function on Fyne's goroutine, after the event in hand.
	Post   func(func())
	Editor *view.EditorContext
	Input  *widgets.Input
	// TypedKey takes the keys that a field has no use for.
	TypedKey func(*fyne.KeyEvent)
	// PendingRune is true when the letter of a shortcut is still to come, and must not land in the dialog that it opened.
	PendingRune bool

	bars []*widgets.Surface
}

// New returns the shell of a canvas, with no tooltips and no shortcuts yet.
func New(c fyne.Canvas, editor *view.EditorContext, post func(func())) *Shell {
	return &Shell{Canvas: c, Post: post, Editor: editor, Input: &widgets.Input{Editor: editor, Tip: func(string, fyne.Position) {}},
		TypedKey: func(*fyne.KeyEvent) {}}
}

// Report shows an error in the status bar, or offers to replace keys. Nil clears the bar.
func (s *Shell) Report(err error) { s.Editor.Host.Report(err) }

// HideTip hides the tooltip.
func (s *Shell) HideTip() { s.Input.Tip("", s.Input.Pointer) }

// OpenMenusUnder has the next pop-up menu open under a widget. Only surfaces tell where the pointer is.
func (s *Shell) OpenMenusUnder(object fyne.CanvasObject) {
	s.Input.Canvas = s.Canvas
	s.Input.Pointer = fyne.CurrentApp().Driver().AbsolutePositionForObject(object).AddXY(0, object.Size().Height)
}

// Overlay returns the dialog or menu on top, or nil.
func (s *Shell) Overlay() fyne.CanvasObject {
	if top := s.Canvas.Overlays().Top(); top != nil || s.Second == nil {
		return top
	}
	return s.Second.Overlays().Top()
}

// PointedCanvas returns that of the window in which the pointer last was.
func (s *Shell) PointedCanvas() fyne.Canvas {
	if s.Second != nil && s.Input.Canvas == s.Second {
		return s.Second
	}
	return s.Canvas
}

// FitDialogs gives dialogs the height that their text now needs.
func (s *Shell) FitDialogs() {
	for _, overlay := range s.Canvas.Overlays().List() {
		overlay.Refresh()
	}
}

// Surface shows a view at that size or more.
func (s *Shell) Surface(v view.View, width, height float32) (fyne.CanvasObject, *widgets.Surface) {
	return widgets.NewSurface(s.Input, v, fyne.NewSize(width, height))
}

// Bar returns a row of buttons or tabs that lasts as long as the window.
func (s *Shell) Bar(tabs bool, tools ...bar.Tool) fyne.CanvasObject {
	row := &bar.Bar{Editor: s.Editor, Tools: tools, Tabs: tabs}
	object, surface := s.Surface(row, float32(int(row.Width()+1)), bar.Height)
	s.RedrawWithBars(surface)
	return object
}

// RedrawWithBars has RedrawBars paint a surface too.
func (s *Shell) RedrawWithBars(surface *widgets.Surface) { s.bars = append(s.bars, surface) }

// RedrawBars paints every Bar again.
func (s *Shell) RedrawBars() {
	for _, surface := range s.bars {
		surface.Redraw()
	}
}
