package ui

import (
	"cueline/internal/check"
	"cueline/internal/editor/session"
	"cueline/internal/variant"
	"cueline/internal/view/wall"
	"cueline/ui/internal/command"
	"cueline/widgets"
)

func wallCommands(e *editor) []command.Command {
	c := e.checking
	perform := func(id command.ID) func() { return func() { e.commands.perform(e.commands.Find(id)) } }
	var surface *widgets.Surface
	w := wall.New(e.context, c.Review, wall.Actions{
		Open: func(v variant.Variant, f *check.Finding) { openCell(e, v, f) },
		GoTo: func(f *check.Finding) { goToFinding(e, f) },
		Fix:  func(f *check.Finding) { offerRemedies(e, c.FaultOf(f)) },

		Roster: perform("project.roster"), Cast: perform("variant.cast"),
	}, func(keep func()) {
		e.shell.Post(func() {
			keep()
			surface.Redraw()
		})
	})
	object, surface := e.shell.Surface(w, 200, 60)
	resting := false
	addPart(e, part{Slot: inPlaceOfViewport, Object: object, When: func() bool { return c.wallShows }, Refresh: func(session.Change) {
		previews := e.session.BeforeGesture() != nil
		if !previews || !resting { // the first step of a drag outdates the findings, and the others change nothing here
			surface.Redraw()
		}
		if resting = previews; resting {
			w.Rest()
		}
	}})
	c.listeners = append(c.listeners, func() {
		if c.wallShows {
			w.Update()
			surface.Redraw()
		} else {
			w.Close()
		}
	})
	return []command.Command{{
		ID: "check.wall", Label: "Wall", Keys: "F6", Checked: func() bool { return c.wallShows },
		Run: command.Do(func() { showWall(e, !c.wallShows) }),
	}}
}

// showWall puts the wall in place of the stage, or the stage back.
func showWall(e *editor, on bool) {
	c := e.checking
	if c.wallShows == on {
		return
	}
	c.set(&c.wallShows, on)
	if on {
		e.layout.lists.ShowProblems()
	}
	e.shell.HideTip()
	e.commands.updateMenus()
	e.Redraw()
}

// openCell shows a variant as its picture on the wall did, or else its fault there.
func openCell(e *editor, v variant.Variant, f *check.Finding) {
	if f != nil {
		openFinding(e, f)
	} else if err := showVariant(e, v); err != nil {
		e.Report(err)
	} else {
		showWall(e, false)
		e.viewport.ThroughCamera, e.viewport.Camera = e.viewport.HasCamera(), ""
		e.viewport.Switched()
	}
}
