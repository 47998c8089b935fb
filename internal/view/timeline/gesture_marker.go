package timeline

import (
	"math"
	"strconv"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/editor/session"
	"cueline/internal/view"
)

// dragMarker moves a marker or the start of its loop, or opens its menu or dialog.
func dragMarker(t *Timeline, p *probe) (target *view.Target) {
	if p.zone != onMarkers {
		return nil
	}
	for _, m := range markersOf(t) {
		if m.LoopStart() < m.Frame && p.near(t, m.LoopStart()) {
			target = &view.Target{
				Feedback: view.Feedback{Cursor: view.Sideways, Tip: "Start of the loop of " + m.Name},
				Press:    func(view.Pointer) *view.Drag { return dragLoopStart(t, m) },
			}
		}
	}
	visibleMarkers(t, func(m doc.Marker, x, _ float64) {
		if math.Abs(x-p.X) <= 6 {
			target = &view.Target{
				Feedback: view.Feedback{Cursor: view.Hand, Tip: markerTip(m)},
				Press:    func(p view.Pointer) *view.Drag { return pressMarker(t, p, m) },
			}
		}
	})
	return target
}

func markerTip(m doc.Marker) string {
	tip := m.Name + " · frame " + strconv.Itoa(m.Frame)
	switch {
	case m.Kind == doc.MarkerSkip:
		return tip + " · a skip lands here"
	case m.LoopStart() < m.Frame:
		return tip + " · loops from frame " + strconv.Itoa(m.LoopStart()) + " until released"
	case m.Kind == doc.MarkerWait:
		return tip + " · holds until released"
	}
	return tip
}

func dragLoopStart(t *Timeline, m doc.Marker) *view.Drag {
	snapper := newSnapper(t, nil, m.ID, true)
	return t.editor.Editing("Change loop", func(p view.Pointer) (session.Edit, string) {
		m.LoopFrames = max(m.Frame-max(snapper.frameAt(p, p.X), 0), 1)
		readout := "Loops from frame " + strconv.Itoa(m.LoopStart())
		return session.Plain(func(d *doc.Document) (*doc.Document, error) { return edit.SetMarker(d, m) }), readout
	})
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
