package timeline

import (
	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/editor/session"
	"cueline/internal/view"
	"cueline/internal/view/rows"
)

// pressLane is a press in a track's lane away from any key. A click selects the track, and a double click adds a key.
func pressLane(t *Timeline, p *probe) *view.Target {
	s, l := t.editor.Session, p.lane
	if p.zone != onLane || l.Kind == rows.Binding {
		return nil
	}
	applySelection := func() {
		if t.DopeSheet {
			t.editor.Rows.Select(t.editor.Rows.At(l.y()-t.top), rows.Alone)
		} else {
			s.SelectKeys(nil, doc.KeyRef{})
		}
	}
	add := func() error {
		keying, tracks := edit.Keying{Frame: t.Frame}, l.Tracks
		if l.Kind == rows.Channel {
			keying.Spared = session.AllBut(l.Channel)
			if len(tracks) == 0 {
				tracks = l.Members[:1]
			}
		}
		var ids []string
		for _, i := range tracks {
			ids = append(ids, s.Document().Tracks[i].ID)
		}
		t.unhide(keying.Spared)
		return s.Keys().Add(keying, ids...)
	}
	return &view.Target{Press: func(p view.Pointer) *view.Drag { return pressEmpty(t, p, applySelection, add) }}
}
