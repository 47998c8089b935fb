package ui

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"cueline/doc"
)

// entry is a one-line field that gives the keyboard back: on Enter and Escape
// in the window, and in a dialog by answering or closing it.
type entry struct {
	widget.Entry
	editor *editor
	// Each may be nil. commit reports whether the text was taken.
	commit  func() bool
	escaped func()
	stepped func(by int)
	// typed says that the text has been worked on since the field got the focus.
	typed bool
	// fault is why the text was refused, or nil.
	fault error
}

func (e *editor) newEntry() *entry {
	en := &entry{editor: e}
	en.Wrapping = fyne.TextWrap(fyne.TextTruncateClip)
	en.ExtendBaseWidget(en)
	return en
}

func (en *entry) CreateRenderer() fyne.WidgetRenderer {
	return &markedRenderer{en.Entry.CreateRenderer(), en, canvas.Rectangle{StrokeWidth: 2, CornerRadius: 4}}
}

// markedRenderer outlines a refused entry; Fyne marks none while it has the focus.
type markedRenderer struct {
	fyne.WidgetRenderer
	entry   *entry
	outline canvas.Rectangle
}

func (r *markedRenderer) Objects() []fyne.CanvasObject {
	if r.entry.fault == nil {
		return r.WidgetRenderer.Objects()
	}
	r.outline.StrokeColor = r.entry.editor.desk.Palette.Error
	r.outline.Resize(r.entry.Size())
	return append(slices.Clip(r.WidgetRenderer.Objects()), &r.outline)
}

// takes reports whether a shortcut is the field's. One that was only tabbed into has nothing to undo.
func (en *entry) takes(keys string) bool {
	undoes := keys == "Ctrl+Z" || keys == "Ctrl+Y"
	return textShortcuts()[keys] != nil && (!undoes || en.typed || en.commit == nil)
}

func (en *entry) TypedRune(char rune) {
	if !en.editor.strayRune {
		en.Entry.TypedRune(char)
		en.typed = true
	}
	en.editor.strayRune = false
}

func (en *entry) TypedShortcut(shortcut fyne.Shortcut) {
	before := en.Text
	en.Entry.TypedShortcut(shortcut)
	en.typed = en.typed || en.Text != before
}

func (en *entry) TypedKey(event *fyne.KeyEvent) {
	en.editor.strayRune = false
	switch step := map[fyne.KeyName]int{fyne.KeyUp: -1, fyne.KeyDown: 1}[event.Name]; {
	case step != 0 && en.stepped != nil:
		en.stepped(step)
	case event.Name == fyne.KeyEscape:
		if en.escaped != nil {
			en.escaped()
		}
		en.leave(event)
	case event.Name == fyne.KeyReturn || event.Name == fyne.KeyEnter:
		dialog := en.editor.topModal()
		if (en.commit == nil || en.commit()) && dialog == en.editor.topModal() {
			en.leave(event)
		}
	default:
		en.Entry.TypedKey(event)
		en.typed = true
	}
}

func (en *entry) leave(event *fyne.KeyEvent) {
	if dialog := en.editor.topModal(); dialog != nil {
		dialog.typedKey(event)
	} else {
		en.editor.window.Canvas().Unfocus()
	}
}

// MouseDown leaves the selection alone on the click that gives the focus.
func (en *entry) MouseDown(event *desktop.MouseEvent) {
	if c := en.editor.window.Canvas(); en.commit != nil && c.Focused() != en {
		c.Focus(en)
	} else {
		en.Entry.MouseDown(event)
	}
}

// FocusGained selects all the text, so that typing replaces a value.
func (en *entry) FocusGained() {
	en.Entry.FocusGained()
	if en.typed = false; en.commit != nil {
		en.selectAll()
	}
}

func (en *entry) selectAll() { en.TypedShortcut(&fyne.ShortcutSelectAll{}) }

func (en *entry) FocusLost() {
	en.Entry.FocusLost()
	if en.commit != nil {
		en.commit()
	}
}

// dropdown is a Select that keeps only the arrow keys, since it holds the focus after its list closes.
type dropdown struct {
	widget.Select
	editor *editor
}

func (d *dropdown) TypedKey(event *fyne.KeyEvent) {
	if event.Name == fyne.KeyUp || event.Name == fyne.KeyDown {
		d.Select.TypedKey(event)
		return
	}
	if d.editor.topModal() == nil {
		d.editor.window.Canvas().Unfocus()
	}
	d.editor.typedKey(event)
}

func parseNumber(text string) (float64, error) {
	number, err := strconv.ParseFloat(strings.TrimSpace(strings.ReplaceAll(text, "−", "-")), 64)
	switch {
	case err == nil && !math.IsNaN(number) && !math.IsInf(number, 0):
		return number, nil
	case strings.Contains(text, ","):
		return 0, errors.New("write a number with a point and no commas, such as 1200.5")
	default:
		return 0, fmt.Errorf("%.30q is not a finite number", text)
	}
}

func parseWhole(text string) (int, error) {
	number, err := parseNumber(text)
	if err == nil && (number != math.Trunc(number) || math.Abs(number) > doc.MaxFrame) {
		err = fmt.Errorf("this must be a whole number, at most %d", doc.MaxFrame)
	}
	return int(number), err
}

// parsed returns set as a function of text.
func parsed[T any](parse func(string) (T, error), set func(T) error) func(string) error {
	return func(text string) error {
		value, err := parse(text)
		if err != nil {
			return err
		}
		return set(value)
	}
}

// variable returns the getter and setter of a dialog's field.
func variable[T any](value *T) (func() T, func(T) error) {
	return func() T { return *value }, func(v T) error {
		*value = v
		return nil
	}
}
