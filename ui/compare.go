package ui

import (
	"slices"

	"cueline/doc"
	"cueline/internal/view/layouts"
	"cueline/internal/view/selected"
	"cueline/ui/internal/command"
)

func compareCommands(e *editor) []command.Command {
	c := selected.NewComparison(e.context)
	showing := func(run func() (string, error), status func(name string) string) func() error {
		return func() error {
			name, err := run()
			if err == nil {
				e.layout.show(layouts.Curves)
				e.SetStatus(status(name))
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
	return []command.Command{
		{ID: "compare", Label: "Compare", Opens: compareMenu},
		{
			ID: "compare.snapshot", Label: "Snapshot Curves", Keys: "Ctrl+B",
			Needs: need(showsCurve, selected.ErrNoCurve),
			Run: showing(c.Snapshot, func(name string) string {
				return "Took a snapshot of " + name + ". " + e.context.KeyFor("compare.swap") + " swaps it with your edits."
			}),
		},
		{
			ID: "compare.swap", Label: "Swap with Snapshot", Keys: "Ctrl+Shift+B",
			Needs: needSnapshot,
			Run:   showing(c.Swap, func(name string) string { return "Swapped " + name + " with the snapshot." }),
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
