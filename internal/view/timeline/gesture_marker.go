package timeline

import (
	"slices"
	"strconv"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/editor/session"
	"cueline/internal/view"
)

// dragMarker moves a marker, or opens its menu or dialog.
func dragMarker(t *Timeline, p *probe) *view.Target {
	for _, m := range slices.Backward(markersOf(t)) {
		if p.zone == onMarkers && p.near(t, m.Frame) {
			return &view.Target{
				Feedback: view.Feedback{Cursor: view.Hand, Tip: m.Name + " · frame " + strconv.Itoa(m.Frame)},
				Press:    func(p view.Pointer) *view.Drag { return pressMarker(t, p, m) },
			}
		}
	}
	return nil
}

func pressMarker(t *Timeline, p view.Pointer, m doc.Marker) *view.Drag {
	t.Marker = m.ID
	if p.Button == view.Right {
		return t.editor.Requesting(view.RulerMenu)
	} else if p.Double {
		return t.editor.Requesting(view.EditMarker)
	}
	snapper := newSnapper(t, nil, m.ID, true)
	drag := t.editor.Editing("Move marker", func(p view.Pointer) (session.Edit, string) {
		m.Frame = max(snapper.frameAt(p, p.X), 0)
		return session.Plain(func(d *doc.Document) (*doc.Document, error) { return edit.SetMarker(d, m) }), "Frame " + strconv.Itoa(m.Frame)
	})
	drag.Click = func(view.Pointer) { t.editor.Session.Transport().SeekScene(float64(m.Frame)) }
	return drag
}
