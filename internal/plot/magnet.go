package plot

import (
	"math"
	"slices"

	"cueline/doc"
)

// magnetReach is how near, in units, a drag must come to be drawn in.
const magnetReach = 5

// magnet holds the frames that a drag in time snaps to.
type magnet struct {
	time  axis
	lists [][]float64 // each in order
}

// newMagnet leaves out what is being dragged, and the other keys of its tracks, since landing on one is a collision.
func (t *Timeline) newMagnet(dragged doc.KeySet, markerID string, toPlayhead bool) magnet {
	s, m := t.desk.Session, magnet{time: t.time()}
	if t.Snap.Playhead && toPlayhead {
		m.lists = append(m.lists, []float64{float64(s.Frame())})
	}
	if t.Snap.Markers {
		var frames []float64
		for _, marker := range s.Document().Markers {
			if marker.ID != markerID {
				frames = append(frames, float64(marker.Frame))
			}
		}
		slices.Sort(frames)
		m.lists = append(m.lists, frames)
	}
	if t.Snap.Keys {
		t.desk.Rows.visible(t.body().H, func(_ int, r row, _ float64) {
			if !r.heading() && dragged[s.Document().Tracks[r.track].ID] == nil && t.Reaches(s.Document().Tracks[r.track]) {
				m.lists = append(m.lists, s.Program().Track(r.track).Frames())
			}
		})
	}
	return m
}

func (m magnet) pull(frame float64) (snapped float64, ok bool) {
	reach := magnetReach / m.time.scale
	for _, frames := range m.lists {
		if i := nearest(frames, frame); i >= 0 && math.Abs(frames[i]-frame) <= reach {
			snapped, ok, reach = frames[i], true, math.Abs(frames[i]-frame)
		}
	}
	return snapped, ok
}

// frameAt returns the whole frame for a position. Control turns the magnet off.
func (m magnet) frameAt(p Pointer, x float64) int {
	frame := m.time.value(x)
	if snapped, ok := m.pull(frame); ok && !p.Control {
		frame = snapped
	}
	return wholeFrame(frame)
}

func wholeFrame(frame float64) int {
	return int(min(max(math.Round(frame), -doc.MaxFrame), doc.MaxFrame))
}

// nearest returns the position of the frame nearest to one given, or -1.
func nearest(frames []float64, frame float64) int {
	i, _ := slices.BinarySearch(frames, frame)
	if i == len(frames) || i > 0 && frame-frames[i-1] < frames[i]-frame {
		return i - 1
	}
	return i
}

// between returns the positions first..end-1 of the frames from low to high.
func between(frames []float64, low, high float64) (first, end int) {
	first, _ = slices.BinarySearch(frames, low)
	end, _ = slices.BinarySearch(frames, math.Nextafter(high, math.Inf(1)))
	return first, max(first, end)
}
