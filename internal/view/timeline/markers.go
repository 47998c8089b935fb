package timeline

import (
	"math"

	"cueline/doc"
	"cueline/internal/render/paint"
	"cueline/internal/view/style"
)

// markersOf returns the markers that have a place on the ruler: they are on the scene's frames.
func markersOf(t *Timeline) []doc.Marker {
	if rulerIsEditTime(t) {
		return nil
	}
	return t.editor.Session.Document().Markers
}

// visibleMarkers calls visit for each marker in view that is not on top of the one before, with the room for its name.
func visibleMarkers(t *Timeline, visit func(m doc.Marker, x, room float64)) {
	markers, last := markersOf(t), math.Inf(-1)
	for i, m := range markers {
		x, room := t.X(float64(m.Frame)), 200.0
		if x < -room || x > t.bounds.W || math.Abs(x-last) < 2 {
			continue
		}
		if i+1 < len(markers) && markers[i+1].Frame > m.Frame {
			room = min(room, t.X(float64(markers[i+1].Frame))-x-14)
		}
		visit(m, x, room)
		last = x
	}
}

func drawMarkers(t *Timeline, c *paint.Canvas) {
	p := t.editor.Palette
	visibleMarkers(t, func(m doc.Marker, x, room float64) {
		const top = rulerHeight + 3
		c.FillPolygon([]paint.Point{paint.Pt(x-4, top), paint.Pt(x+4, top), paint.Pt(x+4, top+7), paint.Pt(x, top+12), paint.Pt(x-4, top+7)},
			p.Success)
		c.Text(paint.Pt(x+7, top+5.5), c.Elide(m.Name, style.SmallText, room), style.SmallText, p.Text)
	})
}

func drawMarkerLines(t *Timeline, c *paint.Canvas) {
	visibleMarkers(t, func(_ doc.Marker, x, _ float64) {
		c.FillRect(paint.Box(x-0.5, HeaderHeight, 1, t.bounds.H), paint.Fade(t.editor.Palette.Success, 0.3))
	})
}
