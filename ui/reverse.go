package ui

import (
	"cueline/doc/edit"
	"cueline/ui/internal/command"
)

func init() { register(reverseCommands) }

func reverseCommands(e *editor) []command.Command {
	return []command.Command{
		{
			ID: "key.reverse", Label: "Reverse Keys",
			Needs: needKeys(e),
			In:    command.In(command.Key.At(30, 50), command.OnKeys.At(30, 30)),
			Run:   func() error { return e.session.Keys().Change("Reverse keys", edit.ReverseKeys) },
		},
	}
}
