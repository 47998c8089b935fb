package timeline

import (
	"fmt"
	"math"
	"slices"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/model/kinds"
	"cueline/internal/render/paint"
	"cueline/internal/view"
	"cueline/internal/view/axis"
)

// curveArea is the part of the body below the lanes.
func (t *Timeline) curveArea() paint.Rect {
	area := t.body()
	if lanes := t.lanes(); len(lanes) > 0 && !t.DopeSheet {
		top := lanes[len(lanes)-1].band.Bottom()
		area.Y, area.H = top, max(area.Bottom()-top, 1)
	}
	return area
}

// plotArea is where curves and keys show: under the strip of the legend and the toolbar, which therefore hide none.
func (t *Timeline) plotArea() paint.Rect {
	area := t.curveArea()
	if t.isPlot || t.DopeSheet {
		return area
	}
	return paint.Box(area.X, area.Y+legendHeight, area.W, max(area.H-legendHeight, 1))
}

func (t *Timeline) valueAxis() axis.Axis {
	area := t.curveArea()
	return axis.New(t.values.Min, t.values.Max, area.Bottom(), area.Y)
}

func (t *Timeline) showValues(e engine.Extent) {
	const limit = 1e300
	if e.Min > e.Max {
		e = engine.Extent{Min: -1, Max: 1}
	} else if level := e.Size() <= 1e-9*math.Abs(e.Max); level && !t.Normalised && allWeights(t.traces()) {
		e = e.With(0).With(1)
	} else if level {
		e = padded(e)
		if slices.ContainsFunc(t.traces(), isPlacement) && !t.Normalised {
			const room = 100 // centimetres or degrees, to draw a move in
			e = e.With(e.Min/2 + e.Max/2 - room).With(e.Min/2 + e.Max/2 + room)
		}
	}
	e = engine.Extent{Min: min(max(e.Min, -limit), limit/2), Max: max(min(e.Max, limit), -limit/2)}
	// The keys and their scale box stay in view, under the legend and the toolbar, also in a low panel.
	height := t.curveArea().H
	above, below := max(0.136*height, legendHeight+scaleGap), max(0.106*height, 2*keyRadius)
	perUnit := e.Size() / max(height-above-below, 2*keyRadius)
	t.values = engine.Extent{Min: e.Min - below*perUnit, Max: e.Max + above*perUnit}
}

// allWeights reports whether the curves are all of kinds that go from 0 to 1.
func allWeights(traces []trace) bool {
	return !slices.ContainsFunc(traces, func(tr trace) bool {
		kind := kinds.Of(tr.track.Source())
		return kind != kinds.Morph && kind != kinds.Fade && kind != kinds.Volume
	})
}

func isPlacement(tr trace) bool {
	return tr.whole == doc.TypeRotator || kinds.Of(tr.track.Source()) == kinds.Location
}

// fitSubject is what the value axis shows; the axis is fitted again when it changes.
type fitSubject struct {
	tracks            string
	hidden            [doc.MaxChannels]bool
	normalised, speed bool
}

// subject names properties and not tracks, so that the view stays when an edit splits one.
func (t *Timeline) subject() fitSubject {
	var names []string
	for _, tr := range t.traces() {
		names = append(names, fmt.Sprint(view.CurveOf(tr.track.Source(), tr.channel)))
	}
	return fitSubject{fmt.Sprint(slices.Sorted(slices.Values(names))), t.Hidden, t.Normalised, t.Speed}
}

// holdView keeps the value axis from jumping under a pointer that has just changed a curve.
func (t *Timeline) holdView() { t.slack = math.Inf(1) }

// keepValuesVisible fits the value axis to new curves, and to curves that an edit took out of view or flattened.
func (t *Timeline) keepValuesVisible() {
	s := t.editor.Session
	if s.BeforeGesture() != nil && t.fitted.tracks != "" {
		t.holdView()
		if s.Trial() == nil { // a tool's result must stay in view
			return
		}
	}
	subject := t.subject()
	if subject == t.fitted && t.ownValues {
		return
	}
	extent := engine.EmptyExtent()
	for _, tr := range t.traces() {
		extent = extent.Union(tr.plotted(t.extentOf(&tr)))
		for _, o := range overlays(t) {
			if other, ok := counterpart(t, o, tr); ok {
				extent = extent.Union(other.plotted(t.extentOf(&other)))
			}
		}
	}
	margin := float64(keyRadius)
	if height := t.curveArea().H; height != t.height {
		margin, t.height = scaleGap, height
	}
	if subject != t.fitted || extent.Min < t.values.Min || extent.Max > t.valueAxis().Value(t.plotArea().Y+margin) ||
		extent.Size() > 0 && extent.Size() < t.values.Size()/t.slack {
		t.showValues(extent)
		t.fitted, t.ownValues, t.slack = subject, false, 2
	}
}
