package ui

import (
	"cmp"
	"strings"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/editor/session"
	"cueline/internal/model/kinds"
	"cueline/internal/project/names"
	"cueline/ui/internal/command"
	"cueline/ui/internal/form"
	"cueline/ui/internal/look"
)

func addTrackCommands(e *editor) []command.Command {
	s := e.session
	known := func() (items []command.Command) {
		id := e.document().Bindings[s.SelectedBinding()].ID
		for _, kind := range s.Outline().KindsToAdd() {
			items = append(items, command.Command{Label: kind.Label, Run: func() error { return s.Outline().AddKind(id, kind) }})
		}
		return items
	}
	toBinding := func() []command.Command {
		name := look.Elided(kinds.BindingName(e.document().Bindings[s.SelectedBinding()].ID), 30)
		return []command.Command{{Label: "Add Track to " + name, Opens: addTrackMenu}}
	}
	hasBinding := func() bool { return s.SelectedBinding() != session.None }
	ask := command.Do(func() { askTrack(e) })
	return []command.Command{
		{ID: "edit.add", Label: "Add…", Run: command.Do(func() { e.commands.popUp(addMenu) })},
		{ID: "track.add", Label: "Add Track…", Keys: "Ctrl+T", Run: ask, Needs: needBinding(e)},
		{ID: "track.kinds", When: hasBinding, Items: known},
		{ID: "track.add-other", Label: "Other Track…", Run: ask, Needs: needBinding(e)},
		{ID: "track.add-menu", Label: "Add Track", Opens: addTrackMenu},
		{ID: "track.add-to-binding", When: hasBinding, Items: toBinding},
	}
}

func askTrack(e *editor) {
	i := e.session.SelectedBinding()
	b := e.document().Bindings[i]
	template := edit.Template{Type: doc.TrackProperty, ValueType: doc.TypeFloat}
	f := form.New(e.shell)
	suggestType := func() {
		template.ValueType = cmp.Or(kinds.Of(&doc.Track{Type: template.Type, Path: template.Path}).ValueType(), template.ValueType)
		f.Refresh(false)
	}
	path := f.Text(func() string { return template.Path }, func(text string) error {
		template.Path = strings.TrimSpace(text)
		if kind := kinds.OfPath(template.Path); kind.Path == template.Path {
			template.Type = kind.Type
		}
		suggestType()
		return nil
	})
	path.PlaceHolder = "Its path, such as Light.Intensity"
	f.Row("Property", f.Suggest(path, func() []string { return names.Properties(e.session.Project()) }))
	f.Row("Name", f.Text(form.Var(&template.Name)))
	f.Row("Track type", form.Enum(f, doc.TrackTypes(), func() doc.TrackType { return template.Type }, func(t doc.TrackType) error {
		template.Type = t
		suggestType()
		return nil
	}))
	get, set := form.Var(&template.ValueType)
	f.Row("Value type", form.Enum(f, doc.ValueTypes(), get, set))
	e.dialogs.Ask("Add a Track to "+kinds.BindingName(b.ID), "Add", f, func() error { return e.session.Outline().AddTrack(b.ID, template) })
}
