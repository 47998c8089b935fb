package ui

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"

	"cueline/doc"
	"cueline/internal/editor/session"
	"cueline/internal/view/bar"
	"cueline/ui/internal/command"
	"cueline/ui/internal/form"
	"cueline/ui/internal/look"
)

func flowCommands(e *editor) []command.Command {
	t := e.session.Transport()
	waiting := func() bool { return t.Clock().Waiting }
	// Playback starts to wait by itself, with no command to show it.
	var shown doc.Optional[string]
	e.session.Listen(func(session.Change) {
		m, waits := t.Wait()
		if now := (doc.Optional[string]{Value: m.ID, Set: waits}); now != shown {
			shown = now
			status := ""
			if waits {
				status = fmt.Sprintf("Waiting at “%s”. %s lets playback go on.",
					look.Elided(m.Name, 60), e.context.WithKey("Release", "play.release"))
			}
			e.SetStatus(status)
			e.commands.updateMenus()
			e.shell.RedrawBars()
			e.layout.timeline.Redraw()
		}
	})
	return []command.Command{
		{ID: "play.skip", Label: "Skip", Keys: "Shift+End", Icon: form.Fixed(bar.SkipIcon), Run: t.Skip},
		{
			ID: "play.release", Label: "Release", Keys: "Shift+Return", Icon: form.Fixed(bar.ReleaseIcon),
			Needs: need(waiting, session.ErrNotWaiting), Checked: waiting, Run: t.Release,
		},
	}
}

// flowBar returns the transport's Skip and Release buttons, and whether the sequence has a marker for either.
func flowBar(e *editor) (buttons fyne.CanvasObject, applies func() bool) {
	return e.shell.Bar(false, e.commands.Tools(flowButtons)...), func() bool {
		return slices.ContainsFunc(e.document().Markers, func(m doc.Marker) bool { return m.Kind != "" })
	}
}
