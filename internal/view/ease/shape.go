package ease

import (
	"errors"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/engine"
)

// overshoots reports whether a Bezier spec's points leave the values that a spec in a file may have.
func overshoots(spec doc.Spec) bool {
	return spec.Mode == doc.ModeCubicBezier && (spec.P1.Y < 0 || spec.P1.Y > 1 || spec.P2.Y < 0 || spec.P2.Y > 1)
}

// unitRise returns a document whose one track goes from 0 to 1 over one frame, as the spec says; by free tangents if it overshoots.
func unitRise(spec doc.Spec, curves []doc.Curve) *doc.Document {
	spec.ID = "shown"
	from, to := doc.Keyframe{ID: "from", Value: doc.FloatValue(0), InterpolationID: spec.ID},
		doc.Keyframe{ID: "to", Frame: 1, Value: doc.FloatValue(1)}
	if overshoots(spec) {
		from.Tangents = &doc.Tangents{Out: true,
			Channels: [doc.MaxChannels]doc.Tangent{{Mode: doc.TangentBroken, Out: doc.Handle{Time: spec.P1.X, Value: spec.P1.Y}}}}
		to.Tangents = &doc.Tangents{In: true,
			Channels: [doc.MaxChannels]doc.Tangent{{Mode: doc.TangentBroken, In: doc.Handle{Time: 1 - spec.P2.X, Value: spec.P2.Y - 1}}}}
		spec = doc.Spec{ID: spec.ID, Mode: doc.ModeLinear}
	}
	d := &doc.Document{Specs: []doc.Spec{spec}, Curves: curves}
	d.Tracks = []*doc.Track{doc.NewTrack("rise", "", doc.TrackProperty, "", "", from, to)}
	return d
}

// Samples returns a spec's values from 0 to 1, at that many even steps. It may name one of the curves.
func Samples(spec doc.Spec, curves []doc.Curve, count int) []float64 {
	d := unitRise(spec, curves)
	sampler, values := engine.NewResolver(d).Compile(d.Tracks[0]).Sampler(), make([]float64, count)
	for i := range values {
		values[i] = sampler.Float(float64(i) / float64(count-1))
	}
	return values
}

// ApplyControlPoints shapes the segments that leave the keys with those control points: by an ease if they are in the unit
// square, and else by free tangents.
func ApplyControlPoints(d *doc.Document, keys doc.KeySet, p1, p2 doc.Point) (*doc.Document, error) {
	spec := doc.Spec{Mode: doc.ModeCubicBezier, P1: p1, P2: p2}
	if min(p1.X, p2.X) < 0 || max(p1.X, p2.X) > 1 {
		return nil, errors.New("a point's x must be within 0 to 1, since a handle stays within its segment's time")
	} else if overshoots(spec) {
		return edit.PasteShape(d, keys, unitRise(spec, nil), doc.KeyRef{Track: "rise", Key: "from"})
	}
	// One key that follows its spec gets a spec of its own, which later drags change in place.
	for id, ids := range keys {
		for key := range ids {
			if t, ok := d.FindTrack(id); ok && keys.Len() == 1 && followsSpec(d, t, t.Keys.Index(key)) {
				return edit.ShapeEase(d, doc.KeyRef{Track: id, Key: key}, p1, p2)
			}
			return edit.ApplyEase(d, keys, spec)
		}
	}
	return d, nil
}

func followsSpec(d *doc.Document, t *doc.Track, i int) bool {
	return i >= 0 && (i+1 == t.Keys.Len() || engine.NewResolver(d).Segment(t, i).Kind != engine.SegmentFree)
}
