package timeline

import (
	"image/color"
	"math"
	"slices"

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

// besideMarker is how far a marker is drawn from one of another kind on the same frame.
const besideMarker = 13

// visibleMarkers calls visit for each marker in view that is not on top of the one before, with the room for its name.
func visibleMarkers(t *Timeline, visit func(m doc.Marker, x, room float64)) {
	markers, last := markersOf(t), math.Inf(-1)
	for i, m := range markers {
		x, room := t.X(float64(m.Frame)), 200.0
		if x < -room || x > t.bounds.W {
			continue
		}
		// A Skip and a Wait often share a frame, so they are set side by side.
		if i > 0 && markers[i-1].Frame == m.Frame && markers[i-1].Kind != m.Kind && math.Abs(x-last) < 2 {
			x += besideMarker
		} else if math.Abs(x-last) < 2 {
			continue
		}
		if i+1 < len(markers) && markers[i+1].Frame == m.Frame && markers[i+1].Kind != m.Kind {
			room = 0
		}
		if i+1 < len(markers) && markers[i+1].Frame > m.Frame {
			room = min(room, t.X(float64(markers[i+1].Frame))-x-14)
		}
		visit(m, x, room)
		last = x
	}
}

func markerColour(t *Timeline, m doc.Marker) color.NRGBA {
	switch p := t.editor.Palette; m.Kind {
	case doc.MarkerSkip:
		return p.Others[0]
	case doc.MarkerWait:
		return p.Others[2]
	default:
		return p.Success
	}
}

// markerShapes holds the polygons of each kind, as x and y from its top centre: a pin, a double arrow and a pause sign.
var markerShapes = map[doc.MarkerKind][][]float64{
	"":             {{-4, 0, 4, 0, 4, 7, 0, 12, -4, 7}},
	doc.MarkerSkip: {{-6, 0, 0, 5.5, -6, 11}, {0, 0, 6, 5.5, 0, 11}},
	doc.MarkerWait: {{-4.5, 0, -1, 0, -1, 11, -4.5, 11}, {1, 0, 4.5, 0, 4.5, 11, 1, 11}},
}

const markerTop = rulerHeight + 3

func drawMarkers(t *Timeline, c *paint.Canvas) {
	p := t.editor.Palette
	wait, waiting := t.editor.Session.Transport().Wait()
	drawLoops(t, c)
	visibleMarkers(t, func(m doc.Marker, x, room float64) {
		name, colour, nameColour := m.Name, markerColour(t, m), p.Text
		if waiting && m.ID == wait.ID {
			name, colour, nameColour = "Waiting: "+name, p.Selected, p.Selected
		}
		shapes, known := markerShapes[m.Kind]
		if !known {
			shapes = markerShapes[""]
		}
		for _, shape := range shapes {
			var points []paint.Point
			for xy := range slices.Chunk(shape, 2) {
				points = append(points, paint.Pt(x+xy[0], markerTop+xy[1]))
			}
			c.FillPolygon(points, colour)
		}
		c.Text(paint.Pt(x+8, markerTop+5.5), c.Elide(name, style.SmallText, room), style.SmallText, nameColour)
	})
}

// drawLoops draws a band over the frames that each Wait repeats.
func drawLoops(t *Timeline, c *paint.Canvas) {
	for _, m := range markersOf(t) {
		left, right := max(t.X(float64(m.LoopStart())), -2), min(t.X(float64(m.Frame)), t.bounds.W)
		if left < right {
			c.FillRect(paint.Box(left, markerTop, right-left, 11), paint.Fade(markerColour(t, m), 0.25))
			c.FillRect(paint.Box(left-1, markerTop, 2, 11), markerColour(t, m))
		}
	}
}

func drawMarkerLines(t *Timeline, c *paint.Canvas) {
	visibleMarkers(t, func(m doc.Marker, _, _ float64) {
		c.FillRect(paint.Box(t.X(float64(m.Frame))-0.5, HeaderHeight, 1, t.bounds.H), paint.Fade(markerColour(t, m), 0.3))
	})
}
