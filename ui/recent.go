package ui

import (
	"slices"

	"cueline/internal/editor/session"
	"cueline/ui/internal/command"
)

const (
	prefRecent = "recent"
	maxRecent  = 10
)

func recentCommands(e *editor) []command.Command {
	prefs := e.app.Preferences()
	e.session.Listen(func(c session.Change) {
		path := e.files.Path()
		if c&session.Settled == 0 || path == "" {
			return
		}
		if recent := prefs.StringList(prefRecent); len(recent) == 0 || recent[0] != path {
			recent = slices.Insert(slices.DeleteFunc(slices.Clone(recent), func(other string) bool { return other == path }), 0, path)
			prefs.SetStringList(prefRecent, recent[:min(len(recent), maxRecent)])
			e.commands.showMenuBar()
		}
	})
	recent := func() (items []command.Command) {
		for _, path := range prefs.StringList(prefRecent) {
			items = append(items, command.Command{Label: path, Run: command.Do(func() { e.files.Open(path) })})
		}
		return items
	}
	return []command.Command{
		{ID: "file.recent", Label: "Open Recent", Items: recent},
	}
}

// lastSequence returns the file that was opened or saved last, or nothing.
func lastSequence(e *editor) string {
	if recent := e.app.Preferences().StringList(prefRecent); len(recent) > 0 {
		return recent[0]
	}
	return ""
}
