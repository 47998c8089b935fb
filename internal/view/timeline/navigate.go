package timeline

import (
	"math"
	"slices"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/model/query"
	"cueline/internal/view"
	"cueline/internal/view/axis"
)

// panView moves the view with the middle button.
func panView(t *Timeline, p *probe) *view.Target {
	if p.Button != view.Middle {
		return nil
	}
	return &view.Target{Press: func(p view.Pointer) *view.Drag { return view.Following(p, t.pan) }}
}

func (t *Timeline) showFrames(first, last float64) {
	span := max(last-first, 10)
	middle := (first + last) / 2
	t.frames = engine.Extent{Min: middle - span*0.57, Max: middle + span*0.54} // with room for the value labels
}

// FitAll shows the whole sequence, and all of the shown curves.
func (t *Timeline) FitAll() {
	t.showFrames(0, float64(max(lastFrame(t), 10)))
	t.fitted, t.ownValues = fitSubject{}, false
}

// Fit shows the selected keys with their handles, or a single key between its neighbours. With none selected it shows
// all the keys of the shown tracks. If there is nothing to show, or on a second press, it shows the whole sequence.
func (t *Timeline) Fit() {
	frames, values := t.frames, t.values
	span, selected := t.selectedSpan()
	if !selected {
		span = t.keyedSpan()
	}
	if span.Min > span.Max || !selected && span.Min == span.Max {
		t.FitAll()
		return
	}
	// Only what is in view has handles, and they are measured on axes that do not depend on the view before.
	t.showFrames(span.Min, span.Max)
	extent := engine.EmptyExtent()
	for _, tr := range t.traces() {
		extent = extent.Union(tr.plotted(tr.measure(span.Min, span.Max)))
	}
	t.showValues(extent)
	if !t.DopeSheet {
		time, heights := t.time(), t.valueAxis()
		for _, g := range tangentHandles(t, t.traces(), !selected) {
			span, extent = span.With(time.Value(g.At.X)), extent.With(heights.Value(g.At.Y))
		}
	}
	t.showFrames(span.Min, span.Max)
	t.showValues(extent)
	t.fitted, t.ownValues, t.slack = t.subject(), selected, math.Inf(1)
	again := t.framed == t.fitted
	t.framed = t.fitted
	if again && frames == t.frames && values == t.values {
		t.FitAll()
	}
}

// selectedSpan returns the frames of the selected keys, or those of a single key's neighbours.
func (t *Timeline) selectedSpan() (span engine.Extent, ok bool) {
	s := t.editor.Session
	first, last, ok := query.Span(s.Document(), s.Selection().Keys)
	span = engine.Extent{Min: float64(first), Max: float64(last)}
	if track, found := s.Program().FindTrack(s.Selection().Key.Track); ok && found && first == last {
		i, end := keysBetween(track, span.Min, span.Max)
		for i = max(i-1, 0); i < min(end+1, track.Len()); i++ {
			span = span.With(track.KeyFrame(i))
		}
	}
	return span, ok
}

// keyedSpan returns the frames of the keys and clips in the curve editor, or of all of them in the dope sheet.
func (t *Timeline) keyedSpan() engine.Extent {
	s, span := t.editor.Session, engine.EmptyExtent()
	for i, track := range s.Document().Tracks {
		shown := slices.Contains(t.editor.ShownTracks(), i) && !t.editor.Rows.Channels.Hides(track)
		if n := track.Keys.Len(); n > 0 && (t.DopeSheet || shown) {
			span = span.With(float64(track.Keys.At(0).Frame)).With(float64(track.Keys.At(n - 1).Frame))
		}
	}
	for i, b := range s.Document().Bindings {
		for _, clip := range b.Clips {
			if t.DopeSheet || i == s.Selection().Binding && clipLanes(t) != nil {
				span = span.With(float64(clip.StartFrame)).With(float64(clip.EndFrame))
			}
		}
	}
	return span
}

// Zoom magnifies time about the playhead.
func (t *Timeline) Zoom(factor float64) {
	t.zoomTime(min(max(t.Playhead(), t.frames.Min), t.frames.Max), factor)
}

func (t *Timeline) zoomTime(about, factor float64) {
	t.frames = axis.Zoomed(t.frames, about, factor, 4, 4*doc.MaxFrame)
}

// Reveal brings a frame into view, with the curves there. The playhead cannot
// lead to every key, as it stays within the sequence.
func (t *Timeline) Reveal(frame int) {
	const margin = 0.03
	if fraction := (float64(frame) - t.frames.Min) / t.frames.Size(); fraction < margin || fraction > 1-margin {
		t.frames = axis.Shifted(t.frames, (fraction-0.5)*t.frames.Size())
	}
	t.ownValues = false
}

// FollowPlayhead turns the page if the playhead is out of view, and reports whether it did.
func (t *Timeline) FollowPlayhead() bool {
	cursor := t.editor.Session.Cursor()
	cursor.Frame = t.Playhead()
	if cursor.Frame >= t.frames.Min && cursor.Frame <= t.frames.Max || t.editor.Dragging() {
		return false
	}
	fraction := 0.5
	if cursor.Status == engine.Playing && cursor.Direction == engine.Forward {
		fraction = 0.05
	} else if cursor.Status == engine.Playing {
		fraction = 0.95
	}
	t.frames = axis.Shifted(t.frames, cursor.Frame-t.frames.Min-fraction*t.frames.Size())
	return true
}

// Scroll moves up and down, or with Shift through time. With Control it zooms
// time, and with both values. Over the ruler it always zooms.
func (t *Timeline) Scroll(p view.Pointer, dx, dy float64) {
	defer t.enter(t.DopeSheet)
	t.enterAt(p)
	switch {
	case p.Control && p.Shift && !t.DopeSheet:
		about := t.valueAxis().Value(p.Y)
		t.values = axis.Zoomed(t.values, about, view.ZoomFactor(dy+dx), max(math.Abs(about)*1e-9, 1e-9), 1e300)
		t.ownValues = true
	case p.Control || p.Y < HeaderHeight && !p.Shift && dx == 0:
		t.zoomTime(t.time().Value(p.X), view.ZoomFactor(dy))
	case p.Shift:
		t.pan(2*(dx+dy), 0)
	default:
		t.pan(2*dx, 2*dy)
	}
}

func (t *Timeline) pan(dx, dy float64) {
	t.frames = axis.Shifted(t.frames, -dx/t.time().Scale)
	if t.DopeSheet {
		t.editor.Rows.By(-dy)
	} else if dy != 0 {
		t.values, t.ownValues = axis.Shifted(t.values, -dy/t.valueAxis().Scale), true
	}
	t.editor.Host.Redraw()
}
