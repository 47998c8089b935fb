package ui

import (
	"errors"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/ui/internal/command"
	"cueline/ui/internal/form"
)

var errNothingToBake = errors.New("select the keys to bake between; T selects a whole track")

func bakeCommands(e *editor) []command.Command {
	return []command.Command{
		{
			ID: "key.bake", Label: "Bake to Keys…",
			Needs: need(func() bool { return e.session.Selection().Keys.Len() > 1 }, errNothingToBake),
			Run:   command.Do(func() { askBake(e) }),
		},
	}
}

func askBake(e *editor) {
	step, f := 1, form.New(e.shell)
	f.Row("A key every", f.FrameCount(form.Var(&step)))
	f.Note(form.Fixed("The curve between the selected keys becomes keys joined by straight lines."))
	e.dialogs.Ask("Bake to Keys", "Bake", f, func() error {
		var baked doc.KeySet
		bake := e.session.Keys().Editing(func(d *doc.Document, keys doc.KeySet, _ edit.OnCollision) (out *doc.Document, err error) {
			out, baked, err = edit.BakeKeys(d, keys, step)
			return out, err
		})
		return e.session.Apply("Bake to keys", func(d *doc.Document, policy edit.OnCollision) (*doc.Document, doc.KeySet, error) {
			out, _, err := bake(d, policy)
			return out, baked, err
		})
	})
}
