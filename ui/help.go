package ui

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"cueline/internal/editor/keymap"
	"cueline/internal/sys/version"
	"cueline/internal/view/list"
	"cueline/ui/internal/command"
	"cueline/ui/internal/dialog"
	"cueline/widgets"
)

func helpCommands(e *editor) []command.Command {
	return []command.Command{
		{ID: "help.shortcuts", Label: "Shortcuts", Keys: "F1", Run: command.Do(func() { showShortcuts(e) })},
		{ID: "help.about", Label: "About Cueline", Run: command.Do(func() { showAbout(e) })},
	}
}

var mouseHelp = []list.Item{
	{Text: "Select a key or a segment", Note: "click"},
	{Text: "Add to the selection", Note: "Shift+click"},
	{Text: "Box-select", Note: "drag on empty space"},
	{Text: "Add a key", Note: "double click"},
	{Text: "Move keys or a handle", Note: "drag"},
	{Text: "… along one axis", Note: "Shift"},
	{Text: "… without snapping", Note: "Ctrl"},
	{Text: "… cancel", Note: "Escape"},
	{Text: "Reach a handle under its key", Note: "Ctrl+drag"},
	{Text: "Break a handle", Note: "Ctrl or Alt+drag"},
	{Text: "Scale the selection", Note: "drag its box"},
	{Text: "Scroll", Note: "wheel"},
	{Text: "Scroll time", Note: "Shift+wheel"},
	{Text: "Zoom time", Note: "Ctrl+wheel"},
	{Text: "Zoom values", Note: "Ctrl+Shift+wheel"},
	{Text: "Pan", Note: "middle drag"},
	{Text: "Scrub to keys", Note: "Shift+drag the ruler"},
	{Text: "Change a number", Note: "drag its field"},
	{Text: "Select several rows", Note: "Shift or Ctrl+click"},
	{Text: "Move a binding", Note: "drag it; Shift lifts it"},
	{Text: "Fly", Note: "right drag, with W A S D Q E"},
	{Text: "Snap in the viewport", Note: "Ctrl"},
}

var navigationHelp = map[keymap.Navigation][]list.Item{
	keymap.LeftOrbits:   {{Text: "Orbit the viewport", Note: "drag"}},
	keymap.AltButtons:   {{Text: "Orbit the viewport", Note: "Alt+drag"}, {Text: "Dolly", Note: "Alt+right drag"}},
	keymap.MiddleOrbits: {{Text: "Orbit the viewport", Note: "middle drag"}, {Text: "… pan, dolly", Note: "Shift, Ctrl"}},
}

func showShortcuts(e *editor) {
	var keys []list.Item
	for _, c := range e.commands.Bindable() {
		if c.Keys != "" {
			keys = append(keys, list.Item{Text: strings.TrimSuffix(c.Label, "…"), Note: c.Keys.Label()})
		}
	}
	mouse := slices.Concat(mouseHelp, navigationHelp[e.commands.keymap.Preset().Navigation])
	// The columns scroll, should they hold more than the window has room for.
	const rowHeight, keyColumns, mouseWidth = 22, 5, 235
	rows := max((len(keys)+keyColumns-1)/keyColumns, len(mouse))
	height := min(float32(rows*rowHeight), e.shell.Canvas.Size().Height-110)
	column := func(items []list.Item, width float32) fyne.CanvasObject {
		shown := &list.List{Editor: e.context, Current: -1, Len: func() int { return len(items) },
			Item: func(i int) list.Item { return items[i] }}
		object, _ := widgets.NewSurface(e.shell.Input, shown, fyne.NewSize(width, height))
		return object
	}
	grid := container.NewGridWithRows(1)
	for items := range slices.Chunk(keys, rows) {
		grid.Add(column(items, 100))
	}
	columns := container.NewBorder(nil, nil, nil, column(mouse, mouseWidth), grid)
	change := func() { e.commands.Perform(e.commands.Find("help.keymap")) }
	e.dialogs.Show("Shortcuts", 1260, columns, dialog.Choice{Label: "Change…", Run: change}, dialog.Choice{Label: "Close", Main: true})
}

func showAbout(e *editor) {
	e.dialogs.Tell("Cueline "+version.Number,
		"A sequencer for cutscenes: author keys, shape their curves, preview the shot, and export validated JSON for a game's runtime.")
}
