package ui

import (
	"errors"
	"slices"

	"fyne.io/fyne/v2"

	"cueline/assets"
	"cueline/internal/view/start"
	"cueline/ui/internal/chooser"
	"cueline/ui/internal/command"
)

func fileCommands(e *editor) []command.Command {
	choose := func(verb string, chosen func(path string), extensions ...string) func() error {
		return command.Do(func() { e.chooser.Choose(chooser.Request{Verb: verb, Extensions: extensions, Chosen: chosen}) })
	}
	return []command.Command{
		{
			ID: "file.new", Label: "New", Keys: "Ctrl+N",
			Run: command.Do(func() { e.files.Replace(newSequence(e)) }),
		},
		{ID: "file.open", Label: "Open…", Keys: "Ctrl+O", Run: choose("Open", e.files.Open, append([]string{".json"}, modelExtensions...)...)},
		{ID: "file.examples", Label: "Open Example", Items: func() []command.Command { return examples(e) }},
		{ID: "file.recover", Label: "Recover Work…", Run: command.Do(e.files.OfferRecovery)},
		{ID: "file.save", Label: "Save", Keys: "Ctrl+S", Run: command.Do(e.files.Save)},
		{ID: "file.save-as", Label: "Save As…", Keys: "Ctrl+Shift+S", Run: command.Do(e.files.SaveAs)},
		{ID: "file.import", Label: "Import glTF…", Keys: "Ctrl+I", Run: choose("Import", e.files.Import, modelExtensions...)},
		{ID: command.Quit, Label: "Quit", Keys: "Ctrl+Q", Run: command.Do(func() { quit(e) })},
	}
}

func examples(e *editor) (items []command.Command) {
	for _, name := range assets.ExampleNames() {
		items = append(items, command.Command{Label: start.ExampleTitle(name), Run: func() error { return openExample(e, name) }})
	}
	return items
}

func openExample(e *editor, name string) error {
	d, err := assets.Example(name)
	if err == nil {
		e.files.Replace(d)
	}
	return err
}

// dropped takes the glTF files among those dropped, which may come with their textures, or else opens the first.
func dropped(e *editor, files []fyne.URI) {
	e.start.hide()
	var models []string
	for _, file := range files {
		if chooser.HasExtension(file.Path(), modelExtensions...) {
			models = append(models, file.Path())
		}
	}
	switch {
	case len(files) == 0:
	case slices.ContainsFunc(e.dropHandlers, func(takes func([]string) bool) bool { return takes(models) }):
	case e.shell.Overlay() != nil:
		e.Report(errors.New("close the dialog or menu before dropping a file"))
	case len(models) == 0:
		e.files.Open(files[0].Path())
	case len(models) == 1:
		e.files.Import(models[0])
	default:
		for _, file := range models {
			addModel(e, file)
		}
	}
}

func quit(e *editor) {
	if !e.dialogs.Busy() { // it may be a save, and has its own Cancel
		e.files.Quit()
	}
}
