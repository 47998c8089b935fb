package ui

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"

	"cueline/internal/view/bar"
	"cueline/internal/view/layouts"
	"cueline/ui/internal/command"
	"cueline/ui/internal/form"
)

// topBar returns the row under the menus: the cast, the viewport's buttons, the layouts and the panels.
func (l *windowLayout) topBar() fyne.CanvasObject {
	e := l.editor
	toggles := e.commands.Tools(panelButtons)
	for i := range toggles {
		toggles[i].Narrow = true
	}
	gap := []bar.Tool{{}}
	switches := e.shell.Bar(false, slices.Concat(gap, e.commands.Tools(layoutButtons), gap, toggles, gap)...)
	buttons := e.commands.bar(viewportButtons)
	right := container.New(layout.NewCustomPaddedHBoxLayout(0), buttons, switches)
	row := container.NewBorder(nil, nil, nil, right, withParts(e, layout.NewSpacer(), inTopBar))
	l.showWith(layouts.Stage, buttons, row)
	return row
}

// foldButton returns the small control that folds a panel.
func (l *windowLayout) foldButton(p layouts.Panel, icon bar.Icon) bar.Tool {
	fold := &command.Command{Run: func() error { return l.toggle(p) }}
	return bar.Tool{Icon: form.Fixed(icon), Narrow: true, Tip: "Fold " + p.String(), Run: func() { l.editor.commands.perform(fold) }}
}

// withFoldButton puts that control in the corner of a panel's ruler.
func (l *windowLayout) withFoldButton(p layouts.Panel, panel fyne.CanvasObject) fyne.CanvasObject {
	button := l.editor.shell.Bar(false, l.foldButton(p, bar.FoldDownIcon))
	return container.New(topRight{}, panel, button)
}

// topRight lays its second object over the end of the first one's ruler.
type topRight struct{}

func (topRight) MinSize(objects []fyne.CanvasObject) fyne.Size { return objects[0].MinSize() }

func (topRight) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	corner := fyne.NewSize(22, 17)
	objects[0].Resize(size)
	objects[1].Resize(corner)
	objects[1].Move(fyne.NewPos(size.Width-corner.Width, 1))
}
