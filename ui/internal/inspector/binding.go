package inspector

import (
	"fmt"

	"cueline/doc"
	"cueline/internal/editor/cast"
	"cueline/internal/project/names"
	"cueline/internal/view"
	"cueline/ui/internal/form"
	"cueline/ui/internal/rigging"
)

var bindingIDSection = section{Build: func(in *Context, f *form.Form) {
	bindingText(in, f, "Id", func(b *doc.Binding) *string { return &b.ID })
}}

var inGameSection = section{Build: buildInGame, Shape: func(in *Context) string {
	b := in.Binding()
	return fmt.Sprint(b.Kind, b.ComponentID != "", b.ClassPath != "", b.Rebindable)
}}

func bindingText(in *Context, f *form.Form, label string, field func(b *doc.Binding) *string) {
	f.Row(label, f.Text(form.Member(in.Binding, in.Session.Outline().ChangeBinding, field)))
}

func buildInGame(in *Context, f *form.Form) {
	b := in.Binding()
	change := in.Session.Outline().ChangeBinding
	getKind, setKind := form.Member(in.Binding, change, func(b *doc.Binding) *doc.BindingKind { return &b.Kind })
	f.Row("Kind", form.Enum(f, doc.BindingKinds(), getKind, setKind))
	entity := f.Text(form.Member(in.Binding, change, func(b *doc.Binding) *string { return &b.EntityID }))
	f.Row("Entity id", f.Suggest(entity, func() []string { return names.Entities(in.Session.Project()) }))
	if b.Kind == doc.BindingComponent || b.ComponentID != "" {
		bindingText(in, f, "Component", func(b *doc.Binding) *string { return &b.ComponentID })
	}
	if b.Kind == doc.BindingSpawnable || b.ClassPath != "" {
		bindingText(in, f, "Class path", func(b *doc.Binding) *string { return &b.ClassPath })
	}
	bindingText(in, f, "Binding path", func(b *doc.Binding) *string { return &b.Path })
	getFlag, setFlag := form.Member(in.Binding, change, func(b *doc.Binding) *bool { return &b.Rebindable })
	f.Row("", f.Check("Rebindable", getFlag, setFlag))
	if b.Rebindable && b.Kind != doc.BindingGlobal {
		f.Row("", f.Button("Recast…", requesting(in, rigging.RecastBinding)))
	}
}

func requesting(in *Context, r view.Request) func() error {
	return func() error {
		in.Shell.Editor.Host.Request(r)
		return nil
	}
}

func hasTransform(in *Context) bool { return in.Binding().Kind != doc.BindingGlobal }

// stageEdit makes an edit of the page's binding that depends on the poses at the playhead.
func stageEdit(in *Context, label string, edit func(s cast.Stage, binding int) (*doc.Document, error)) error {
	return in.Session.Change(label, func(*doc.Document) (*doc.Document, error) {
		return edit(rigging.Stage(in.Shell.Editor), in.Session.Selection().Binding)
	})
}

// bindingEdit makes an edit that takes the position of the page's binding.
func bindingEdit(in *Context, label string, edit func(d *doc.Document, binding int) (*doc.Document, error)) error {
	return in.Session.Change(label, func(d *doc.Document) (*doc.Document, error) { return edit(d, in.Session.Selection().Binding) })
}
