package ui

import (
	"fmt"
	"slices"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/ui/internal/command"
	"cueline/ui/internal/form"
)

func markerCommands(e *editor) []command.Command {
	t := e.timeline
	onMarker := func() bool { return t.Marker != "" }
	return []command.Command{
		{
			ID: "marker.at-playhead", Label: "Marker at Playhead…", Keys: "M",
			Run: command.Do(func() { askMarker(e, "", e.session.Frame()) }),
		},
		{
			ID: "marker.add-here", Label: "Add Marker Here…",
			When: func() bool { return !onMarker() },
			Run:  command.Do(func() { askMarker(e, "", t.Frame) }),
		},
		{
			ID: "marker.edit", Label: "Edit Marker…",
			When: onMarker, Run: command.Do(func() { askMarker(e, t.Marker, 0) }),
		},
		{
			ID: "marker.delete", Label: "Delete Marker",
			When: onMarker, Run: func() error { return deleteMarker(e, t.Marker) },
		},
	}
}

// askMarker edits the marker with that id or on that frame, or else adds one there.
func askMarker(e *editor, id string, frame int) {
	markers := e.document().Markers
	f := form.New(e.shell)
	m := doc.Marker{ID: doc.NewID(), Name: fmt.Sprint("Marker ", len(markers)+1), Frame: frame}
	title := "Add Marker"
	i := slices.IndexFunc(markers, func(m doc.Marker) bool { return id != "" && m.ID == id || id == "" && m.Frame == frame })
	if i >= 0 {
		m, title = markers[i], "Edit Marker"
	}
	f.Row("Name", f.Text(form.Var(&m.Name)))
	f.Row("Frame", f.Whole(form.Var(&m.Frame)))
	if i >= 0 {
		f.Row("", f.Button("Delete Marker", func() error {
			e.dialogs.Top().Close()
			return deleteMarker(e, m.ID)
		}))
	}
	e.dialogs.Ask(title, "OK", f, func() error {
		return e.session.Change("Set marker", func(d *doc.Document) (*doc.Document, error) { return edit.SetMarker(d, m) })
	})
}

func deleteMarker(e *editor, id string) error {
	return e.session.Change("Delete marker", func(d *doc.Document) (*doc.Document, error) { return edit.DeleteMarker(d, id), nil })
}
