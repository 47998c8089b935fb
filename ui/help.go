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
	"cueline/ui/internal/look"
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
	{Text: "Pan the timeline", Note: "middle drag"},
	{Text: "Scrub to keys", Note: "Shift+drag the ruler"},
	{Text: "Change a number", Note: "drag its field"},
	{Text: "Select several rows", Note: "Shift or Ctrl+click"},
	{Text: "Move a binding", Note: "drag it; Shift lifts it"},
	{Text: "Fly", Note: "right drag, with W A S D Q E"},
	{Text: "Snap in the viewport", Note: "Ctrl"},
}

var navigationHelp = map[keymap.Navigation][]list.Item{
	keymap.LeftOrbits:   {{Text: "Orbit the viewport", Note: "drag"}, {Text: "… pan, dolly", Note: "Shift, Ctrl"}},
	keymap.AltButtons:   {{Text: "Orbit the viewport", Note: "Alt+drag"}, {Text: "… pan, dolly", Note: "Alt+middle, Alt+right"}},
	keymap.MiddleOrbits: {{Text: "Orbit the viewport", Note: "middle drag"}, {Text: "… pan, dolly", Note: "Shift, Ctrl"}},
}

// shortcutItem names a command on the sheet. A label such as Flat means nothing without its submenu.
func shortcutItem(c command.Listed) list.Item {
	item := list.Item{Text: strings.TrimSuffix(c.Label, "…"), Note: c.Keys.Label()}
	if menus := strings.Split(c.Path, " > "); len(menus) > 1 && !strings.Contains(item.Text, " ") {
		if submenu := menus[len(menus)-1]; !strings.Contains(submenu, " ") {
			item.Detail = strings.ToLower(submenu)
		}
	}
	return item
}

// shortcutColumns returns the keys, and last the mouse.
func shortcutColumns(e *editor) (columns []*list.List) {
	const keyColumns = 5
	var keys []list.Item
	for _, c := range e.commands.Bindable() {
		if c.Keys != "" {
			keys = append(keys, shortcutItem(c))
		}
	}
	mouse := slices.Concat(mouseHelp, navigationHelp[e.commands.keymap.Preset().Navigation])
	rows := max((len(keys)+keyColumns-1)/keyColumns, len(mouse))
	for _, items := range append(slices.Collect(slices.Chunk(keys, rows)), mouse) {
		columns = append(columns, &list.List{
			Editor: e.context, Current: -1, Len: func() int { return len(items) }, Item: func(i int) list.Item { return items[i] },
		})
	}
	return columns
}

func showShortcuts(e *editor) {
	const rowHeight = 22
	columns := shortcutColumns(e)
	// The columns scroll, should they hold more than the window has room for.
	height := min(float32(max(columns[0].Len(), columns[len(columns)-1].Len())*rowHeight), e.shell.Canvas.Size().Height-110)
	var widths look.Proportional
	var objects []fyne.CanvasObject
	for _, column := range columns {
		object, _ := e.shell.Surface(column, 60, height)
		widths, objects = append(widths, float32(column.WholeWidth())), append(objects, object)
	}
	change := func() { e.commands.Perform(e.commands.Find("help.keymap")) }
	e.dialogs.Show("Shortcuts", 1260, container.New(widths, objects...),
		dialog.Choice{Label: "Change…", Run: change}, dialog.Choice{Label: "Close", Main: true})
}

func showAbout(e *editor) {
	e.dialogs.Tell("Cueline "+version.Number,
		"A sequencer for cutscenes: author keys, shape their curves, preview the shot, and export validated JSON for a game's runtime.")
}
