package timeline

import (
	"cmp"
	"strconv"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/editor/session"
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

func draggingRange(t *Timeline, end bool) *view.Drag {
	r := t.editor.Session.Range()
	duration := t.editor.Session.Document().Duration
	snapper := newSnapper(t, nil, "", true)
	return t.editor.Editing("Set range", func(p view.Pointer) (session.Edit, string) {
		if frame := snapper.frameAt(p, p.X); end {
			r.End = min(max(frame, r.Start+1), duration)
		} else {
			r.Start = max(min(frame, r.End-1), 0)
		}
		return session.Plain(func(d *doc.Document) (*doc.Document, error) { return edit.SetPlayRange(d, r) }),
			"Range " + strconv.Itoa(r.Start) + " to " + strconv.Itoa(cmp.Or(r.End, duration))
	})
}
