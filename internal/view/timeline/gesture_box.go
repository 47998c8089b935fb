package timeline

import (
	"maps"
	"math"
	"time"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/render/paint"
	"cueline/internal/view"
	"cueline/internal/view/rows"
)

// selectBox takes whatever press no other gesture wants.
func selectBox(t *Timeline, _ *probe) *view.Target {
	return &view.Target{Press: func(p view.Pointer) *view.Drag { return pressEmpty(t, p, nil, nil) }}
}

// pressEmpty box-selects. A plain click calls click, or clears the selection; a double click calls add.
func pressEmpty(t *Timeline, from view.Pointer, click func(), add func() error) *view.Drag {
	s := t.editor.Session
	switch {
	case from.Button == view.Right:
		if click != nil && len(s.Selection().Keys) == 0 {
			click()
		}
		return t.editor.Requesting(view.KeyMenu)
	case from.Double && add != nil:
		t.editor.Host.Report(add())
		return nil
	}
	frame, value := t.time().Value(from.X), t.valueAxis().Value(from.Y)
	extending := from.Shift || from.Control
	drag := &view.Drag{
		Move: func(p view.Pointer) {
			corner := paint.Pt(t.X(frame), from.Y) // it stays on its frame and value while the view pans
			if !t.DopeSheet && t.curveArea().Contains(from.Point) {
				corner.Y = t.valueAxis().At(value)
			}
			t.box = new(paint.Box(min(corner.X, p.X), min(corner.Y, p.Y), math.Abs(p.X-corner.X), math.Abs(p.Y-corner.Y)))
		},
		Drop: func(view.Pointer) {
			keys, clips := boxed(t, *t.box)
			if extending {
				keys = united(keys, s.Keys().Selected())
				maps.Copy(clips, s.Selection().Clips)
			}
			t.selectWithClips(keys, doc.KeyRef{}, clips)
		},
		Click: func(view.Pointer) {
			if click != nil && !extending {
				click()
			} else if !extending {
				s.SelectKeys(nil, doc.KeyRef{})
			}
		},
		Done: func() { t.box = nil },
	}
	drag.Tick = func(p view.Pointer, passed time.Duration) bool {
		panned := t.panAtEdge(from, p, passed) != paint.Point{}
		if panned {
			drag.Move(p)
		}
		return panned
	}
	return drag
}

// boxed returns the keys in a box, and the clips, lines and sounds that it touches.
func boxed(t *Timeline, box paint.Rect) (edit.Selection, edit.ClipSet) {
	keys, clips := edit.Selection{{}, {}, {}}, edit.ClipSet{}
	low := t.time().Value(box.X)
	high := t.time().Value(box.Right())
	whole := doc.KeySet{}
	for _, l := range t.lanes() {
		// An open row represents those within it only when the box takes it alone, or else a box that starts on it would take them all.
		switch y := l.y(); {
		case y+keyRadius < box.Y || y-keyRadius > box.Bottom():
		case l.Kind == rows.Channel:
			laneKeys(t, l, low, high, keys[l.Channel])
		case !l.Expanded || !l.Expandable && !l.Summarises() || box.H < rows.Height:
			laneKeys(t, l, low, high, whole)
			touchedBlocks(t, l, low, high, clips, whole)
		}
	}
	for _, tr := range t.traces() {
		for i, end := keysBetween(tr.track, low, high); i < end && tr.channel != overallSpeed && !t.DopeSheet; i++ {
			if y := t.keyPoint(&tr, i).Y; y >= box.Y && y <= box.Bottom() {
				keys[tr.place].Add(refOf(tr.track, i))
			}
		}
	}
	whole = whole.Union(edit.KeysOfLines(edit.LinesAmong(t.editor.Session.Document(), whole)))
	return united(keys, edit.Selection{whole, whole, whole}), clips
}
