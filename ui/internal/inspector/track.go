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

var (
	trackSection   = section{Build: buildTrack}
	trackIDSection = section{Build: buildTrackIDs}
)

// changing returns how to change the fields of some tracks.
func changing(in *Context, tracks func(selected.Property) []int) func(func(*doc.Track)) error {
	return func(change func(t *doc.Track)) error {
		return in.Session.Apply("Change track", selected.Change(tracks(selected.PropertyOf(in.Session)), change))
	}
}

// trackFlag is a tick box for the shown channels of a split property, which have a mute and a lock of their own.
func trackFlag(in *Context, f *form.Form, label string, field func(t *doc.Track) *bool) fyne.CanvasObject {
	get, set := form.Member(func() doc.Track { return *in.Session.Track() }, changing(in, selected.Property.Shown), field)
	return f.Check(label, get, set)
}

func buildTrack(in *Context, f *form.Form) {
	s := in.Session
	f.Row("Name", f.Text(func() string {
		if s.Track().Name == "" {
			return ""
		}
		return words.Property(s.Track())
	}, func(name string) error { return s.Apply("Rename track", selected.PropertyOf(s).Rename(name)) }))
	f.Row("", trackFlag(in, f, "Muted", func(t *doc.Track) *bool { return &t.Muted }),
		trackFlag(in, f, "Locked", func(t *doc.Track) *bool { return &t.Locked }))
}

func buildTrackIDs(in *Context, f *form.Form) {
	s := in.Session
	index := func() int { return s.Selection().Track }
	read := func() doc.Track { return *s.Track() }
	property := func() selected.Property { return selected.PropertyOf(s) }
	change := changing(in, func(p selected.Property) []int { return p.Tracks })
	f.Row("Id", f.Text(func() string { return edit.ExportedID(s.Document(), index()) }, func(id string) error {
		return s.Change("Change track", func(d *doc.Document) (*doc.Document, error) { return edit.SetExportedID(d, index(), id) })
	}))
	getType, setType := form.Member(read, change, func(t *doc.Track) *doc.TrackType { return &t.Type })
	f.Row("Type", form.Enum(f, doc.TrackTypes(), getType, setType))
	getBinding, setBinding := form.Member(read, change, func(t *doc.Track) *string { return &t.BindingID })
	f.Row("Binding", bindingChoice(in, f, "Binding", func() []string { return bindingIDs(in, nil) }, getBinding, setBinding))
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
	f.Row("", trackFlag(in, f, "Rebindable", func(t *doc.Track) *bool { return &t.Rebindable }))
}
