package pose

import (
	"cmp"
	"math"
	"slices"

	"cueline/doc"
)

// Markers returns the markers as the edit has them, in order and on ticks, with that many to a frame. A plain marker
// that no shot shows is left out. A Skip or a Wait goes where an event on its frame fires, so that none is lost.
func (e Edit) Markers(markers []doc.Marker, ticksPerFrame int) (placed []doc.Marker) {
	tick := func(frame float64) int { return int(math.Round(frame * float64(ticksPerFrame))) }
	for _, m := range markers {
		if m.Kind == "" {
			if at := e.Showing(float64(m.Frame)); at.Shot != None || e.Length() == 0 {
				m.Frame, m.LoopFrames = tick(at.Edit), 0
				placed = append(placed, m)
			}
			continue
		}
		frame := e.Firings(keyedOn(m.Frame))[0].Frame
		start := frame
		if m.LoopStart() < m.Frame {
			start = e.lastShowing(m.LoopStart(), frame)
		}
		m.Frame, m.LoopFrames = tick(frame), tick(frame)-tick(start)
		placed = append(placed, m)
	}
	slices.SortStableFunc(placed, func(a, b doc.Marker) int { return cmp.Compare(a.Frame, b.Frame) })
	return placed
}

func keyedOn(frame int) *doc.Track { return &doc.Track{Keys: doc.NewKeys(doc.Keyframe{Frame: frame})} }

// lastShowing returns the latest frame of the edit, before a limit, that shows a frame of the scene.
// With none, it is the start of the shot that leads up to the limit.
func (e Edit) lastShowing(frame int, limit float64) float64 {
	latest := float64(e.Start(max(e.At(math.Ceil(limit)-0.5).Shot, 0)))
	for f := range e.Shown(keyedOn(frame)) {
		if f.Frame < limit {
			latest = f.Frame
		}
	}
	return latest
}
