package ui

import (
	"cueline/doc/edit"
	"cueline/ui/internal/command"
)

func reverseCommands(e *editor) []command.Command {
	return []command.Command{
		{
			ID: "key.reverse", Label: "Reverse Keys",
			Needs: needKeys(e),
			Run:   func() error { return e.session.Keys().ChangeLong("Reverse keys", edit.ReverseKeys) },
		},
	}
}
