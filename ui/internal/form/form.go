// Package form is rows of fields that check what is typed. Dialogs and the inspector are made of them.
package form

import (
	"errors"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"cueline/internal/editor/session"
	"cueline/internal/view/words"
	"cueline/ui/internal/look"
	"cueline/ui/internal/shell"
)

// Form is fields that each read a value through a getter, and write it through a
// setter that may refuse. A refused entry is marked, shows the reason and changes nothing.
type Form struct {
	shell  *shell.Shell
	Object *fyne.Container
	// Compact is a form with no room for errors, which go to the status bar.
	Compact bool
	// KeepsFocus leaves the focus on a choice or a checkbox that was changed, so that Tab goes on from there.
	KeepsFocus bool
	// Width, if set, is the least width of a dialog that shows the form.
	Width float32

	entries    []*Entry
	refreshers []func(reset bool)
	// problem is where the fields of the row being built show their error.
	problem *widget.Label
	// trailing goes at the right of the next row.
	trailing fyne.CanvasObject
}

const labelWidth = 84

// New returns an empty form.
func New(s *shell.Shell) *Form { return &Form{shell: s, Object: container.NewVBox()} }

// Refresh shows the current values. With reset it also drops what was typed and refused.
func (f *Form) Refresh(reset bool) {
	for _, refresh := range f.refreshers {
		refresh(reset)
	}
}

// Watch has a function called at each refresh.
func (f *Form) Watch(refresh func()) { f.refreshers = append(f.refreshers, func(bool) { refresh() }) }

// Commit commits every field, and reports whether all were accepted.
func (f *Form) Commit() bool {
	return !slices.ContainsFunc(f.entries, func(en *Entry) bool { return !en.commit() })
}

// Add adds objects that take the whole width.
func (f *Form) Add(objects ...fyne.CanvasObject) {
	f.Object.Objects = append(f.Object.Objects, objects...)
}

// Heading starts a group of rows.
func (f *Form) Heading(text string) {
	f.Add(widget.NewSeparator(), &widget.Label{Text: text, TextStyle: fyne.TextStyle{Bold: true}})
}

// Note adds a dim paragraph.
func (f *Form) Note(text func() string) {
	label := look.Paragraph(text(), widget.LowImportance)
	f.Watch(func() { look.SetLabel(label, text(), widget.LowImportance) })
	f.Add(label)
}

// Row adds a label and the fields just made, side by side.
func (f *Form) Row(label string, fields ...fyne.CanvasObject) {
	f.Add(container.NewBorder(nil, nil, look.WithWidth(labelWidth, look.Caption(label)), f.trailing,
		container.New(layout.NewGridLayoutWithColumns(len(fields)), fields...)))
	f.trailing = nil
	f.endRow()
}

// WithButton puts a button at the right of the first Row that add makes. What else it adds ends where that row's fields do.
func (f *Form) WithButton(button fyne.CanvasObject, add func()) {
	first := len(f.Object.Objects)
	f.trailing = button
	add()
	inset := layout.NewCustomPaddedLayout(0, 0, 0, button.MinSize().Width+theme.Padding())
	for i, object := range f.Object.Objects[first:] {
		if row, isRow := object.(*fyne.Container); isRow && !slices.Contains(row.Objects, button) {
			f.Object.Objects[first+i] = container.New(inset, row)
		}
	}
}

// Wide is Row with no label.
func (f *Form) Wide(fields ...fyne.CanvasObject) {
	f.Add(container.NewGridWithColumns(len(fields), fields...))
	f.endRow()
}

// Beside puts an object to the right of all the rows so far.
func (f *Form) Beside(object fyne.CanvasObject) {
	f.Object.Objects = []fyne.CanvasObject{container.NewBorder(nil, nil, nil, object, container.NewVBox(f.Object.Objects...))}
}

func (f *Form) endRow() {
	if f.problem != nil {
		f.Add(f.problem)
	}
	f.problem = nil
}

// Reporter returns how a field of the row being built shows an error, or clears it.
func (f *Form) Reporter() func(error) {
	if f.problem == nil && !f.Compact {
		f.problem = look.Paragraph("", widget.DangerImportance)
		f.problem.Hide()
	}
	problem := f.problem
	return func(err error) {
		switch replaceable := errors.As(err, new(*session.ReplaceError)); {
		case replaceable, f.Compact:
			f.shell.Report(err)
		case err != nil:
			problem.SetText(look.OneLine(words.Sentence(err.Error())))
			problem.Show()
			f.shell.FitDialogs()
			f.Object.Refresh()
		case problem.Visible():
			problem.Hide()
			f.Object.Refresh()
		}
	}
}

// Footer adds a last line for errors that belong to no field, and returns how to show one.
func (f *Form) Footer() func(error) {
	report := f.Reporter()
	f.Add(f.problem)
	f.problem = nil
	return report
}

// Entries returns the text fields, in the order made.
func (f *Form) Entries() []*Entry { return f.entries }

// Discard drops what is typed and gives up the focus, since what the fields were about has changed.
func (f *Form) Discard() {
	for _, en := range f.entries {
		en.commit = nil
		if f.shell.Canvas.Focused() == en {
			f.shell.Post(func() {
				if f.shell.Canvas.Focused() == en {
					f.shell.Canvas.Unfocus()
				}
			})
		}
	}
}
