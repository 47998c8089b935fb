package timeline

import (
	"math"
	"slices"

	"cueline/doc"
	"cueline/internal/editor/session"
	"cueline/internal/view"
	"cueline/internal/view/axis"
	"cueline/internal/view/rows"
)

// snapRadius is how near, in units, a drag must come to snap.
const snapRadius = 5

// snapper holds the frames that a drag in time snaps to.
type snapper struct {
	time  axis.Axis
	lists []keyRow
}

// newSnapper leaves out what is being dragged, and the other keys of its tracks, since landing on one is a collision.
func newSnapper(t *Timeline, dragged doc.KeySet, markerID string, toPlayhead bool) snapper {
	s, m := t.editor.Session, snapper{time: t.time()}
	if t.Snap.Playhead && toPlayhead {
		m.lists = append(m.lists, frameList{math.Round(t.Playhead())})
	}
	if t.Snap.Markers {
		var frames frameList
		for _, marker := range markersOf(t) {
			if marker.ID != markerID {
				frames = append(frames, float64(marker.Frame))
			}
		}
		slices.Sort(frames)
		m.lists = append(m.lists, frames)
	}
	if t.Snap.Keys {
		t.editor.Rows.Visible(t.body().H, func(_ int, r rows.Row, _ float64) {
			if r.Track() != session.None && dragged[s.Document().Tracks[r.Track()].ID] == nil && t.Includes(s.Document().Tracks[r.Track()]) {
				m.lists = append(m.lists, s.Program().Track(r.Track()))
			}
		})
	}
	return m
}

func (m snapper) snap(frame float64) (snapped float64, ok bool) {
	reach := snapRadius / m.time.Scale
	for _, frames := range m.lists {
		if i := nearest(frames, frame); i >= 0 && math.Abs(frames.KeyFrame(i)-frame) <= reach {
			snapped = frames.KeyFrame(i)
			ok = true
			reach = math.Abs(frames.KeyFrame(i) - frame)
		}
	}
	return snapped, ok
}

// frameAt returns the whole frame for a position. Control turns snapping off.
func (m snapper) frameAt(p view.Pointer, x float64) int {
	frame := m.time.Value(x)
	if snapped, ok := m.snap(frame); ok && !p.Control {
		frame = snapped
	}
	return wholeFrame(frame)
}
