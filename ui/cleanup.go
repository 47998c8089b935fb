package ui

import (
	"errors"
	"maps"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/editor/session"
	"cueline/internal/view/selected"
	"cueline/internal/view/words"
	"cueline/ui/internal/command"
	"cueline/ui/internal/form"
)

func cleanUpCommands(e *editor) []command.Command {
	return []command.Command{
		{ID: "key.clean-up", Label: "Clean Up", Opens: cleanUpMenu},
		{
			ID: "key.smooth", Label: "Smooth Keys…",
			Needs: needCurves(e), Run: func() error { return askSmooth(e) },
		},
		{
			ID: "key.tween", Label: "Tween…",
			Needs: needKeys(e), Run: func() error { return askTween(e) },
		},
		{
			ID: "key.euler-filter", Label: "Euler Filter…",
			Needs: needCurve(e, isRotation, errNoRotation), Run: func() error { return askEulerFilter(e) },
		},
	}
}

func askSmooth(e *editor) error {
	return askTool(e, tool{
		Title: "Smooth", Verb: "Smooth", Step: "Smooth keys", Scope: selected.Curves(e.context),
		Label: "Strength", Range: form.Range{Max: 100, Unit: form.Percent}, Start: 50,
		Note:     "The end keys and the timing do not change.",
		NoChange: "smoothing needs three or more neighbouring keys that are not in line",
		Edit: func(d *doc.Document, keys doc.KeySet, percent float64) (*doc.Document, error) {
			return edit.Smooth(d, keys, percent/100)
		},
	})
}

func askTween(e *editor) error {
	return askTool(e, tool{
		Title: "Tween", Verb: "Tween", Step: "Tween keys", Scope: selected.Curves(e.context),
		Label: "Towards", Range: form.Range{Min: -100, Max: 100, Step: 1, Unit: form.Percent},
		Note:     "Left favours the key before, and right the key after.",
		NoChange: "move the slider towards a side that has a key with another value",
		Edit: func(d *doc.Document, keys doc.KeySet, percent float64) (*doc.Document, error) {
			return edit.Tween(d, keys, percent/100)
		},
	})
}

var errNoRotation = errors.New("select keys of a rotation, or its track, first")

func isRotation(t *doc.Track) bool {
	whole, _ := t.Channel.Place()
	return whole == doc.TypeRotator || t.ValueType() == doc.TypeRotator
}

func askEulerFilter(e *editor) error {
	scope := selected.Curves(e.context).Only(isRotation)
	return askTool(e, tool{
		Title: "Euler Filter", Verb: "Filter", Step: "Euler filter", Scope: scope,
		Label: "Jumps over", Range: form.Range{Max: 360, Step: 5, Unit: form.Degrees}, Start: 90,
		Note:     "A rotation that jumps by more between two keys keeps its poses, with the angles of the shortest path.",
		NoChange: "no rotation that jumps so far has a shorter path",
		Edit: func(d *doc.Document, keys doc.KeySet, degrees float64) (*doc.Document, error) {
			jumping := selected.Jumping(d, keys, degrees)
			keys = maps.Clone(keys)
			maps.DeleteFunc(keys, func(id string, _ map[string]bool) bool { return !jumping[id] })
			return edit.EulerFilter(d, keys)
		},
	})
}

// tool is an edit of curves by one amount.
type tool struct {
	// Step names it in the history.
	Title, Verb, Step string
	Scope             selected.Scope
	Label             string
	Range             form.Range
	Start             float64
	// NoChange is the reason shown when the tool changes nothing.
	Note, NoChange string
	Edit           func(d *doc.Document, keys doc.KeySet, amount float64) (*doc.Document, error)
}

// askTool previews a tool over an overlay of the original curves.
func askTool(e *editor, t tool) error {
	s := e.session
	f := form.New(e.shell)
	amount := t.Start
	preview := func(value float64) error {
		amount = value
		return s.Preview(t.Scope.Edit(func(d *doc.Document, keys doc.KeySet) (*doc.Document, error) { return t.Edit(d, keys, value) }))
	}
	if err := preview(amount); err != nil {
		s.Cancel()
		return err
	}
	showCurves(e)
	f.Row(t.Label, f.Slider(t.Range, func() float64 { return amount }, preview))
	f.Note(form.Fixed("On " + t.Scope.String() + ". " + t.Note))
	e.dialogs.Ask(t.Title, t.Verb, f, func() error {
		before := s.Committed()
		if err := preview(amount); err != nil {
			return err
		}
		if err := selected.KeepShown(e.context, func() error { return s.Commit(t.Step) }); err != nil {
			return err
		}
		e.SetStatus(t.Title + " changed " + t.Scope.Name() + ".")
		if s.Committed() == before {
			e.SetStatus(words.Sentence("nothing changed: " + t.NoChange))
		}
		return nil
	})
	return nil
}

// showCurves switches the timeline to the curves, where the overlay is visible.
func showCurves(e *editor) {
	if c := e.commands.Find(curvesTab); c != nil && !c.Checked() {
		e.commands.Perform(c)
	}
}

// applyWithStatus makes an edit, and shows a status message if it succeeds.
func applyWithStatus(e *editor, step string, change session.Edit, done string) error {
	err := selected.Apply(e.context, step, change)
	if err == nil {
		e.SetStatus(done)
	}
	return err
}

const curvesTab command.ID = "view.curves"
