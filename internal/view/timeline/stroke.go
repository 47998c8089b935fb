package timeline

import (
	"image/color"

	"cueline/internal/render/paint"
)

// drawTrace costs by the pixel, however many keys there are.
func drawTrace(t *Timeline, c *paint.Canvas, tr *trace, width float64, colour color.NRGBA) {
	keys, time := tr.track, t.timeOf(tr)
	left, right := time.At(keys.KeyFrame(0)), time.At(keys.KeyFrame(keys.Len()-1))
	drawOutside(t, c, tr, -1, min(left, t.bounds.W+1), colour)
	drawOutside(t, c, tr, max(right, -1), t.bounds.W+1, colour)
	left, right = max(left, -2), min(right, t.bounds.W+2)
	key, _, crowded := t.crowded(tr)
	if crowded {
		drawEnvelope(t, c, tr, left, right, colour)
		return
	}
	points := t.points[:0]
	for x := left; x < right+1; x++ {
		frame := time.Value(min(x, right))
		for ; key < keys.Len() && keys.KeyFrame(key) <= frame+1e-9; key++ {
			// Both sides of each key, so that a step is upright and a corner sharp.
			keyX := time.At(keys.KeyFrame(key))
			points = append(points, paint.Pt(keyX, tr.axis.At(tr.at(keys.KeyFrame(key)-2*speedStep))),
				paint.Pt(keyX, tr.axis.At(tr.at(keys.KeyFrame(key)))))
		}
		if key < keys.Len() && frame < keys.KeyFrame(key)-2*speedStep && key > 0 && frame > keys.KeyFrame(key-1) {
			points = append(points, paint.Pt(x, tr.axis.At(tr.at(frame))))
		}
	}
	t.points = points
	c.Polyline(points, width, colour)
}

// drawOutside draws, dimmed, a stretch of the curve that is before its keys or after them.
func drawOutside(t *Timeline, c *paint.Canvas, tr *trace, left, right float64, colour color.NRGBA) {
	time := t.timeOf(tr)
	switch {
	case !(left < right):
	case tr.track.Extrapolates():
		points := t.points[:0]
		for x := left; x < right+1; x++ {
			points = append(points, paint.Pt(min(x, right), tr.axis.At(tr.at(time.Value(min(x, right))))))
		}
		t.points = points
		c.Polyline(points, 1.2, paint.Fade(colour, 0.5))
	case tr.perSecond == 0:
		c.FillRect(paint.Box(left, tr.axis.At(tr.at(time.Value((left+right)/2)))-0.5, right-left, 1), paint.Fade(colour, 0.4))
	}
}
