package ui

import (
	"cueline/internal/view/bar"
	"cueline/ui/internal/command"
	"cueline/ui/internal/form"
)

func zoomCommands(e *editor) []command.Command {
	fit := func() {
		if e.shell.Input.Over == e.viewport {
			e.viewport.Fit()
		} else {
			e.timeline.Fit()
		}
	}
	return []command.Command{
		{
			ID: "view.fit", Label: "Fit", Keys: "F",
			Icon: form.Fixed(bar.FitIcon), Run: movingView(e, fit),
		},
		{
			ID: "view.zoom-in", Label: "Zoom In", Keys: "+",
			Also: []command.Keys{"="}, Run: movingView(e, func() { e.timeline.Zoom(1.5) }),
		},
		{
			ID: "view.zoom-out", Label: "Zoom Out", Keys: "-",
			Run: movingView(e, func() { e.timeline.Zoom(1 / 1.5) }),
		},
	}
}

// movingView returns the Run of a command that changes only what is in view.
func movingView(e *editor, change func()) func() error {
	return command.Do(func() {
		change()
		e.Redraw()
		e.layout.viewport.Redraw()
	})
}
