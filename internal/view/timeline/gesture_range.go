package timeline

import (
	"strconv"

	"cueline/doc"
	"cueline/internal/view"
)

// dragRange moves an end of the range that plays.
func dragRange(t *Timeline, p *probe) *view.Target {
	r := t.editor.Session.Range()
	if p.zone != onMarkers || rulerIsEditTime(t) || !p.near(t, r.Start) && !p.near(t, r.End) {
		return nil
	}
	return &view.Target{
		Feedback: view.Feedback{Cursor: view.Sideways, Tip: "Play range"},
		Press:    func(view.Pointer) *view.Drag { return draggingRange(t, p.near(t, r.End)) },
	}
}

// draggingRange shows the range on the ruler alone until the release, since a preview in the session would apply an open tool.
func draggingRange(t *Timeline, end bool) *view.Drag {
	s := t.editor.Session
	r, duration := s.Range(), s.Document().Duration
	snapper := newSnapper(t, nil, "", true)
	return &view.Drag{
		Move: func(p view.Pointer) {
			if frame := snapper.frameAt(p, p.X); end {
				r.End = min(max(frame, r.Start+1), duration)
			} else {
				r.Start = max(min(frame, r.End-1), 0)
			}
			t.draggedRange = &r
			t.editor.Host.SetStatus("Range " + strconv.Itoa(r.Start) + " to " + strconv.Itoa(r.End))
			t.editor.Host.Redraw()
		},
		Drop: func(view.Pointer) { t.editor.Host.Report(s.SetRange(r)) },
		Done: func() { t.draggedRange = nil },
	}
}

// playRange returns the range that the ruler shows.
func (t *Timeline) playRange() doc.FrameRange {
	if t.draggedRange != nil {
		return *t.draggedRange
	}
	return t.editor.Session.Range()
}
