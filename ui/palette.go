package ui

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"cueline/internal/view/list"
	"cueline/ui/internal/command"
	"cueline/ui/internal/dialog"
	"cueline/ui/internal/form"
	"cueline/widgets"
)

func paletteCommands(e *editor) []command.Command {
	return []command.Command{
		{
			ID: "help.palette", Label: "Command Palette…", Keys: "Ctrl+P",
			Run: command.Do(func() { showPalette(e) }),
		},
	}
}

// runnableNamesakeFirst lets Enter take the Bounce tool where the Bounce ease has no keys. It never takes a command of another name.
func runnableNamesakeFirst(e *editor, matches []command.Listed) []command.Listed {
	i := slices.IndexFunc(matches, func(c command.Listed) bool {
		return strings.TrimSuffix(c.Label, "…") == strings.TrimSuffix(matches[0].Label, "…") && e.commands.Unavailable(c.Command) == nil
	})
	if i <= 0 {
		return matches
	}
	return slices.Concat(matches[i:i+1], matches[:i], matches[i+1:])
}

// showPalette finds any command by a few of its words.
func showPalette(e *editor) {
	var matches []command.Listed
	var shown *dialog.Dialog
	run := func(i int) {
		shown.Close()
		if i >= 0 && i < len(matches) {
			e.commands.Perform(matches[i].Command)
		}
	}
	found := &list.List{
		Editor: e.context, Empty: "No command has those words.",
		Len: func() int { return len(matches) },
		Item: func(i int) list.Item {
			c := matches[i]
			return list.Item{
				Text: c.Path + " > " + c.Label, Detail: c.Synonym, Note: c.Keys.Label(), Dim: e.commands.Unavailable(c.Command) != nil,
			}
		},
		Pick: func(i int, _ bool) { run(i) },
	}
	object, surface := widgets.NewSurface(e.shell.Input, found, fyne.NewSize(300, 264))
	search := form.NewEntry(e.shell)
	search.PlaceHolder = "Type a command"
	search.OnChanged = func(text string) {
		matches = runnableNamesakeFirst(e, e.commands.Search(text))
		found.Select(0)
		surface.Redraw()
	}
	search.Stepped = func(by int) {
		found.Select(found.Current + by)
		surface.Redraw()
	}
	search.OnChanged("")
	shown = e.dialogs.Show("Commands", 520, container.NewBorder(search, nil, nil, nil, object),
		dialog.Choice{Label: "Cancel"}, dialog.Choice{Label: "Run", Main: true, Run: func() { run(found.Current) }})
	shown.Focus(search)
}
