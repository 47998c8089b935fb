package edit

import (
	"math"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/model/handles"
	"cueline/internal/model/query"
)

// ReverseKeys plays the keys backwards within their span: it mirrors them, and each ease
// between them. A stepped value is held for as long as before, so it passes to the key at
// the other end of its hold. Events and sounds only change places.
func ReverseKeys(d *doc.Document, keys doc.KeySet, policy OnCollision) (*doc.Document, error) {
	first, last, _ := query.Span(d, keys)
	specs := newSpecTable(d)
	out, err := specs.changeKeys(keys, func(t *doc.Track, selected map[string]bool) ([]doc.Keyframe, error) {
		list, err := specs.reversed(t, func(id string) bool { return selected[id] }, first, last, policy)
		return named(list), err
	})
	return finished(d, out, err)
}

// reversed returns a track's keys with the selected ones played backwards between two frames.
func (s *specTable) reversed(t *doc.Track, selected func(id string) bool, first, last int, policy OnCollision) ([]doc.Keyframe, error) {
	list := t.Keys.Slice()
	origins, holds := framesOf(list), map[string]doc.Value{}
	var picked []int
	for i, k := range list {
		if selected(k.ID) {
			picked = append(picked, i)
		}
	}
	for n, i := range picked {
		// The key now leaves by the segment that it used to arrive by.
		k := mirrored(atFrame(handles.Held(t, i), first+last-list[i].Frame))
		if n == 0 {
			k.InterpolationID, k.Slice = t.Keys.At(picked[len(picked)-1]).InterpolationID, t.Keys.At(picked[len(picked)-1]).Slice
		} else {
			earlier := t.Keys.At(picked[n-1])
			k.InterpolationID, k.Slice = s.reversedEase(t, earlier, k)
			if query.HasCurve(t) && s.steps(t, earlier) && earlier.Value != k.Value && earlier.Value.Type() == k.Value.Type() {
				holds[k.ID] = earlier.Value
			}
		}
		list[i] = k
		if n > 0 && n+1 < len(picked) && picked[n+1]-picked[n-1] == 2 && t.Keys.At(i).Tangents != nil {
			list[i].Tangents = mirrored(t.Keys.At(i)).Tangents // its neighbours are mirrored too, so it needs no holding
		}
	}
	list, err := settle(t, list, origins, policy)
	if err != nil || len(holds) == 0 {
		return list, err
	}
	s.refresh()
	mirror, out := holding(t, list...), make([]doc.Keyframe, 0, len(list)+1)
	for i, k := range list {
		value, steps := holds[k.ID]
		if _, nextSteps := holds[list[min(i+1, len(list)-1)].ID]; steps || nextSteps || i > 0 && out[len(out)-1].Value != list[i-1].Value {
			k = handles.Held(mirror, i)
		}
		out = append(out, k)
		if steps {
			out[len(out)-1].ID, out[len(out)-1].Extra = "", nil
			out = s.spliced(t, out, []doc.Keyframe{k.WithValue(value)})
			if i == 0 && len(out) == 2 {
				out[0].Frame = min(out[0].Frame, max(first, 0)) // the value that used to hold to the end
			}
		}
	}
	return out, nil
}

func mirrored(k doc.Keyframe) doc.Keyframe {
	if k.Tangents != nil {
		t := *k.Tangents
		t.In, t.Out = t.Out, t.In
		for c := range t.Channels {
			t.Channels[c].In, t.Channels[c].Out = t.Channels[c].Out, t.Channels[c].In
		}
		k.Tangents = &t
	}
	return k
}

// reversedEase returns what makes to's segment play from's backwards.
func (s *specTable) reversedEase(t *doc.Track, from, to doc.Keyframe) (specID string, slice *doc.CurveSlice) {
	spec := s.resolver.Spec(from.InterpolationID, t.Path)
	switch symmetric := math.Abs(spec.P1.X+spec.P2.X-1)+math.Abs(spec.P1.Y+spec.P2.Y-1) < 1e-12; {
	case spec.Mode == doc.ModeCubicBezier && !symmetric:
		p1, p2 := engine.ControlPoints(spec)
		return s.addOwn(to.ID, doc.Point{X: 1 - p2.X, Y: 1 - p2.Y}, doc.Point{X: 1 - p1.X, Y: 1 - p1.Y}), nil
	case spec.Mode == doc.ModeCustomCurve && (from.Slice != nil || s.doc.CurveIndex(spec.CurveID) >= 0):
		part := sliceOf(from, to)
		part.From, part.To = part.To, part.From
		return from.InterpolationID, &part
	}
	return from.InterpolationID, nil
}
