package inspector

import (
	"errors"

	"fyne.io/fyne/v2"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/editor/session"
	"cueline/internal/project/names"
	"cueline/internal/view/selected"
	"cueline/internal/view/words"
	"cueline/ui/internal/form"
)

var trackSection = section{Build: buildTrack}

func buildTrack(in *Context, f *form.Form) {
	s := in.Session
	index := func() int { return s.Selection().Track }
	read := func() doc.Track { return *s.Track() }
	property := func() selected.Property { return selected.PropertyOf(s) }
	changing := func(tracks func() []int) func(func(*doc.Track)) error {
		return func(change func(t *doc.Track)) error {
			return s.Apply("Change track", selected.Change(tracks(), change))
		}
	}
	// The channels of a split property change together, but have a mute and a lock of their own.
	change, changeShown := changing(func() []int { return property().Tracks }), changing(func() []int { return property().Shown() })

	f.Heading("Track")
	f.Row("Name", f.Text(func() string {
		if s.Track().Name == "" {
			return ""
		}
		return words.Property(s.Track())
	}, func(name string) error { return s.Apply("Rename track", property().Rename(name)) }))
	f.Row("Id", f.Text(func() string { return edit.ExportedID(s.Document(), index()) }, func(id string) error {
		return s.Change("Change track", func(d *doc.Document) (*doc.Document, error) { return edit.SetExportedID(d, index(), id) })
	}))
	getType, setType := form.Member(read, change, func(t *doc.Track) *doc.TrackType { return &t.Type })
	f.Row("Type", form.Enum(f, doc.TrackTypes(), getType, setType))
	getBinding, setBinding := form.Member(read, change, func(t *doc.Track) *string { return &t.BindingID })
	f.Row("Binding", f.Choice(func() []string { return bindingIDs(in, nil) }, getBinding, setBinding))
	path := f.Text(form.Member(read, change, func(t *doc.Track) *string { return &t.Path }))
	f.Row("Property", f.Suggest(path, func() []string { return names.Properties(s.Project()) }))
	f.Row("Value type", form.Enum(f, doc.ValueTypes(), func() doc.ValueType { return property().Type }, func(to doc.ValueType) error {
		if to == property().Type {
			return nil
		}
		if s.Track().Channel != "" {
			return errors.New("join the channels first, with Track > Join Channels")
		}
		if s.Track().Keys.Len() == 0 {
			return s.Apply("Add key", session.SetKey(s.Track().ID, s.Transport().FrameOf(s.Track()), doc.ZeroValue(to)))
		}
		return s.Change("Convert values", func(d *doc.Document) (*doc.Document, error) { return edit.ConvertTrack(d, index(), to) })
	}))
	flag := func(label string, field func(t *doc.Track) *bool) fyne.CanvasObject {
		get, set := form.Member(read, changeShown, field)
		return f.Check(label, get, set)
	}
	f.Row("", flag("Muted", func(t *doc.Track) *bool { return &t.Muted }), flag("Locked", func(t *doc.Track) *bool { return &t.Locked }))
	f.Row("", flag("Rebindable", func(t *doc.Track) *bool { return &t.Rebindable }))
}
