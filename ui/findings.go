package ui

import (
	"fmt"
	"slices"
	"strings"

	"cueline/internal/check"
	"cueline/internal/editor/review"
	"cueline/internal/pose"
	"cueline/internal/view/layouts"
	"cueline/internal/view/words"
	"cueline/ui/internal/command"
	"cueline/ui/internal/dialog"
	"cueline/ui/internal/form"
	"cueline/ui/internal/look"
)

// checking is the background check, and what has it go through every variant.
type checking struct {
	*review.Review
	editor *editor
	// Every variant is checked while any of these holds.
	asked, wallShows, waiversShow bool
	// listeners are called when findings have arrived or gone out of date.
	listeners []func()
}

func newChecking(e *editor) *checking {
	c := &checking{editor: e}
	c.Review = review.New(e.session, review.Host{
		Post:    e.shell.Post,
		Models:  func() (pose.Models, uint64) { return e.models.loaded(), e.models.library.Version() },
		Changed: c.changed,
	})
	e.context.OnDrag(c.SetDragging)
	e.viewport.Finding = c.Picked
	return c
}

func (c *checking) changed() {
	l := c.editor.layout
	l.lists.FindingsChanged(c.asked && !c.wallShows)
	if c.Picked() != nil {
		l.viewport.Redraw()
	}
	for _, listener := range c.listeners {
		listener()
	}
}

// set changes one of the reasons to check every variant.
func (c *checking) set(reason *bool, on bool) {
	*reason = on
	c.SetEvery(c.asked || c.wallShows || c.waiversShow)
	c.editor.layout.follow()
	c.changed()
}

func findingCommands(e *editor) []command.Command {
	c := e.checking
	return []command.Command{
		{
			ID: "check.every", Label: "Check Every Variant", Keys: "F7", Checked: func() bool { return c.asked },
			Run: command.Do(func() {
				c.set(&c.asked, !c.asked)
				e.layout.lists.ShowProblems()
			}),
		},
		{ID: "check.waivers", Label: "Waivers…", Run: command.Do(waiverDialog(e))},
	}
}

// goToFinding shows a finding's variant on its worst frame, with the fault marked.
func goToFinding(e *editor, f *check.Finding) {
	if err := e.checking.GoTo(f); err != nil {
		e.Report(err)
		return
	}
	e.layout.show(layouts.Stage)
	e.viewport.ShowFinding(f)
	e.timeline.Reveal(e.session.Frame())
	e.Redraw()
	e.SetStatus(words.Sentence(f.Place()+": "+f.Message()) + " Showing " + f.Variant.Describe(e.session.Project()) + ".")
}

// offerRemedies tries the fixes of a fault, and offers those that work, and a waiver.
func offerRemedies(e *editor, fault *check.Fault) {
	remedies, at := e.checking.Remedies(fault), e.shell.Input.Pointer
	e.dialogs.Attempt("Trying fixes", remedies.Find, func() {
		var items []command.Command
		for _, fix := range remedies.Fixes {
			items = append(items, command.Command{Label: look.Elided(fix.Label, 80), Run: func() error {
				err := remedies.Apply(fix)
				if err == nil {
					e.SetStatus("Done: " + fix.Label + ".")
				}
				return err
			}})
		}
		if items == nil {
			items = append(items, command.Command{
				Label: "No Simple Fix Works: Show the Fault", Run: command.Do(func() { openFinding(e, &fault.Worst) }),
			})
		}
		e.shell.Input.Pointer = at
		e.commands.popUp(noMenu, append(items,
			command.Command{Label: "Fix All Faults…", Run: command.Do(func() { offerBatch(e, remedies.Batch()) })},
			command.Command{Label: "Waive…", Run: command.Do(func() { askWaiver(e, remedies) })})...)
	})
}

// offerBatch lists a fix for each fault of every variant, and asks whether to make them.
func offerBatch(e *editor, batch *review.Batch) {
	const title, listed = "Fix All Faults", 12
	e.dialogs.Attempt("Trying fixes", batch.Find, func() {
		if len(batch.Labels) == 0 {
			e.dialogs.Tell(title, "No simple fix works for any fault. Click one in Problems to see it on the stage.")
			return
		}
		lines := slices.Clone(batch.Labels[:min(len(batch.Labels), listed)])
		if more := len(batch.Labels) - listed; more > 0 {
			lines = append(lines, fmt.Sprintf("and %d more", more))
		}
		left := "No fault is left after that."
		if batch.Left > 0 {
			left = "That leaves " + words.Count(batch.Left, "fault") + " to fix by hand or to waive."
		}
		e.dialogs.Choose(title, strings.Join(lines, "\n")+"\n\n"+left, dialog.Choice{Label: "Cancel"},
			dialog.Choice{Label: "Fix", Main: true, Run: func() { e.Report(batch.Apply()) }})
	})
}

// openFinding is goToFinding on the stage itself, in place of the wall.
func openFinding(e *editor, f *check.Finding) {
	showWall(e, false)
	goToFinding(e, f)
}

func askWaiver(e *editor, remedies *review.Remedies) {
	var reason string
	f := form.New(e.shell)
	f.Note(form.Fixed(remedies.Fault.Message()))
	f.Row("Reason", f.Text(form.Var(&reason)))
	accepted := e.checking.Describe(remedies.Waiver())
	f.Note(form.Fixed("This accepts " + accepted + ". It is saved in the sequence, and lapses if the fault grows."))
	e.dialogs.Ask("Waive Finding", "Waive", f, func() error {
		err := remedies.Waive(reason)
		if err == nil {
			e.SetStatus("Waived. Cast > Waivers… lists the waivers.")
		}
		return err
	})
}
