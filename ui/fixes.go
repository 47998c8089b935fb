package ui

import (
	"errors"
	"fmt"

	"cueline/doc"
	"cueline/internal/editor/session"
	"cueline/internal/model/quickfix"
	"cueline/ui/internal/command"
	"cueline/ui/internal/look"
	"cueline/ui/internal/panel"
)

func fixCommands(e *editor) []command.Command {
	hasProblems := func() bool { return e.session.Program().Report().Len() > 0 && !panel.OnlyEmpty(e.session.Program()) }
	return []command.Command{
		{
			ID: "edit.fix-all", Label: "Apply Safe Fixes",
			Needs: need(hasProblems, errors.New("there is no problem to fix")),
			Run:   func() error { return fixAll(e) },
		},
	}
}

func fixAll(e *editor) error {
	var done []string
	fix := session.Plain(func(d *doc.Document) (*doc.Document, error) {
		d, done = quickfix.ApplyLossless(d)
		return d, nil
	})
	return e.session.ApplyLong("Apply safe fixes", session.Uninterrupted(fix), func() {
		e.SetStatus(fmt.Sprintf("Safe fixes made: %d. Problems left: %d.", len(done), e.layout.lists.Problems.Count()))
	})
}

func offerFixes(e *editor, fixes []quickfix.Fix) {
	var items []command.Command
	for _, fix := range fixes {
		items = append(items, command.Command{Label: look.Elided(fix.Label, 80), Run: func() error {
			return e.session.ApplyLong(fix.Label, session.Uninterrupted(session.Plain(fix.Apply)), nil)
		}})
	}
	e.commands.popUp(onProblem, items...)
}
