package ui

import (
	"context"
	"errors"
	"maps"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/editor/session"
	"cueline/internal/editor/tool"
	"cueline/internal/view/selected"
	"cueline/ui/internal/command"
)

func cleanUpCommands(e *editor) []command.Command {
	return []command.Command{
		{ID: "key.clean-up", Label: "Clean Up", Opens: cleanUpMenu},
		{
			ID: "key.smooth", Label: "Smooth Keys…",
			Needs: needCurves(e), Run: opening(e, smoothTool),
		},
		{
			ID: "key.tween", Label: "Tween…",
			Needs: needKeys(e), Run: opening(e, tweenTool),
		},
		{
			ID: "key.euler-filter", Label: "Euler Filter…",
			Needs: needCurve(e, isRotation, errNoRotation), Run: opening(e, eulerFilterTool),
		},
	}
}

func smoothTool(e *editor) tool.Tool {
	return curveTool(tool.Tool{
		Name: "Smooth", Step: "Smooth keys",
		Parameters: []tool.Parameter{{Label: "Strength", Unit: "%", Start: 50, Max: 100, Slider: true}},
		Hint:       "The end keys and the timing do not change.",
		NoChange:   "smoothing needs three or more neighbouring keys that are not in line",
	}, selected.Curves(e.context), func(d *doc.Document, keys doc.KeySet, percent float64) (*doc.Document, error) {
		return edit.Smooth(d, keys, percent/100)
	})
}

func tweenTool(e *editor) tool.Tool {
	return curveTool(tool.Tool{
		Name: "Tween", Step: "Tween keys",
		Parameters: []tool.Parameter{{Label: "Towards", Unit: "%", Min: -100, Max: 100, Step: 1, Slider: true}},
		Hint:       "Left favours the key before, and right the key after.",
		NoChange:   "slide towards a key with another value",
	}, selected.Curves(e.context), func(d *doc.Document, keys doc.KeySet, percent float64) (*doc.Document, error) {
		return edit.Tween(d, keys, percent/100)
	})
}

var errNoRotation = errors.New("select keys of a rotation, or its track, first")

func isRotation(t *doc.Track) bool {
	whole, _ := t.Channel.Place()
	return whole == doc.TypeRotator || t.ValueType() == doc.TypeRotator
}

func eulerFilterTool(e *editor) tool.Tool {
	return curveTool(tool.Tool{
		Name: "Euler Filter", Step: "Euler filter",
		Parameters: []tool.Parameter{{Label: "Jumps over", Unit: "°", Start: 90, Max: 360, Step: 5, Slider: true}},
		Hint:       "A rotation that jumps by more between two keys keeps its poses, with the angles of the shortest path.",
		NoChange:   "no rotation that jumps so far has a shorter path",
	}, selected.Curves(e.context).Only(isRotation), func(d *doc.Document, keys doc.KeySet, degrees float64) (*doc.Document, error) {
		jumping := selected.Jumping(d, keys, degrees)
		keys = maps.Clone(keys)
		maps.DeleteFunc(keys, func(id string, _ map[string]bool) bool { return !jumping[id] })
		return edit.EulerFilter(d, keys)
	})
}

// curveTool completes a tool that edits some curves by its one parameter.
func curveTool(
	t tool.Tool, scope selected.Scope, change func(d *doc.Document, keys doc.KeySet, amount float64) (*doc.Document, error),
) tool.Tool {
	t.Subject = scope.String()
	t.Edit = func(ctx context.Context, in tool.Input) (tool.Result, error) {
		byAmount := func(d *doc.Document, keys doc.KeySet) (*doc.Document, error) { return change(d, keys, in.Values[0]) }
		return in.Run(scope.InBatches(byAmount)(ctx))
	}
	return t
}

// applyWithStatus makes an edit that may take long, and split or join tracks. It shows a status message if that succeeds.
func applyWithStatus(e *editor, step string, change session.LongEdit, done string) error {
	before, selection := e.session.Committed(), e.session.Selection()
	return e.session.ApplyLong(step, change, func() {
		selected.ShowSuccessors(e.context, before, selection)
		e.SetStatus(done)
	})
}
