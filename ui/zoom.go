package ui

import (
	"cueline/internal/editor/session"
	"cueline/internal/view/bar"
	"cueline/internal/view/layouts"
	"cueline/internal/view/shots"
	"cueline/ui/internal/command"
	"cueline/ui/internal/form"
)

const zoomStep = 1.5

func zoomCommands(e *editor) []command.Command {
	fit := func() {
		if e.shell.Input.Over == e.viewport {
			e.viewport.Fit()
		} else {
			e.layout.showRuler()
			e.timeline.Fit()
		}
	}
	zoom := func(factor float64) func() error {
		return movingView(e, func() {
			e.layout.showRuler()
			e.timeline.Zoom(factor)
		})
	}
	fitAll := func() {
		if e.shell.Input.Over == e.viewport {
			e.viewport.FitAll()
		} else {
			e.layout.showRuler()
			e.timeline.FitAll()
		}
	}
	return []command.Command{
		{
			ID: "view.fit", Label: "Fit", Keys: "F",
			Icon: form.Fixed(bar.FitIcon), Run: movingView(e, fit),
		},
		{ID: "view.fit-all", Label: "Fit All", Run: movingView(e, fitAll)},
		{
			ID: "view.zoom-in", Label: "Zoom In", Keys: "+",
			Also: []command.Keys{"="}, Run: zoom(zoomStep),
		},
		{
			ID: "view.zoom-out", Label: "Zoom Out", Keys: "-",
			Run: zoom(1 / zoomStep),
		},
	}
}

// stripZoomCommands act on the shot strip in place of the timeline, under the pointer or where it has the only ruler.
func stripZoomCommands(e *editor, strip *shots.Strip) []command.Command {
	l := e.layout
	meant := func() bool { return pointerOver(e, strip)() || l.shows(layouts.Shots) && !l.shows(layouts.Timeline) }
	fits := func() bool { return meant() && !pointerOver(e, e.viewport)() }
	return []command.Command{
		{ID: "shot.fit", For: "view.fit", When: fits, Run: command.Do(strip.Fit)},
		{ID: "shot.fit-all", For: "view.fit-all", When: fits, Run: command.Do(strip.Fit)},
		{ID: "shot.select-all", For: "select.all", When: meant, Run: session.Shots(e.session).SelectAll},
		{ID: "shot.zoom-in", For: "view.zoom-in", When: meant, Run: command.Do(func() { strip.Zoom(zoomStep) })},
		{ID: "shot.zoom-out", For: "view.zoom-out", When: meant, Run: command.Do(func() { strip.Zoom(1 / zoomStep) })},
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
