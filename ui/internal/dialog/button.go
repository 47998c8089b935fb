package dialog

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"
)

// Button is one that the keyboard can work and leave. Fyne's keeps Enter and Escape once it has the focus, and ignores them.
type Button struct {
	widget.Button
	stack *Stack
}

// Button returns one for a dialog of the stack.
func (s *Stack) Button(label string, run func()) *Button {
	b := &Button{stack: s}
	b.Text, b.OnTapped = label, run
	b.ExtendBaseWidget(b)
	return b
}

// TypedKey is part of fyne.Focusable.
func (b *Button) TypedKey(event *fyne.KeyEvent) {
	switch event.Name {
	case fyne.KeySpace:
		// After the key's character, which must not land in a field that the button gives the focus.
		b.stack.shell.Post(func() { b.Tapped(nil) })
	case fyne.KeyReturn, fyne.KeyEnter:
		b.Tapped(nil)
	case fyne.KeyEscape:
		b.stack.TypedKey(event)
	}
}
