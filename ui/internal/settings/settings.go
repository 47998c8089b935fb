// Package settings is the Preferences dialog.
package settings

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"

	"cueline/internal/editor/keymap"
	"cueline/ui/internal/command"
	"cueline/ui/internal/dialog"
	"cueline/ui/internal/form"
	"cueline/ui/internal/look"
	"cueline/ui/internal/shell"
)

// Dialog shows one page at a time. Each change applies at once.
type Dialog struct {
	Shell    *shell.Shell
	Dialogs  *dialog.Stack
	Commands *command.Table
	// General adds the rows of that page to a form, and returns the first field.
	General func(f *form.Form) fyne.CanvasObject
	Keymap  *keymap.Keymap
	// Reload takes in what another editor has saved to the keymap.
	Reload func()
	// Edit makes a change to Keymap, applies it and saves it.
	Edit func(change func())
	// Position is command.Keyboard's.
	Position func(scanCode int) fyne.KeyName

	shown *dialog.Dialog
}

const (
	width = 680
	// pageHeight is the same on each page, so that the tabs stay under the pointer.
	pageHeight = 440
	// frameHeight is what the title, the tabs and the buttons take.
	frameHeight = 160
)

// ShowGeneral shows that page, in the theme's colours as they are now.
func (d *Dialog) ShowGeneral() {
	f := form.New(d.Shell)
	f.KeepsFocus = true
	first := d.General(f)
	done := func() {
		if f.Commit() {
			d.shown.Close()
		}
	}
	d.show("General", container.NewVScroll(f.Object), dialog.Choice{Label: "Close", Main: true, Stays: true, Run: done})
	d.shown.Focus(first.(fyne.Focusable))
}

func (d *Dialog) show(page string, body fyne.CanvasObject, choices ...dialog.Choice) {
	if d.shown != nil {
		d.Shell.Canvas.Unfocus() // what was typed counts
		d.shown.Close()
	}
	tab := func(name string, show func()) fyne.CanvasObject {
		button := d.Dialogs.Button(name, show)
		button.Importance = widget.LowImportance
		underline := canvas.NewRectangle(color.Transparent)
		if name == page {
			underline.FillColor = d.Shell.Editor.Palette.Accent
		}
		return look.WithWidth(110, container.NewBorder(nil, look.WithHeight(2, underline), nil, nil, button))
	}
	tabs := container.New(layout.NewCustomPaddedLayout(0, 8, 0, 0),
		container.NewHBox(tab("General", d.ShowGeneral), tab("Keymap", d.ShowKeymap)))
	body = look.WithHeight(min(pageHeight, d.Shell.Canvas.Size().Height-frameHeight), body)
	pages := container.New(layout.NewBorderLayout(tabs, nil, nil, nil), tabs, body) // Tab goes in this order
	d.shown = d.Dialogs.Show("Preferences", width, pages, choices...)
}
