package timeline

import (
	"math"

	"cueline/internal/view"
)

// scrub moves the playhead from anywhere in the header.
func scrub(t *Timeline, p *probe) *view.Target {
	if !p.inHeader() {
		return nil
	}
	return &view.Target{Press: func(p view.Pointer) *view.Drag { return pressRuler(t, p) }}
}

func pressRuler(t *Timeline, p view.Pointer) *view.Drag {
	t.Marker = ""
	if p.Button == view.Right {
		return t.editor.Requesting(view.RulerMenu)
	}
	if p.Double && !rulerIsEditTime(t) && p.Y >= rulerHeight && p.Y < rulerHeight+markerHeight {
		return t.editor.Requesting(view.EditMarker)
	}
	snapper := newSnapper(t, nil, "", false)
	follow := func(p view.Pointer) {
		frame := t.time().Value(p.X)
		// Scrubbing stays smooth; Shift snaps it to keys and markers.
		if snapped, ok := snapper.snap(frame); ok && p.Shift {
			frame = snapped
		} else if t.Snap.Frames {
			frame = math.Round(frame)
		}
		if transport := t.editor.Session.Transport(); rulerIsEditTime(t) {
			transport.SeekEdit(frame)
		} else {
			transport.SeekScene(frame)
		}
	}
	follow(p)
	return &view.Drag{Move: follow}
}
