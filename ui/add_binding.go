package ui

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"cueline/doc"
	"cueline/internal/character/builtin"
	"cueline/internal/character/library"
	"cueline/internal/editor/cast"
	"cueline/internal/model/refs"
	"cueline/internal/pose"
	"cueline/ui/internal/chooser"
	"cueline/ui/internal/command"
	"cueline/ui/internal/form"
	"cueline/ui/internal/rigging"
)

var modelExtensions = library.Extensions

func bindingCommands(e *editor) []command.Command {
	// n.Name is the default, used if the user types none.
	add := func(id command.ID, title string, n cast.Newcomer) command.Command {
		return command.Command{ID: "binding.add-" + id, Label: title + "…", Run: command.Do(func() { askBinding(e, title, n) })}
	}
	chooseModel := func() {
		e.chooser.Choose(chooser.Request{Verb: "Add Model", Extensions: modelExtensions, Chosen: func(path string) { addModel(e, path) }})
	}
	return []command.Command{
		add("entity", "Add Actor", cast.Newcomer{Kind: doc.BindingEntity, Name: "Actor", Model: builtin.Figure, StandIn: doc.StandInFigure}),
		add("prop", "Add Prop", cast.Newcomer{Kind: doc.BindingEntity, Family: "Prop", Name: "Box", StandIn: doc.StandInBox}),
		{ID: "binding.add-model", Label: "Add Model from File…", Run: command.Do(chooseModel)},
		add("light", "Add Light", cast.Newcomer{Kind: doc.BindingEntity, Family: "Light", Name: "Light", StandIn: doc.StandInLight}),
		add("camera", "Add Camera", cast.Newcomer{Kind: doc.BindingCamera, Name: "Camera"}),
		{ID: "binding.add-other", Label: "Add Other Binding", Opens: otherBindingsMenu},
		add("component", "Add Component", cast.Newcomer{Kind: doc.BindingComponent, Name: "Component"}),
		add("spawnable", "Add Spawnable", cast.Newcomer{Kind: doc.BindingSpawnable, Name: "Spawnable"}),
		add("global", "Add Global Binding", cast.Newcomer{Kind: doc.BindingGlobal, Name: "Global"}),
	}
}

func askBinding(e *editor, title string, n cast.Newcomer) {
	typed := ""
	f := form.New(e.shell)
	named := func() {}
	name := f.Text(func() string { return typed }, func(text string) error {
		typed = text
		named()
		return nil
	})
	name.PlaceHolder = n.Name
	f.Row("Name", name)
	if n.Model == builtin.Figure {
		n.Model = cast.LikelyFigure(e.document())
		f.Row("Looks like", figureChoice(f, &n.Model))
	}
	if n.Family == "Prop" {
		named = func() {
			n = n.LookingLike(cmp.Or(cast.PropLookIn(typed), n.Name))
			f.Refresh(false)
		}
		f.Row("Looks like", f.Choice(form.Fixed(cast.PropLooks), func() string { return n.Name }, func(look string) error {
			n, named = n.LookingLike(look), func() {} // a look that was picked stays, whatever the name
			name.SetPlaceHolder(look)
			return nil
		}))
	}
	f.Note(form.Fixed("Its ids are made from the name, and can be changed in the inspector, under Advanced."))
	e.dialogs.Ask(title, "Add", f, func() (err error) {
		added := n
		added.Name = cmp.Or(strings.TrimSpace(typed), n.Name)
		if n.Model != "" {
			added.Loaded, err = e.models.loaded()(n.Model) // built in, so there is no file to wait for
		}
		return cmp.Or(err, addBinding(e, added))
	})
}

// figureChoice offers the built-in characters.
func figureChoice(f *form.Form, model *string) fyne.CanvasObject {
	var names, labels []string
	for _, m := range builtin.Models {
		if m.Character {
			names = append(names, m.Name)
			labels = append(labels, m.Label)
		}
	}
	return f.Choice(form.Fixed(labels), func() string { return labels[slices.Index(names, *model)] }, func(label string) error {
		*model = names[slices.Index(labels, label)]
		return nil
	})
}

func addBinding(e *editor, n cast.Newcomer) error {
	err := e.session.Change("Add binding", func(*doc.Document) (*doc.Document, error) { return rigging.Stage(e.context).Add(n) })
	if err == nil {
		e.session.SelectBinding(len(e.document().Bindings) - 1)
	}
	return err
}

// addModel reads a file, and adds a binding that shows it.
func addModel(e *editor, path string) {
	var model *pose.Model
	name := refs.FileName(e.files.Path(), path)
	load := e.models.loaded()
	e.dialogs.Attempt("Reading "+filepath.Base(path), func(ctx context.Context) (err error) {
		model, err = load(name)
		return cmp.Or(ctx.Err(), err)
	}, func() {
		e.models.publish()
		e.Report(addBinding(e, cast.FromModel(name, model)))
	})
}
