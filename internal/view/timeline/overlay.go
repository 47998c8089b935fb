package timeline

import (
	"cmp"
	"image/color"

	"cueline/doc"
	"cueline/internal/render/paint"
	"cueline/internal/view"
)

// overlays returns what is drawn with the curves: how they were before the gesture in progress, and the editor context's overlay.
func overlays(t *Timeline) (all []*view.Overlay) {
	if before := t.editor.Session.BeforeGesture(); before != nil {
		all = append(all, &view.Overlay{Program: before})
		if t.editor.Session.Trial() != nil {
			all[0].Label = "Before"
		}
	}
	if t.editor.Overlay != nil {
		all = append(all, t.editor.Overlay)
	}
	return all
}

// counterpart returns an overlay's curve for a trace, on that trace's axis.
func counterpart(t *Timeline, o *view.Overlay, tr trace) (_ trace, ok bool) {
	channel := tr.channel
	if tr.track, tr.channel, ok = o.Match(t.editor.Session.Document(), tr.index, channel%overallSpeed); !ok {
		return tr, false
	}
	if channel == overallSpeed {
		tr.channel, ok = overallSpeed, tr.track.ValueType() == doc.TypeVector
	}
	tr.sampler, tr.frameScale = new(tr.track.Sampler()), cmp.Or(o.CurveScale, o.FrameScale, 1)
	tr.perSecond *= tr.frameScale
	return tr, ok
}

// drawOverlays paints those that go over the curves, or those that go behind.
func drawOverlays(t *Timeline, c *paint.Canvas, traces []trace, over bool) {
	for _, o := range overlays(t) {
		for i := 0; i < len(traces) && o.Over == over; i++ {
			switch other, ok := counterpart(t, o, traces[i]); {
			case !ok:
			case over:
				drawTrace(t, c, &other, 1, t.editor.Palette.Text)
				drawKeyDots(t, c, &other)
			case other.track != traces[i].track:
				drawTrace(t, c, &other, 1.2, overlayColour(other.colour))
			}
		}
	}
}

func overlayColour(colour color.NRGBA) color.NRGBA { return paint.Fade(colour, 0.45) }

// drawKeyDots marks an overlay's keys, unlike those that can be grabbed.
func drawKeyDots(t *Timeline, c *paint.Canvas, tr *trace) {
	first, end, _ := t.crowded(tr)
	for i := first; i < end && float64(end-first) < t.bounds.W/6 && tr.channel != overallSpeed; i++ {
		c.Disc(t.keyPoint(tr, i), 2, t.editor.Palette.Text)
	}
}
