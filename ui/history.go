package ui

import (
	"errors"

	"cueline/ui/internal/command"
)

const undo command.ID = "edit.undo"

func historyCommands(e *editor) []command.Command {
	s := e.session
	canUndo := func() bool {
		_, at := s.Steps()
		return at > 0 || s.BeforeGesture() != nil
	}
	canRedo := func() bool {
		count, at := s.Steps()
		return at+1 < count
	}
	return []command.Command{
		{
			ID: undo, Label: "Undo", Keys: "Ctrl+Z",
			Needs: need(canUndo, errors.New("there is nothing to undo")),
			Run: command.Do(func() {
				if !s.DropTrial() { // the tool says that it was cancelled
					stepHistory(e, s.Undo, "Undid", 1)
				}
			}),
		},
		{
			ID: "edit.redo", Label: "Redo", Keys: "Ctrl+Y",
			Also:  []command.Keys{"Ctrl+Shift+Z"},
			Needs: need(canRedo, errors.New("there is nothing to redo")),
			Run:   command.Do(func() { stepHistory(e, s.Redo, "Redid", 0) }),
		},
	}
}

func stepHistory(e *editor, step func() bool, verb string, offset int) {
	step()
	if count, at := e.session.Steps(); at+offset < count {
		e.SetStatus(verb + ": " + e.session.StepLabel(at+offset) + ".")
	}
}
