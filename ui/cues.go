package ui

import (
	"fmt"
	"strings"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/project/names"
	"cueline/ui/internal/command"
	"cueline/ui/internal/form"
)

// cueCommands key an event or a fade at the playhead, with the binding and the track that it needs.
func cueCommands(e *editor) []command.Command {
	return []command.Command{
		{ID: "cue.event", Label: "Add Event…", Keys: "Shift+V", Run: command.Do(func() { askEvent(e) })},
		{ID: "cue.fade-in", Label: "Fade In", Run: func() error { return addFade(e, "Fade in", false) }},
		{ID: "cue.fade-out", Label: "Fade Out", Run: func() error { return addFade(e, "Fade out", true) }},
	}
}

func askEvent(e *editor) {
	e.session.Transport().Pause()
	name, frame := "", e.session.Frame()
	f := form.New(e.shell)
	field := f.Text(form.Var(&name))
	field.PlaceHolder = "The name that the game listens for"
	f.Row("Event", f.Suggest(field, func() []string { return names.Events(e.session.Project()) }))
	e.dialogs.Ask(fmt.Sprint("Add an Event on Frame ", frame), "Add", f, func() error {
		return e.session.Apply("Add event", func(d *doc.Document, _ edit.OnCollision) (*doc.Document, doc.KeySet, error) {
			d, key, err := edit.AddEvent(d, name, frame)
			if err != nil {
				return nil, nil, err
			}
			d, err = names.SetEvent(d, e.session.Project(), doc.NewKeySet(key), strings.TrimSpace(name))
			return d, doc.NewKeySet(key), err
		})
	})
}

func addFade(e *editor, label string, toBlack bool) error {
	at := e.context.Time()
	err := e.session.Apply(label, func(d *doc.Document, _ edit.OnCollision) (*doc.Document, doc.KeySet, error) {
		return edit.AddFade(d, toBlack, at.Scene, editFrame(at))
	})
	if err == nil {
		e.SetStatus(label + " over a second. Drag its two keys to change that; it shows through a camera.")
	}
	return err
}
