package inspector

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"cueline/doc"
	"cueline/internal/character"
	"cueline/internal/character/builtin"
	"cueline/internal/character/library"
	"cueline/internal/editor/cast"
	"cueline/internal/model/refs"
	"cueline/internal/pose"
	"cueline/internal/view"
	"cueline/internal/view/words"
	"cueline/ui/internal/chooser"
	"cueline/ui/internal/form"
	"cueline/ui/internal/look"
)

var modelSection = section{
	Build: buildModel,
	When:  func(in *Context) bool { return hasTransform(in) && in.Binding().Kind != doc.BindingCamera },
	Shape: func(in *Context) string {
		b := in.Binding()
		return fmt.Sprintf("%d %p %q %v %q", in.Session.Selection().Binding, modelOf(in), b.Model, b.Cast, modelIssues(in))
	},
}

func modelOf(in *Context) *pose.Model {
	return in.Shell.Editor.Scene().Model(in.Session.Selection().Binding)
}

// modelIssues lists what the binding names that is missing or unreadable.
func modelIssues(in *Context) (issues []string) {
	for _, missing := range in.Shell.Editor.Scene().Missing() {
		if missing.Place.Index == in.Session.Selection().Binding {
			issues = append(issues, strings.Replace(missing.Message, fmt.Sprintf("Binding %q", missing.BindingID), "It", 1))
		}
	}
	return issues
}

func buildModel(in *Context, f *form.Form) {
	const most = 5
	change := in.Session.Outline().ChangeBinding
	model := modelOf(in)
	if played := in.Binding().Cast; played != nil {
		f.Note(form.Fixed(played.DisplayName + " plays this part. Its entity, model and parts are set in the roster."))
	} else {
		current := func() string { return in.Binding().Model }
		f.Row("Model", ModelChoice(f, in.Files, in.Path, current, func(name string, loaded *pose.Model) error {
			return change(func(b *doc.Binding) { cast.SetModel(b, name, loaded) })
		}))
	}
	addLines := func(lines []string, importance widget.Importance) {
		if len(lines) > most {
			lines = append(lines[:most:most], fmt.Sprintf("And %d more.", len(lines)-most))
		}
		for _, line := range lines {
			f.Add(look.Paragraph(look.Elided(look.OneLine(words.Sentence(line)), 300), importance))
		}
	}
	issues := modelIssues(in)
	addLines(issues, widget.DangerImportance)
	if model != nil {
		addLines(model.Notes, widget.LowImportance)
		buildHumanoid(in, f, model)
		if len(partsOf(model)) > 0 {
			if in.Binding().Cast == nil {
				hidden, setHidden := form.Member(in.Binding, change, func(b *doc.Binding) *[]string { return &b.HiddenNodes })
				PartsList(in.Shell, f, model, hidden, setHidden)
			}
			return
		}
	} else if in.Binding().Model != "" && issues == nil {
		addLines([]string{"Loading the model"}, widget.LowImportance)
	}
	const automatic = "By its kind"
	names := []string{automatic}
	for _, standIn := range doc.StandIns() {
		names = append(names, string(standIn))
	}
	f.Row("Stand-in", f.Choice(form.Fixed(names), func() string {
		return cmp.Or(string(in.Binding().StandIn), automatic)
	}, func(name string) error {
		return change(func(b *doc.Binding) { b.StandIn = doc.StandIn(unless(name, automatic)) })
	}))
}

// buildHumanoid adds the way to a skeleton's roles. A prop has none.
func buildHumanoid(in *Context, f *form.Form, model *pose.Model) {
	label := "Humanoid joints…"
	if _, err := model.Humanoid(); err != nil {
		if !slices.ContainsFunc(model.Nodes, func(n character.Node) bool { return n.Joint }) {
			return
		}
		label = "Not a humanoid…"
	}
	f.Row("Skeleton", f.Button(label, func() error {
		in.Shell.Editor.Host.Request(view.EditRoles)
		return nil
	}))
}

// ModelChoice offers no model, the built-in ones and any file, for the sequence at a path.
// The setter gets the model's name once it has been read, with nil for none.
func ModelChoice(f *form.Form, files *chooser.Chooser, sequencePath func() string, get func() string,
	set func(name string, loaded *pose.Model) error) fyne.CanvasObject {
	names, labels := []string{""}, []string{"None"}
	for _, model := range builtin.Models {
		names = append(names, model.Name)
		labels = append(labels, model.Label)
	}
	labels = append(labels, "From a file…")
	shown := func() string {
		if i := slices.Index(names, get()); i >= 0 {
			return labels[i]
		}
		return path.Base(get())
	}
	read := func(title, name string) {
		var model *pose.Model
		load := pose.Files(sequencePath())
		files.Dialogs.Attempt("Reading "+title, func(ctx context.Context) (err error) {
			model, err = load(name)
			return cmp.Or(ctx.Err(), err)
		}, func() { files.Shell.Report(set(name, model)) })
	}
	return f.Choice(form.Fixed(labels), shown, func(label string) error {
		switch i := slices.Index(labels, label); {
		case i == 0:
			return set("", nil)
		case i < len(names):
			read(label, names[i])
		default:
			files.Choose(chooser.Request{Verb: "Choose", Noun: "a Model", Extensions: library.Extensions, Chosen: func(file string) {
				read(filepath.Base(file), refs.FileName(sequencePath(), file))
			}})
		}
		return nil
	})
}
