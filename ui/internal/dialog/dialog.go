// Package dialog shows questions, forms and the progress of long work over the window.
package dialog

import (
	"image/color"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"cueline/ui/internal/look"
	"cueline/ui/internal/shell"
)

// Stack is the open dialogs of one window.
type Stack struct {
	// OnPanic is called off Fyne's goroutine when a job panics, before the program ends. It may be nil.
	OnPanic func()

	shell *shell.Shell
	open  []*Dialog
}

// NewStack returns a stack with no dialog.
func NewStack(s *shell.Shell) *Stack { return &Stack{shell: s} }

// TypedKey gives a key to the dialog in front, and reports whether there is one with no menu over it.
func (s *Stack) TypedKey(event *fyne.KeyEvent) bool {
	m := s.Top()
	if m == nil || s.shell.Overlay() != m.overlay {
		return false
	}
	answers := slices.Contains([]fyne.KeyName{fyne.KeyEscape, fyne.KeyReturn, fyne.KeyEnter}, event.Name)
	if !answers && m.refocus() {
		m.field.TypedKey(event)
	} else {
		m.TypedKey(event)
	}
	return true
}

// Busy reports whether the dialog in front shows work in progress.
func (s *Stack) Busy() bool { return s.Top() != nil && s.Top().busy != nil }

// Dialog is a card over the window. Fyne's own dialogs answer neither Enter nor Escape.
type Dialog struct {
	stack   *Stack
	Title   string
	overlay *fyne.Container
	choices []Choice
	// Dismissed runs on Escape.
	Dismissed func()
	// Lasting keeps it open through CloseAll, since it is not about the document.
	Lasting bool
	// busy, if set, runs on Escape instead, and the dialog stays until its work has stopped.
	busy func()
	// field takes what is typed while nothing else has the focus. It may be nil.
	field fyne.Focusable
}

// Choice is a button of a dialog. It closes the dialog, unless it stays, and runs its function, if any.
type Choice struct {
	Label string
	Run   func()
	// Main is the one that Enter takes.
	Main, Stays bool
}

const formWidth = 440

// Top returns the dialog in front, or nil.
func (s *Stack) Top() *Dialog {
	if len(s.open) == 0 {
		return nil
	}
	return s.open[len(s.open)-1]
}

// Show opens a dialog of that width.
func (s *Stack) Show(title string, width float32, body fyne.CanvasObject, choices ...Choice) *Dialog {
	s.shell.Editor.CancelDrag()
	if overlays := s.shell.Canvas.Overlays(); overlays.Top() != nil && (s.Top() == nil || overlays.Top() != s.Top().overlay) {
		overlays.Remove(overlays.Top()) // a menu, whose items the answer may outdate
	}
	s.shell.HideTip()
	m := &Dialog{stack: s, Title: title, choices: choices}
	p := s.shell.Editor.Palette
	buttons := container.NewHBox(layout.NewSpacer())
	for _, c := range choices {
		button := s.Button(c.Label, func() { m.take(c) })
		if c.Main {
			button.Importance = widget.HighImportance
		}
		buttons.Add(look.WithWidth(max(button.MinSize().Width+12, 76), button))
	}
	heading := &widget.Label{Text: title, SizeName: theme.SizeNameSubHeadingText, Truncation: fyne.TextTruncateEllipsis}
	card := container.NewStack(
		&canvas.Rectangle{FillColor: p.Panel, StrokeColor: p.GridStrong, StrokeWidth: 1, CornerRadius: 8},
		container.New(layout.NewCustomPaddedLayout(8, 12, 12, 12),
			container.NewBorder(heading, container.New(layout.NewCustomPaddedLayout(8, 0, 0, 0), buttons), nil, nil, body)))
	m.overlay = container.New(nearTop(width), canvas.NewRectangle(color.NRGBA{A: 70}), card)
	s.open = append(s.open, m)
	s.shell.Canvas.Overlays().Add(m.overlay)
	m.overlay.Resize(s.shell.Canvas.Size())
	m.overlay.Refresh()
	return m
}

// Focus gives a field the keyboard: now, and again if a click beside it has left nothing with the focus.
func (m *Dialog) Focus(field fyne.Focusable) {
	m.field = field
	m.stack.shell.Canvas.Focus(field)
	m.stack.shell.Post(func() { m.refocus() }) // Fyne clears the focus after the click that opened the dialog
}

// refocus reports whether it had to give the field the focus.
func (m *Dialog) refocus() bool {
	sh := m.stack.shell
	lost := m.field != nil && sh.Overlay() == m.overlay && sh.Canvas.Focused() == nil
	if lost {
		sh.Canvas.Focus(m.field)
	}
	return lost
}

// Close closes the dialog, and runs nothing.
func (m *Dialog) Close() {
	s := m.stack
	i := slices.Index(s.open, m)
	if i < 0 {
		return
	}
	// Fyne removes the overlays above one too, so those go back.
	s.open = slices.Delete(s.open, i, i+1)
	s.shell.Canvas.Overlays().Remove(m.overlay)
	for _, above := range s.open[i:] {
		s.shell.Canvas.Overlays().Add(above.overlay)
	}
}

// CloseAll closes every dialog but those of work in progress, and drops any preview.
func (s *Stack) CloseAll() {
	for _, m := range slices.Backward(slices.Clone(s.open)) {
		if m.busy == nil && !m.Lasting {
			m.Close()
		}
	}
	s.shell.Editor.Session.Cancel()
}

func (m *Dialog) take(c Choice) {
	if !c.Stays {
		m.Close()
	}
	if c.Run != nil {
		c.Run()
	}
}

// TypedKey answers Enter and Escape.
func (m *Dialog) TypedKey(event *fyne.KeyEvent) {
	main := slices.IndexFunc(m.choices, func(c Choice) bool { return c.Main })
	switch {
	case event.Name == fyne.KeyEscape && m.busy != nil:
		m.busy()
	case event.Name == fyne.KeyEscape:
		m.take(Choice{Run: m.Dismissed})
	case main >= 0 && (event.Name == fyne.KeyReturn || event.Name == fyne.KeyEnter):
		m.take(m.choices[main])
	}
}

// nearTop lays out a backdrop, and a card that wide above the middle, clear of the curves.
type nearTop float32

func (nearTop) MinSize([]fyne.CanvasObject) fyne.Size { return fyne.Size{} }

func (width nearTop) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	objects[0].Resize(size)
	card := objects[1]
	for range 2 { // wrapped text knows its height only once it has its width
		card.Resize(fyne.NewSize(min(float32(width), size.Width), min(card.MinSize().Height, size.Height)))
	}
	card.Move(fyne.NewPos(float32(int(size.Width-card.Size().Width)/2), float32(int(min(70, (size.Height-card.Size().Height)/2)))))
}

// Choose asks a question. Escape takes none of the choices.
func (s *Stack) Choose(title, text string, choices ...Choice) *Dialog {
	return s.Show(title, formWidth+60, look.Paragraph(look.Elided(text, 1500), widget.MediumImportance), choices...)
}

// Tell shows a message.
func (s *Stack) Tell(title, text string) {
	s.Choose(title, text, Choice{Label: "OK", Main: true})
}

// Press takes the choice with that label, and reports whether there is one.
func (m *Dialog) Press(label string) bool {
	i := slices.IndexFunc(m.choices, func(c Choice) bool { return c.Label == label })
	if i >= 0 {
		m.take(m.choices[i])
	}
	return i >= 0
}
