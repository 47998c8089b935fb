package ui

import (
	"cueline/internal/editor/session"
	"cueline/internal/editor/tool"
	"cueline/internal/view/layouts"
	"cueline/ui/internal/command"
	"cueline/ui/internal/toolbar"
)

func newToolBar(e *editor) *toolbar.Bar {
	bar := toolbar.New(e.shell, e.dialogs)
	bar.Toggled = func() { refreshParts(e, 0) }
	// A drag applies the tool. The bar stays until the release, or the curves would jump under the pointer.
	shows := func() bool { return bar.IsOpen() || bar.Object.Visible() && e.context.Dragging() }
	addPart(e, part{Slot: underTransport, Object: bar.Object, When: shows, Refresh: func(session.Change) { bar.Refresh() }})
	return bar
}

// opening returns the Run of a command that opens a tool in the bar. The tool is declared for the selection of that moment.
func opening(e *editor, declare func(e *editor) tool.Tool) func() error {
	return openingOver(e, layouts.Curves, declare)
}

// openingOver is opening for a tool whose result shows in another panel than the curves, or in the dope sheet as well.
func openingOver(e *editor, panel layouts.Panel, declare func(e *editor) tool.Tool) func() error {
	return command.Do(func() {
		e.layout.show(panel)
		e.tools.Open(declare(e))
	})
}
