package ui

import (
	"context"
	"strings"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/editor/clipboard"
	"cueline/internal/editor/session"
	"cueline/internal/model/kinds"
	"cueline/internal/view/words"
	"cueline/persistence"
	"cueline/ui/internal/command"
)

// bindingClipboard has Copy and Cut take the selected bindings whole. It has no commands of its own.
func bindingClipboard(e *editor) []command.Command {
	selected := func() []int { return e.context.Rows.Selected().Bindings }
	copyBindings := func(then func() error) error {
		copied := clipboard.CopyBindings(e.session.Committed(), e.files.Path(), selected())
		var text strings.Builder
		return e.session.Compute("Copy "+nameBindings(copied.Bindings), func(ctx context.Context) error {
			return persistence.Encode(ctx, &text, copied)
		}, func() error {
			setClipboard(e, text.String())
			e.SetStatus("Copied " + nameBindings(copied.Bindings) + ".")
			return then()
		})
	}
	remove := func() error {
		positions := edit.WithDescendants(e.document(), selected())
		cut := nameBindings(edit.CopyBindings(e.document(), positions).Bindings)
		err := e.session.Change("Cut "+cut, func(d *doc.Document) (*doc.Document, error) { return edit.DeleteBindings(d, positions) })
		if err == nil {
			e.SetStatus("Cut " + cut + ".")
		}
		return err
	}
	addSubject(e, subject{
		Rank: rankRows, Selected: func() bool { return len(selected()) > 0 },
		Copy:       func() error { return copyBindings(func() error { return nil }) },
		CopyAndCut: func() error { return copyBindings(remove) },
	})
	return nil
}

func nameBindings(bindings []doc.Binding) string {
	if len(bindings) == 1 {
		return kinds.BindingName(bindings[0].ID)
	}
	return words.Count(len(bindings), "binding")
}

func pasteBindings(e *editor, copied *doc.Document) error {
	var notes []string
	first := len(e.document().Bindings)
	path := e.files.Path()
	paste := session.Plain(func(d *doc.Document) (out *doc.Document, err error) {
		out, notes, err = clipboard.PasteBindings(d, path, copied)
		return out, err
	})
	return e.session.ApplyLong("Paste "+nameBindings(copied.Bindings), session.Uninterrupted(paste), func() {
		e.session.SelectBinding(first)
		e.dialogs.Finished("Pasted "+nameBindings(e.document().Bindings[first:]), notes)
	})
}
