package inspector

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/project"
	"cueline/internal/project/names"
	"cueline/ui/internal/form"
	"cueline/ui/internal/look"
)

// onlyEvents reports whether all selected keys are events of the leading one's type.
func onlyEvents(in *Context) bool {
	keys := in.Session.Selection().Keys
	return !slices.ContainsFunc(in.Session.Document().Tracks, func(t *doc.Track) bool {
		return keys[t.ID] != nil && (t.Type != doc.TrackEvent || t.ValueType() != in.Key.Value.Type())
	})
}

// eventRow edits the name of the selected events, and offers those of the project.
func eventRow(in *Context, f *form.Form, get func() string) {
	in.Value = f.Text(get, func(name string) error {
		project := in.Session.Project()
		return in.Session.Keys().ChangeLong("Set event", func(d *doc.Document, keys doc.KeySet, _ edit.OnCollision) (*doc.Document, error) {
			return names.SetEvent(d, project, keys, name)
		})
	})
	f.Row("Event", f.Suggest(in.Value, func() []string { return names.Events(in.Session.Project()) }))
}

var keyParametersSection = section{
	Build: buildParameters,
	When:  func(in *Context) bool { return oneKey(in) && in.Session.Track().Type == doc.TrackEvent },
	Shape: func(in *Context) string {
		event, known := projectEvent(in)
		shape := fmt.Append(nil, event.Parameters, known)
		for _, p := range in.Key.Parameters() {
			shape = fmt.Appendf(shape, "%q%v", p.Name, p.Value.Type())
		}
		return string(shape)
	},
}

func projectEvent(in *Context) (project.Event, bool) {
	return names.Event(in.Session.Project(), in.Key.Value.Text())
}

// buildParameters has a typed row for each parameter that the project declares. Any other has its name and type open to change.
func buildParameters(in *Context, f *form.Form) {
	event, known := projectEvent(in)
	held := in.Key.Parameters()
	f.Heading("Parameters")
	for _, declared := range event.Parameters {
		label := look.Elided(declared.Name, 12)
		if held.Get(declared.Name).Type() == names.HeldAs(declared) {
			f.Row(label, parameterField(in, f, declared.Name))
			continue
		}
		verb := "Make It a "
		if held.Get(declared.Name).Type() == doc.Untyped {
			verb = "Add a "
		}
		convert := func() error { return convertParameter(in, declared.Name, names.HeldAs(declared)) }
		f.Row(label, f.Button(verb+declared.Type.String(), convert))
	}
	for _, p := range held {
		if !names.Declares(event, p.Name) {
			freeParameterRows(in, f, p.Name)
		}
	}
	if !known {
		f.Row("", f.Button("Add Parameter", func() error {
			name := doc.UniqueID("parameter", func(name string) bool { return in.Key.Parameters().Get(name).Type() != doc.Untyped })
			return setParameter(in, "Add parameter", name, doc.FloatValue(0))
		}))
	} else if len(event.Parameters)+len(held) == 0 {
		f.Note(form.Fixed("The project gives this event no parameters."))
	}
}

func freeParameterRows(in *Context, f *form.Form, name string) {
	rename := f.Text(form.Fixed(name), func(to string) error {
		ref := in.Session.Selection().Key
		return in.Session.Change("Rename parameter", func(d *doc.Document) (*doc.Document, error) {
			return edit.RenameParameter(d, ref, name, strings.TrimSpace(to))
		})
	})
	remove := f.IconButton(theme.DeleteIcon(), func() error { return setParameter(in, "Delete parameter", name, doc.Value{}) })
	f.Row("Name", container.NewBorder(nil, nil, nil, remove, rename))
	types := slices.DeleteFunc(project.ParameterTypes(), func(t doc.ValueType) bool { return t == doc.TypeName })
	typeOf := func() doc.ValueType { return in.Key.Parameters().Get(name).Type() }
	convert := func(to doc.ValueType) error { return convertParameter(in, name, to) }
	f.Row("", form.Enum(f, types, typeOf, convert), parameterField(in, f, name))
}

func parameterField(in *Context, f *form.Form, name string) fyne.CanvasObject {
	get := func() doc.Value { return in.Key.Parameters().Get(name) }
	set := func(v doc.Value) error { return setParameter(in, "Set parameter", name, v) }
	switch get().Type() {
	case doc.TypeFloat:
		// In full, since it may be an id.
		return f.Text(func() string { return strconv.FormatFloat(get().Float(), 'f', -1, 64) },
			form.Parsed(form.ParseNumber, func(n float64) error { return set(doc.FloatValue(n)) })).Steps(form.Plain)
	case doc.TypeBool:
		return f.Check("On", func() bool { return get().Bool() }, func(on bool) error { return set(doc.BoolValue(on)) })
	default:
		return f.Text(func() string { return get().Text() }, func(text string) error { return set(doc.StringValue(text)) })
	}
}

func convertParameter(in *Context, name string, to doc.ValueType) error {
	return setParameter(in, "Set parameter", name, names.Convert(in.Key.Parameters().Get(name), to))
}

func setParameter(in *Context, label, name string, v doc.Value) error {
	ref, list := in.Session.Selection().Key, in.Key.Parameters().With(name, v)
	return in.Session.Change(label, func(d *doc.Document) (*doc.Document, error) { return edit.SetParameters(d, ref, list) })
}
