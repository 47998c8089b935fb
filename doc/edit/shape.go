package edit

import (
	"cmp"
	"errors"
	"math"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/model/handles"
)

// PasteShape gives the segment that leaves each key the shape of the one that leaves a key
// of source, scaled to its own length and rise. A channel copies the same channel, or if that
// does not rise, the one that rises most. The segments on either side stay as they are.
func PasteShape(d *doc.Document, keys doc.KeySet, source *doc.Document, from doc.KeyRef) (*doc.Document, error) {
	t, found := source.FindTrack(from.Track)
	if !found || t.Keys.Index(from.Key) < 0 {
		return nil, errors.New("the key whose ease was copied is gone")
	}
	i, resolver := t.Keys.Index(from.Key), engine.NewResolver(source)
	model, out := t.Keys.At(i), d
	ease := resolver.Spec(model.InterpolationID, t.Path)
	if n := source.CurveIndex(ease.CurveID); n >= 0 && ease.Mode == doc.ModeCustomCurve {
		var ids map[string]string
		out, ids = withCurvesOf(d, &doc.Document{Curves: source.Curves[n : n+1]})
		ease.CurveID = ids[ease.CurveID]
	}
	if err := checkEase(ease); err != nil {
		return nil, err
	}
	seen := seenShape{key: model}
	if i+1 < t.Keys.Len() {
		seen.segment, seen.rise = resolver.Segment(t, i), riseOf(model, t.Keys.At(i+1))
	}
	specs := newSpecTable(out)
	out, err := specs.changeKeysWithin(keys, around(keys), func(t *doc.Track, selected map[string]bool) ([]doc.Keyframe, error) {
		list := t.Keys.Slice()
		for i := range list {
			if !selected[list[i].ID] || list[i].Value.Type().ChannelCount() == 0 {
				continue
			}
			list[i] = specs.eased(heldAs(list[i], t, i), t.Path, ease)
			if i+1 < len(list) {
				list[i], list[i+1] = seen.between(list[i], handles.Without(handles.Held(t, i+1), handles.In))
			}
		}
		return settle(t, list, framesOf(list), Refuse)
	})
	return finished(d, out, err)
}

// seenShape is a segment to copy.
type seenShape struct {
	key     doc.Keyframe
	segment engine.Segment
	rise    doc.Channels
}

func riseOf(from, to doc.Keyframe) (rise doc.Channels) {
	for c := range rise {
		rise[c] = to.Value.Channels()[c] - from.Value.Channels()[c]
	}
	return rise
}

// between adds what the spec does not represent to two held keys that already follow it.
func (s *seenShape) between(from, to doc.Keyframe) (doc.Keyframe, doc.Keyframe) {
	shape, slice := s.segment.Channels, cmp.Or(s.key.Slice, &doc.CurveSlice{})
	scaled := *slice
	for c, rise := range riseOf(from, to) {
		model := s.model(c, from.Value.Type())
		factor := 1.0 // a bump between two equal values keeps its height
		if s.rise[model] != 0 {
			factor = rise / s.rise[model]
		}
		b, v0, v1 := s.segment.Channels[model], from.Value.Channels()[c], to.Value.Channels()[c]
		b.Y0, b.Y1, b.Y2, b.Y3 = v0, v0+(b.Y1-b.Y0)*factor, v1+(b.Y2-b.Y3)*factor, v1
		shape[c], scaled.Amplitude[c] = b, slice.Amplitude[model]*factor
	}
	switch {
	case s.segment.Kind == engine.SegmentFree:
		return handles.Shaped(from, to, shape)
	case s.segment.Kind == engine.SegmentCustom && s.key.Slice != nil:
		clear(scaled.Amplitude[from.Value.Type().ChannelCount():])
		from.Slice = &scaled
	}
	return from, to
}

// model returns the channel whose shape channel c of a value of that type copies.
func (s *seenShape) model(c int, target doc.ValueType) (most int) {
	for other, rise := range s.rise {
		if math.Abs(rise) > math.Abs(s.rise[most]) {
			most = other
		}
	}
	if target.ChannelCount() == s.key.Value.Type().ChannelCount() && (s.rise[c] != 0 || s.rise[most] == 0) {
		return c
	}
	return most
}
