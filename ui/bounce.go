package ui

import (
	"context"

	"cueline/doc"
	"cueline/internal/editor/bounce"
	"cueline/internal/editor/session"
	"cueline/internal/editor/tool"
	"cueline/internal/model/kinds"
	"cueline/internal/rigs"
	"cueline/ui/internal/command"
)

func bounceCommands(e *editor) []command.Command {
	return []command.Command{{ID: "key.bounce", Label: "Bounce…", Keys: "Shift+B", Needs: needTransform(e), Run: opening(e, bounceTool)}}
}

func bounceTool(e *editor) tool.Tool {
	scene, binding := e.context.Poser().Scene(), e.session.SelectedBinding()
	b, usual := e.document().Bindings[binding], bounce.Usual(scene, binding, e.session.Frame())
	return tool.Tool{
		Name: "Bounce", Step: "Bounce", Subject: kinds.BindingName(b.ID),
		Parameters: []tool.Parameter{
			{Label: "Bounces", Start: float64(usual.Count), Min: 1, Max: bounce.MaxCount, Whole: true},
			{Label: "Height", Unit: "cm", Start: usual.Height},
			{Label: "Turns", Start: usual.Turns},
			{Label: "Squash", Unit: "%", Start: 100 * usual.Squash, Max: 100 * rigs.SquashAmount.Max},
			{Label: "Rebound", Unit: "%", Start: 100 * usual.Rebound, Min: 1, Max: 100},
			{Label: "End", Unit: tool.Frames, Start: float64(usual.End), Max: doc.MaxFrame, Whole: true},
		},
		NoChange: "it bounces like this already",
		Hint:     "It bounces from the playhead on. Rebound is each height against the one before.",
		Edit: func(_ context.Context, in tool.Input) (tool.Result, error) {
			v := in.Values
			run := bounce.Run{
				Start: usual.Start, Count: int(v[0]), Height: v[1], Turns: v[2], Squash: v[3] / 100, Rebound: v[4] / 100, End: int(v[5]),
			}
			d, err := run.Key(scene.Poser(), binding)
			if err != nil {
				return tool.Result{}, err
			}
			isHeight := func(t *doc.Track) bool {
				return t.BindingID == b.ID && t.Path == doc.PathLocation && t.Channel == doc.ChannelZ
			}
			return tool.Result{Document: d, Keys: session.KeysBetween(d, run.Start, run.End, isHeight)}, nil
		},
	}
}
