package ui

import (
	"errors"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/ui/internal/command"
	"cueline/ui/internal/form"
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
			Run: command.Do(func() { askBake(e) }),
		},
	}
}

func askBake(e *editor) {
	step := 1
	f := form.New(e.shell)
	f.Row("A key every", f.FrameCount(form.Var(&step)))
	f.Note(form.Fixed("The curve between the selected keys becomes keys joined by straight lines."))
	e.dialogs.Ask("Bake to Keys", "Bake", f, func() error {
		bake := func(d *doc.Document, keys doc.KeySet, _ edit.OnCollision) (*doc.Document, doc.KeySet, error) {
			return edit.BakeKeys(d, keys, step)
		}
		return e.session.Apply("Bake to keys", e.session.Keys().Creating(bake))
	})
}
