package ui

import (
	"slices"

	"cueline/doc"
	"cueline/internal/view/selected"
	"cueline/ui/internal/command"
)

func compareCommands(e *editor) []command.Command {
	c := selected.NewComparison(e.context)
	showing := func(run func() (string, error), said func(name string) string) func() error {
		return func() error {
			name, err := run()
			if err == nil {
				showCurves(e)
				e.SetStatus(said(name))
			}
			e.Redraw()
			return err
		}
	}
	showsCurve := func() bool {
		shown := e.session.Selection().Shown
		return slices.ContainsFunc(e.document().Tracks, func(t *doc.Track) bool { return shown[t.ID] && selected.HasCurve(t) })
	}
	needSnapshot := need(c.HasSnapshot, selected.ErrNoSnapshot)
	const swap command.Keys = "Ctrl+Shift+B"
	return []command.Command{
		{ID: "compare", Label: "Compare", Opens: compareMenu},
		{
			ID: "compare.snapshot", Label: "Snapshot Curves", Keys: "Ctrl+B",
			Needs: need(showsCurve, selected.ErrNoCurve),
			Run: showing(c.Snapshot, func(name string) string {
				return "Kept " + name + " as a ghost. Edit on; " + swap.Label() + " swaps back and forth."
			}),
		},
		{
			ID: "compare.swap", Label: "Swap with Snapshot", Keys: swap,
			Needs: needSnapshot,
			Run:   showing(c.Swap, func(name string) string { return "Swapped " + name + " with the ghost." }),
		},
		{
			ID: "compare.clear", Label: "Clear Snapshot",
			Needs: needSnapshot,
			Run: func() error {
				defer e.Redraw()
				return c.Clear()
			},
		},
	}
}
