package ui

import (
	"context"

	"cueline/doc"
	"cueline/engine/bake"
	"cueline/internal/editor/tool"
	"cueline/internal/model/metric"
	"cueline/internal/view/selected"
	"cueline/ui/internal/command"
)

func reduceCommands(e *editor) []command.Command {
	return []command.Command{{ID: "key.reduce", Label: "Reduce Keys…", Needs: needTracks(e), Run: opening(e, reduceTool)}}
}

// maxErrorLimit is beyond any distance or angle that could serve as a cap.
const maxErrorLimit = 1e6

func reduceTool(e *editor) tool.Tool {
	scope := selected.Curves(e.context)
	subject := "all tracks"
	partly := e.session.Selection().Keys.Len() > 1 || e.context.Rows.Selected().Picked && len(scope.Tracks) > 0
	if partly {
		subject = scope.String()
	}
	scaling := func(by float64) func(float64) float64 {
		return func(limit float64) float64 { return max(limit*by, 1e-4) }
	}
	return tool.Tool{
		Name: "Reduce Keys", Step: "Reduce keys", Subject: subject,
		Parameters: []tool.Parameter{
			{Label: "Tolerance", Unit: "%", Start: 100 * metric.DefaultFraction, Max: 100},
			{Label: "At most", Unit: "cm", Start: metric.DefaultMaxDistance, Max: maxErrorLimit},
			{Label: "and", Unit: "°", Start: metric.DefaultMaxAngle, Max: maxErrorLimit},
		},
		Buttons:  []tool.Button{{Label: "Finer", Change: scaling(0.5)}, {Label: "Coarser", Change: scaling(2)}},
		Hint:     "The tolerance is a part of each channel's range.",
		NoChange: "no key can go within this tolerance",
		Edit: func(ctx context.Context, in tool.Input) (result tool.Result, err error) {
			tolerance := doc.Tolerance{Share: doc.Some(in.Values[0] / 100), MaxDistance: doc.Some(in.Values[1]), MaxAngle: doc.Some(in.Values[2])}
			var report bake.Report
			reduce := func(d *doc.Document, among doc.KeySet) (out *doc.Document, err error) {
				out, report, err = bake.ReduceWithin(ctx, d, among, tolerance)
				return out, err
			}
			if partly {
				result, err = in.Run(scope.Edit(reduce))
			} else {
				result.Document, err = reduce(in.Document, nil)
			}
			result.Note = report.Worst.String()
			return result, err
		},
	}
}
