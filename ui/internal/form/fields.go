package form

import (
	"errors"
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"cueline/internal/editor/session"
	"cueline/persistence"
	"cueline/ui/internal/look"
	"cueline/ui/internal/shell"
)

// Text returns a field of one line.
func (f *Form) Text(get func() string, set func(string) error) *Entry {
	const most = 2000 // Fyne lays out every character, so a huge value shows only its start
	en := NewEntry(f.shell)
	report := f.Reporter()
	var shown, refused string
	mark := func(err error) {
		if en.err != nil || err != nil {
			en.err = err
			en.Refresh()
			report(err)
		}
	}
	show := func(reset bool) {
		// What is being typed stays, though playback changes the value under it.
		busy := f.shell.Canvas.Focused() == en && (en.Text != shown || f.shell.Editor.Session.Playing())
		if now := look.Elided(get(), most); !busy && (now != shown || reset && en.Text != now) {
			shown = now
			mark(nil)
			en.SetText(now)
		}
	}
	en.commit = func() bool {
		always := en.AlwaysCommit && en.retyped
		en.retyped = false
		switch text := en.Text; {
		case text == shown && !always:
			mark(nil)
		case en.err != nil && text == refused:
		case len(text) > persistence.MaxStringBytes || look.Elided(get(), most) != get():
			refused = text
			mark(errors.New("this text is too long to edit here"))
		default:
			refused, shown = text, text // so that a commit that comes while this one runs does nothing
			err := set(text)
			shown = look.Elided(get(), most)
			if err == nil || errors.As(err, new(*session.ReplaceError)) {
				en.SetText(shown)
			}
			mark(err)
		}
		return en.err == nil
	}
	en.get, en.set, en.compact = get, set, func() bool { return f.Compact }
	en.reload = func() {
		if en.commit != nil { // else the subject may be gone
			shown, en.typed = look.Elided(get(), most), false
			mark(nil)
			en.SetText(shown)
		}
	}
	en.Escaped = func() {
		mark(nil)
		en.SetText(shown)
	}
	show(true)
	f.entries, f.refreshers = append(f.entries, en), append(f.refreshers, show)
	return en
}

// Choice offers options by their names; get returns the name to show.
func (f *Form) Choice(options func() []string, get func() string, set func(name string) error) fyne.CanvasObject {
	report := f.Reporter()
	menu := &dropdown{shell: f.shell}
	menu.PlaceHolder = " "
	menu.ExtendBaseWidget(menu)
	show := func(bool) {
		menu.Options = options()
		if menu.Selected != get() {
			menu.Selected = get()
			menu.Refresh()
		}
	}
	menu.OnChanged = func(name string) {
		if !f.KeepsFocus || f.shell.Canvas.Focused() != menu {
			f.shell.Canvas.Unfocus()
		}
		report(set(name))
		show(true)
	}
	show(true)
	f.refreshers = append(f.refreshers, show)
	return menu
}

// Enum is Choice for a list of named values.
func Enum[T comparable](f *Form, values []T, get func() T, set func(T) error) fyne.CanvasObject {
	names := make([]string, len(values))
	for i, value := range values {
		names[i] = fmt.Sprint(value)
	}
	return f.Choice(Fixed(names), func() string { return fmt.Sprint(get()) }, func(name string) error {
		return set(values[slices.Index(names, name)])
	})
}

// Check returns a checkbox.
func (f *Form) Check(label string, get func() bool, set func(bool) error) fyne.CanvasObject {
	report := f.Reporter()
	check := &checkbox{shell: f.shell}
	check.Text = label
	check.Checked = get()
	check.ExtendBaseWidget(check)
	show := func(bool) {
		if check.Checked != get() {
			check.Checked = get()
			check.Refresh()
		}
	}
	check.OnChanged = func(on bool) {
		report(set(on))
		show(true)
		if !f.KeepsFocus {
			f.shell.Post(f.shell.Canvas.Unfocus) // Space is for playing
		}
	}
	f.refreshers = append(f.refreshers, show)
	return check
}

// checkbox leaves Enter and Escape to the dialog.
type checkbox struct {
	widget.Check
	shell *shell.Shell
}

func (t *checkbox) TypedKey(event *fyne.KeyEvent) {
	if event.Name != fyne.KeySpace {
		passOn(t.shell, event)
	}
}

// Button returns a button whose error shows under its row.
func (f *Form) Button(label string, run func() error) fyne.CanvasObject {
	return f.button(widget.NewButton(label, nil), run)
}

// IconButton is Button with a picture in place of words.
func (f *Form) IconButton(icon fyne.Resource, run func() error) fyne.CanvasObject {
	return f.button(&widget.Button{Icon: icon, Importance: widget.LowImportance}, run)
}

func (f *Form) button(button *widget.Button, run func() error) fyne.CanvasObject {
	report := f.Reporter()
	button.OnTapped = func() {
		f.shell.Canvas.Unfocus()
		f.shell.OpenMenusUnder(button)
		report(run())
	}
	return button
}
