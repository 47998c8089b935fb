package timeline

import (
	"fmt"
	"math"
	"slices"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/engine"
	"cueline/internal/editor/session"
	"cueline/internal/render/paint"
	"cueline/internal/view"
	"cueline/internal/view/manipulator"
	"cueline/internal/view/words"
)

// The least width of a segment, on average, for its handles to be told apart: beside a selected key, and elsewhere.
const (
	roomForHandles    = 7
	roomForAllHandles = 24
)

// tangentHandles returns the handles of the segments on each side of the selected keys and, with all, faint ones of the rest.
func tangentHandles(t *Timeline, traces []trace, all bool) (manipulators []manipulator.Manipulator) {
	const mostCurves = 6 // beyond that, all handles are a thicket
	if t.Speed || t.isPlot {
		return nil
	}
	var faint []manipulator.Manipulator
	for n := range traces {
		tr := &traces[n]
		if tr.track.Source().Locked {
			continue
		}
		first, end, _ := t.crowded(tr)
		first, end = max(first-1, 0), min(end, tr.track.Len()-1)
		marked := t.selectionOn(tr.track, tr.channel)
		from, _ := slices.BinarySearch(marked.positions, first)
		to, _ := slices.BinarySearch(marked.positions, end+1)
		for m := from; m < to && float64(to-from)*roomForHandles < t.bounds.W; m++ {
			key := marked.positions[m]
			if key > first && !marked.has(key-1) {
				manipulators = append(manipulators, segmentHandles(t, tr, key-1, false)...)
			}
			if key < end {
				manipulators = append(manipulators, segmentHandles(t, tr, key, false)...)
			}
		}
		for i := first; all && len(traces) <= mostCurves && i < end && float64(end-first)*roomForAllHandles < t.bounds.W; i++ {
			if !marked.has(i) && !marked.has(i+1) {
				faint = append(faint, segmentHandles(t, tr, i, true)...)
			}
		}
	}
	return append(faint, manipulators...)
}

// segmentHandles returns the handles between key i and the next. A level segment has no faint ones.
func segmentHandles(t *Timeline, tr *trace, i int, faint bool) (manipulators []manipulator.Manipulator) {
	program, track := t.editor.Session.Program(), tr.track
	segment := program.Resolver().Segment(track.Source(), i)
	x, b := t.time().Between(track.KeyFrame(i), track.KeyFrame(i+1)), segment.Channels[tr.channel]
	switch v0, v1 := track.KeyNumber(i, tr.channel), track.KeyNumber(i+1, tr.channel); segment.Kind {
	case engine.SegmentHold:
	case engine.SegmentCustom:
		if c := program.Document().CurveIndex(segment.Spec.CurveID); c >= 0 && !faint && track.Source().Keys.At(i).Slice == nil && v0 != v1 {
			return manipulator.OfCurve(program.Document().Curves[c], x, tr.axis.Between(v0, v1), tr.colour)
		}
	case engine.SegmentEase, engine.SegmentFree:
		if faint && v0 == v1 && b.Y1 == v0 && b.Y2 == v0 {
			return nil
		}
		manipulators = []manipulator.Manipulator{tangentHandle(t, tr, i, i+1, paint.Pt(x.At(b.X1), tr.axis.At(b.Y1))),
			tangentHandle(t, tr, i+1, i, paint.Pt(x.At(b.X2), tr.axis.At(b.Y2)))}
		manipulators[0].Faint, manipulators[1].Faint = faint, faint
	}
	return manipulators
}

// handleShape returns how the handle on one side of a key is drawn, and its name.
func handleShape(k doc.Keyframe, out bool, channel int) (manipulator.Shape, string) {
	if k.Tangents == nil || out && !k.Tangents.Out || !out && !k.Tangents.In {
		return manipulator.Handle, "Ease handle"
	}
	switch k.Tangents.Channels[channel].Mode {
	case doc.TangentBroken:
		return manipulator.Broken, "Broken handle"
	case doc.TangentAligned:
		return manipulator.Aligned, "Aligned handle · drag with Ctrl or Alt to break it"
	default:
		return manipulator.Automatic, "Automatic handle · drag with Ctrl or Alt to break it"
	}
}

// tangentHandle returns the handle of a key that points at another.
func tangentHandle(t *Timeline, tr *trace, key, other int, at paint.Point) manipulator.Manipulator {
	s, time := t.editor.Session, t.time()
	h := edit.HandleRef{Key: refOf(tr.track, key), Out: other > key, Channel: tr.channel}
	g := manipulator.Manipulator{At: at, Anchor: t.keyPoint(tr, key), Colour: tr.colour, Name: "Drag handle"}
	g.Shape, g.Tip = handleShape(tr.track.Source().Keys.At(key), h.Out, tr.channel)
	own, span := tr.track.KeyFrame(key), tr.track.KeyFrame(other)-tr.track.KeyFrame(key)
	selected := t.selectionOn(tr.track, tr.channel).has(key)
	g.Drag = func(to paint.Point, p view.Pointer) (session.Edit, string) {
		fraction := min(max((time.Value(to.X)-own)/span, 0), 1)
		drag := edit.Drag{Frame: own + fraction*span, Value: tr.axis.Value(to.Y), Break: p.Control || p.Alt}
		if selected {
			drag.With = alongWith(s, tr)
		}
		rise, slope := drag.Value-tr.track.KeyNumber(key, tr.channel), "vertical"
		if fraction > 0 {
			slope = words.Short(rise/(fraction*span), 3) + " a frame"
		}
		status := fmt.Sprintf("Frame %s · %s %s (%s) · slope %s · length %.0f %%", words.Short(math.Round(drag.Frame*10)/10, 9),
			tr.channelName(), words.Short(tr.axis.Rounded(drag.Value), 6), signed(tr.axis.Rounded(rise)), slope, 100*fraction)
		return session.Plain(func(d *doc.Document) (*doc.Document, error) { return edit.DragHandle(d, h, drag) }), status
	}
	return g
}

// alongWith returns the selected keys whose handles follow one on a trace: those of the same channel, on any track.
func alongWith(s *session.Session, tr *trace) (with edit.Selection) {
	selected, d := s.Keys().Selected()[tr.place], s.Committed()
	with[tr.place] = doc.KeySet{}
	for _, track := range d.Tracks {
		whole, place := track.Channel.Place()
		if whole == doc.Untyped {
			whole, place = track.ValueType(), tr.place
		}
		if selected[track.ID] != nil && !track.Locked && whole == tr.whole && place == tr.place {
			with[tr.place][track.ID] = selected[track.ID]
		}
	}
	return with
}
