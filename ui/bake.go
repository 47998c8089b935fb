package ui

import (
	"context"
	"errors"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/editor/tool"
	"cueline/internal/view/words"
	"cueline/ui/internal/command"
)

func bakeCommands(e *editor) []command.Command {
	return []command.Command{
		{
			ID: "key.bake", Label: "Bake to Keys…",
			Needs: func() error {
				if e.session.Selection().Keys.Len() > 1 {
					return nil
				}
				return errors.New("select the keys to bake between; " + e.context.KeyFor("select.track") + " selects a whole track")
			},
			Run: opening(e, bakeTool),
		},
	}
}

func bakeTool(e *editor) tool.Tool {
	selected := e.session.Keys().Only(e.session.Keys().Selected())
	return tool.Tool{
		Name: "Bake to Keys", Step: "Bake to keys", Subject: words.Count(e.session.Selection().Keys.Len(), "key"),
		Parameters: []tool.Parameter{{Label: "Frames per key", Unit: tool.Frames, Start: 1, Min: 1, Max: doc.MaxFrame, Whole: true}},
		Hint:       "The curve between the selected keys becomes keys joined by straight lines.",
		NoChange:   "the keys are that close already, and joined by straight lines",
		Edit: func(ctx context.Context, in tool.Input) (tool.Result, error) {
			return in.Run(selected.Creating(func(d *doc.Document, keys doc.KeySet, _ edit.OnCollision) (*doc.Document, doc.KeySet, error) {
				return edit.BakeKeys(ctx, d, keys, int(in.Values[0]))
			}))
		},
	}
}
