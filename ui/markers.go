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
		{ID: "marker.skip", Label: "Add Skip Marker", Run: func() error { return addFlowMarker(e, doc.MarkerSkip) }},
		{ID: "marker.wait", Label: "Add Wait Marker", Run: func() error { return addFlowMarker(e, doc.MarkerWait) }},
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

// addFlowMarker adds a Skip or a Wait at the playhead, also beside a marker of another kind.
func addFlowMarker(e *editor, kind doc.MarkerKind) error {
	m := doc.Marker{ID: doc.NewID(), Name: string(kind), Frame: e.session.Frame(), Kind: kind}
	if slices.ContainsFunc(e.document().Markers, func(o doc.Marker) bool { return o.Kind == kind && o.Frame == m.Frame }) {
		return fmt.Errorf("frame %d already has a %s marker", m.Frame, kind)
	}
	return e.session.Change("Add marker", func(d *doc.Document) (*doc.Document, error) { return edit.SetMarker(d, m) })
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
	markerKindRows(e, f, &m)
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

// markerKinds names what a marker can do. A Wait that loops is offered as a kind of its own.
var markerKinds = []struct {
	label, note string
	kind        doc.MarkerKind
	loops       bool
}{
	{"Name only", "It names its frame, and playback passes it.", "", false},
	{"Skip", "A skip lands here, and fires the events on the way.", doc.MarkerSkip, false},
	{"Wait: hold", "Playback holds here until the game releases it.", doc.MarkerWait, false},
	{"Wait: loop", "The frames before it repeat until the game releases it.", doc.MarkerWait, true},
}

func markerKindRows(e *editor, f *form.Form, m *doc.Marker) {
	var labels []string
	for _, k := range markerKinds {
		labels = append(labels, k.label)
	}
	current := func() int {
		for i, k := range markerKinds {
			if k.kind == m.Kind && k.loops == (m.Kind == doc.MarkerWait && m.LoopFrames > 0) {
				return i
			}
		}
		return 0
	}
	f.Row("Kind", f.Choice(form.Fixed(labels), func() string { return labels[current()] }, func(label string) error {
		k := markerKinds[slices.Index(labels, label)]
		m.Kind = k.kind
		if !k.loops {
			m.LoopFrames = 0
		} else if m.LoopFrames <= 0 {
			m.LoopFrames = max(min(int(e.document().Rate.Frames(1)+0.5), m.Frame), 1)
		}
		f.Refresh(false)
		return nil
	}))
	f.Row("Loop length", f.FrameCount(func() int { return m.LoopFrames }, func(frames int) error {
		if frames < 0 || frames > m.Frame {
			return fmt.Errorf("the loop ends on the marker, so it can last from 0 to %d frames", m.Frame)
		}
		if m.LoopFrames = frames; frames > 0 {
			m.Kind = doc.MarkerWait
		}
		f.Refresh(false)
		return nil
	}))
	f.Note(func() string { return markerKinds[current()].note })
}

func deleteMarker(e *editor, id string) error {
	return e.session.Change("Delete marker", func(d *doc.Document) (*doc.Document, error) { return edit.DeleteMarker(d, id), nil })
}
