package form

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"cueline/ui/internal/look"
)

// Suggest returns a text field with a button that lists names for it, and that shows only while there are any.
// A name with a * is a pattern: picking it starts the text, for the user to finish.
func (f *Form) Suggest(en *Entry, names func() []string) fyne.CanvasObject {
	button := &widget.Button{Icon: theme.MenuDropDownIcon(), Importance: widget.LowImportance}
	button.OnTapped = func() {
		var items []*fyne.MenuItem
		for _, name := range names() {
			items = append(items, fyne.NewMenuItem(look.Elided(name, 48), func() { f.fill(en, name) }))
		}
		at := fyne.CurrentApp().Driver().AbsolutePositionForObject(en).AddXY(0, en.Size().Height)
		widget.ShowPopUpMenuAtPosition(fyne.NewMenu("", items...), f.shell.Canvas, at)
	}
	button.Hidden = len(names()) == 0
	row := container.NewBorder(nil, nil, nil, button, en)
	f.Watch(func() {
		if none := len(names()) == 0; none != button.Hidden {
			button.Hidden = none
			row.Refresh()
		}
	})
	return row
}

func (f *Form) fill(en *Entry, name string) {
	start, _, isPattern := strings.Cut(name, "*")
	if !isPattern && en.commit != nil {
		en.SetText(name)
		en.commit()
		return
	}
	f.shell.Canvas.Focus(en)
	en.TypedKey(&fyne.KeyEvent{Name: fyne.KeyEnd}) // drops the selection
	en.SetText(start)
	en.TypedKey(&fyne.KeyEvent{Name: fyne.KeyEnd})
}
