// Package toolbar shows the open tool: its name, its parameters and its result, with Apply and Cancel.
package toolbar

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"

	"cueline/internal/editor/tool"
	"cueline/internal/view/selected"
	"cueline/ui/internal/dialog"
	"cueline/ui/internal/form"
	"cueline/ui/internal/look"
	"cueline/ui/internal/shell"
)

// Bar is the one tool bar of a window.
type Bar struct {
	Object *fyne.Container
	// Toggled is called when a tool has opened or closed.
	Toggled func()

	shell   *shell.Shell
	dialogs *dialog.Stack
	// live is nil while no tool is open.
	live       *tool.Live
	form       *form.Form
	result     *widget.Label
	background *canvas.Rectangle
}

// New returns a bar with no tool.
func New(s *shell.Shell, dialogs *dialog.Stack) *Bar {
	return &Bar{
		Object: container.NewStack(), Toggled: func() {}, shell: s, dialogs: dialogs,
		result: &widget.Label{Truncation: fyne.TextTruncateEllipsis}, background: &canvas.Rectangle{},
	}
}

// IsOpen reports whether a tool is open.
func (b *Bar) IsOpen() bool { return b.live != nil }

// Busy reports whether the result for the latest values is still to come.
func (b *Bar) Busy() bool {
	if b.live == nil {
		return false
	}
	state, _ := b.live.Status()
	return state == tool.Working
}

// Result returns the text on the result.
func (b *Bar) Result() string { return b.result.Text }

// Open applies any tool that is open, shows this one, and gives its first field the keyboard.
func (b *Bar) Open(t tool.Tool) {
	editor := b.shell.Editor
	before, selection := editor.Session.Committed(), editor.Session.Selection()
	b.live = tool.Open(editor.Session, t, tool.Host{
		Go: b.dialogs.Go, Post: b.shell.Post, Await: b.dialogs.Await, Report: b.shell.Report, Changed: b.Refresh,
		Closed: func(status string) {
			b.live = nil
			b.form.Discard()
			b.releaseKeyboard()
			b.Toggled()
			editor.Host.SetStatus(status)
			if editor.Session.Committed() != before && !editor.Dragging() {
				selected.ShowSuccessors(editor, before, selection)
			}
		},
	})
	b.form = form.New(b.shell)
	b.form.Compact = true
	b.Object.Objects = []fyne.CanvasObject{b.background, container.New(layout.NewCustomPaddedLayout(3, 3, 4, 6), b.rows())}
	b.Refresh()
	b.Toggled()
	b.Object.Refresh()
	editor.Host.SetStatus(t.Hint)
	b.takeKeyboard()
}

// rows puts the result beside a few parameters, and under many.
func (b *Bar) rows() fyne.CanvasObject {
	name := &widget.Label{Text: b.live.Name, TextStyle: fyne.TextStyle{Bold: true}}
	controls := container.NewHBox(append([]fyne.CanvasObject{name}, fields(b.form, b.shell, b.live)...)...)
	apply := newButton(b.shell, "Apply (Enter)", b.apply)
	apply.Importance = widget.HighImportance
	answers := container.NewHBox(newButton(b.shell, "Cancel (Esc)", b.live.Cancel).outlined(), apply)
	const narrow = 460
	if controls.MinSize().Width <= narrow {
		// A scroller is higher than a field, which must not be stretched.
		row := container.NewBorder(nil, nil, controls, answers, b.result)
		return container.NewHScroll(container.NewVBox(layout.NewSpacer(), row, layout.NewSpacer()))
	}
	return container.NewHScroll(container.NewVBox(controls, container.NewBorder(nil, nil, nil, answers, b.result)))
}

func (b *Bar) takeKeyboard() {
	live, entries := b.live, b.form.Entries()
	if len(entries) == 0 {
		return
	}
	b.shell.Canvas.Focus(entries[0])
	b.shell.Post(func() { // Fyne clears the focus after the click that opened the tool
		if b.live == live && b.shell.Canvas.Focused() == nil && b.shell.Overlay() == nil {
			b.shell.Canvas.Focus(entries[0])
		}
	})
}

// releaseKeyboard must come before the bar hides, or the keys that are typed next would go to a field that nobody sees.
func (b *Bar) releaseKeyboard() {
	if field, ok := b.shell.Canvas.Focused().(*form.Entry); !ok || field.InToolBar {
		b.shell.Canvas.Unfocus()
	}
}

func (b *Bar) apply() {
	if b.live != nil && b.form.Commit() {
		b.live.Apply()
	}
}

// TypedKey answers Enter and Escape while a tool is open, and reports whether it did.
func (b *Bar) TypedKey(event *fyne.KeyEvent) bool {
	switch {
	case b.live == nil:
		return false
	case event.Name == fyne.KeyEscape:
		b.live.Cancel()
	case event.Name == fyne.KeyReturn || event.Name == fyne.KeyEnter:
		b.apply()
	default:
		return false
	}
	return true
}

var importance = map[tool.State]widget.Importance{
	tool.Ready: widget.MediumImportance, tool.Unchanged: widget.LowImportance, tool.Working: widget.LowImportance,
	tool.Replacing: widget.WarningImportance, tool.Refused: widget.DangerImportance,
}

// Refresh shows the tool's result, in the colours of the theme.
func (b *Bar) Refresh() {
	if b.live == nil {
		return
	}
	state, text := b.live.Status()
	look.SetLabel(b.result, look.OneLine(text), importance[state])
	p := b.shell.Editor.Palette
	if tint := p.Tinted(p.Panel, 0.14); b.background.FillColor != tint {
		b.background.FillColor = tint
		b.background.Refresh()
	}
}
