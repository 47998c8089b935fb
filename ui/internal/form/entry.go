package form

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"cueline/ui/internal/look"
	"cueline/ui/internal/shell"
	"cueline/widgets"
)

// Entry is a one-line field that gives the keyboard back: on Enter and Escape
// in the window, and in a dialog by answering or closing it.
type Entry struct {
	widget.Entry
	shell *shell.Shell
	// Escaped is called for Escape, and Stepped for Up and Down. Each may be nil.
	Escaped func()
	Stepped func(by int)
	// AlwaysCommit commits what is typed even if it is what the field showed, since that sets a key.
	AlwaysCommit bool
	// InToolBar passes Enter, Escape, Space and the function keys on to the window.
	InToolBar bool
	// retyped is true when a character was typed since the text was last committed.
	retyped bool
	// commit reports whether the text was accepted; it is nil outside a form.
	commit func() bool
	// typed is true when the text has been edited since the field got the focus.
	typed bool
	// err is why the text was refused, or nil.
	err error
	// unit shows at the right, where the text leaves room.
	unit Unit
	// A form's field gets and sets its value as text. reload shows the value, whatever was typed.
	get     func() string
	set     func(string) error
	reload  func()
	compact func() bool
	// number is nil unless the field holds one.
	number *numberInput
}

// NewEntry returns a field that belongs to no form.
func NewEntry(s *shell.Shell) *Entry {
	en := &Entry{shell: s}
	en.Wrapping = fyne.TextWrap(fyne.TextTruncateClip)
	en.ExtendBaseWidget(en)
	return en
}

// Takes reports whether a shortcut is the field's. One that shows its value has nothing to undo, so the sequence's history gets that.
func (en *Entry) Takes(shortcut fyne.Shortcut) bool {
	switch shortcut.(type) {
	case *fyne.ShortcutUndo:
		return en.commit == nil || en.typed && (en.Text != en.get() || en.shell.Overlay() != nil)
	case *fyne.ShortcutRedo:
		return en.typed || en.commit == nil
	case *fyne.ShortcutCut, *fyne.ShortcutCopy, *fyne.ShortcutPaste, *fyne.ShortcutSelectAll:
		return true
	}
	return false
}

func (en *Entry) focused() bool { return en.shell.Canvas.Focused() == en }

// Err returns why the text was refused, or nil.
func (en *Entry) Err() error { return en.err }

// TypedRune drops the letter of the shortcut that opened the dialog.
func (en *Entry) TypedRune(char rune) {
	if !en.shell.PendingRune {
		en.Entry.TypedRune(char)
		en.typed, en.retyped = true, true
	}
	en.shell.PendingRune = false
}

// TypedShortcut is part of fyne.Shortcutable.
func (en *Entry) TypedShortcut(shortcut fyne.Shortcut) {
	if keys, ok := shortcut.(*desktop.CustomShortcut); ok && en.number.arrow(keys.KeyName, keys.Modifier) {
		return
	}
	before := en.Text
	en.Entry.TypedShortcut(shortcut)
	en.typed = en.typed || en.Text != before
}

// TypedKey is part of fyne.Focusable.
func (en *Entry) TypedKey(event *fyne.KeyEvent) {
	en.shell.PendingRune = false
	switch step := map[fyne.KeyName]int{fyne.KeyUp: -1, fyne.KeyDown: 1}[event.Name]; {
	case step != 0 && en.Stepped != nil:
		en.Stepped(step)
	case en.InToolBar && (event.Name == fyne.KeySpace || len(event.Name) > 1 && event.Name[0] == 'F'):
		passOn(en.shell, event)
	case en.number.arrow(event.Name, widgets.Modifiers()):
	case event.Name == fyne.KeyEscape:
		en.retyped = false
		if en.Escaped != nil {
			en.Escaped()
		}
		en.leave(event)
	case event.Name == fyne.KeyReturn || event.Name == fyne.KeyEnter:
		dialog := en.shell.Overlay()
		if (en.commit == nil || en.commit()) && dialog == en.shell.Overlay() {
			en.leave(event)
		}
	default:
		before := en.Text
		en.Entry.TypedKey(event)
		en.typed = en.typed || en.Text != before // Ctrl and Shift come here too
	}
}

func (en *Entry) leave(event *fyne.KeyEvent) {
	if en.shell.Overlay() != nil || en.InToolBar {
		en.shell.TypedKey(event)
	} else {
		en.shell.Canvas.Unfocus()
	}
}

// MouseDown leaves the selection alone on the click that gives the focus.
func (en *Entry) MouseDown(event *desktop.MouseEvent) {
	en.shell.HideTip()
	scrubs := en.number != nil && en.number.scrubs() && event.Button == desktop.MouseButtonPrimary
	if scrubs {
		en.number.pressed, en.number.drag = new(event.AbsolutePosition), nil
	}
	if scrubs || en.commit != nil && !en.focused() {
		en.shell.Canvas.Focus(en)
	} else {
		en.Entry.MouseDown(event)
	}
}

// FocusGained selects all the text, so that typing replaces a value.
func (en *Entry) FocusGained() {
	en.Entry.FocusGained()
	en.typed = false
	if en.commit != nil {
		en.SelectAll()
	}
}

// SelectAll selects all the text.
func (en *Entry) SelectAll() { en.TypedShortcut(&fyne.ShortcutSelectAll{}) }

// FocusLost commits the text.
func (en *Entry) FocusLost() {
	en.Entry.FocusLost()
	if n := en.number; n != nil {
		n.run, n.clicked = nil, false
	}
	if en.commit != nil {
		en.commit()
	}
}

// dropdown is a Select that keeps only the arrow keys, since it holds the focus after its list closes.
type dropdown struct {
	widget.Select
	shell *shell.Shell
}

func (d *dropdown) CreateRenderer() fyne.WidgetRenderer {
	return look.RasterBackground(d.Select.CreateRenderer())
}

func (d *dropdown) TypedKey(event *fyne.KeyEvent) {
	if event.Name == fyne.KeyUp || event.Name == fyne.KeyDown {
		d.Select.TypedKey(event)
		return
	}
	passOn(d.shell, event)
}

// passOn gives a key that a widget has no use for to the dialog or the window.
func passOn(s *shell.Shell, event *fyne.KeyEvent) {
	if s.Overlay() == nil {
		s.Canvas.Unfocus()
	}
	s.TypedKey(event)
}
