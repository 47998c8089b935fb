package edit

import (
	"context"
	"fmt"
	"slices"

	"cueline/doc"
	"cueline/engine"
	"cueline/engine/curve"
	"cueline/internal/model/handles"
	"cueline/internal/model/query"
)

// InsertKey adds a key on a track's curve, and keeps the curve's shape. If the
// frame has a key, it returns that one.
func InsertKey(d *doc.Document, trackID string, frame int) (*doc.Document, doc.KeyRef, error) {
	return keyNear(d, trackID, frame, func(d *doc.Document) (*doc.Document, doc.KeyRef, error) { return insertKey(d, trackID, frame) })
}

func insertKey(d *doc.Document, trackID string, frame int) (*doc.Document, doc.KeyRef, error) {
	index, list, err := trackToKey(d, trackID, frame)
	if err != nil {
		return nil, doc.KeyRef{}, err
	}
	t, specs := d.Tracks[index], newSpecTable(d)
	i, found := t.Keys.Search(frame)
	if found {
		return d, doc.KeyRef{Track: trackID, Key: list[i].ID}, nil
	}
	sampler := specs.resolver.Compile(t).Sampler()
	k := doc.NewKeyframe(frame, sampler.Sample(float64(frame)).Value, "")
	if k.Value.Type() == doc.Untyped {
		k.Value = StartingValue(d, t)
	}
	switch {
	case len(list) == 0:
	case i == 0:
		list[0], k = extend(t, 0, handles.In, k)
	case i == len(list):
		list[i-1], k = extend(t, i-1, handles.Out, k)
	default:
		list[i-1], k, list[i] = specs.split(t, i-1, k, true)
	}
	list = slices.Insert(list, i, k)
	handles.HoldEnds(t, list)
	if !handlesFinite(&k) {
		return nil, doc.KeyRef{}, fmt.Errorf("the values of %q are too large to split its curve", t.Label())
	}
	out, err := finished(d, specs.addedTo(withKeys(d, index, list)), nil)
	return out, doc.KeyRef{Track: trackID, Key: k.ID}, err
}

// extend returns the track's end key i and a new key beyond it, with a level segment between them.
func extend(t *doc.Track, i int, side handles.Side, k doc.Keyframe) (end, added doc.Keyframe) {
	end = handles.Held(t, i)
	k.InterpolationID, k.Tangents = end.InterpolationID, inheritedTangents(end)
	if side == handles.Out {
		end.Slice = nil
	}
	if end.Tangents != nil {
		var level [doc.MaxChannels]curve.Bezier
		for c := range level {
			level[c] = curve.Bezier{X1: 1.0 / 3, X2: 2.0 / 3}
		}
		end = handles.Follow(end, side, level)
	}
	return end, k
}

// split returns keys i and i+1, and k between them, shaped as the one segment was.
// The parts of a Bezier ease get specs of their own if ownSpecs is set, and else tangents.
func (s *specTable) split(t *doc.Track, i int, k doc.Keyframe, ownSpecs bool) (from, middle, to doc.Keyframe) {
	from, to = handles.Held(t, i), handles.Held(t, i+1)
	segment := s.resolver.Segment(t, i)
	fraction := float64(k.Frame-from.Frame) / float64(to.Frame-from.Frame)
	k.InterpolationID = from.InterpolationID
	switch {
	case segment.Kind == engine.SegmentHold:
	case segment.Kind == engine.SegmentCustom:
		before, after := sliceOf(from, to), sliceOf(from, to)
		before.To = before.From + (before.To-before.From)*fraction
		after.From = before.To
		from.Slice, k.Slice = &before, &after
	case segment.Kind == engine.SegmentEase && (segment.Spec.Mode != doc.ModeCubicBezier || from.Value == to.Value):
	case segment.Kind == engine.SegmentEase && ownSpecs && s.splitEase(segment.Spec, fraction, &from, &k):
	default:
		var before, after [doc.MaxChannels]curve.Bezier
		for c := range k.Value.Type().ChannelCount() {
			before[c], after[c] = segment.Channels[c].Split(fraction)
		}
		k.Tangents = splitTangents(from, to)
		k = handles.Follow(handles.Follow(k, handles.In, before), handles.Out, after)
		from, to = handles.Follow(from, handles.Out, before), handles.Follow(to, handles.In, after)
	}
	return from, k, to
}

// splitTangents returns held tangents that turn automatic when the key is
// moved, if its neighbours' are, and else stay aligned.
func splitTangents(from, to doc.Keyframe) *doc.Tangents {
	t := &doc.Tangents{}
	for c := range from.Value.Type().ChannelCount() {
		t.Channels[c] = doc.Tangent{Mode: doc.TangentAligned, Held: true}
		for _, k := range [...]doc.Keyframe{to, from} {
			if k.Tangents != nil && !placesHandles(k.Tangents.Channels[c].Mode) {
				t.Channels[c].Mode = k.Tangents.Channels[c].Mode
			}
		}
	}
	return t
}

// splitEase gives each part a Bezier spec of its own, if both stay in the unit square.
func (s *specTable) splitEase(spec doc.Spec, fraction float64, from, middle *doc.Keyframe) bool {
	p1, p2 := engine.ControlPoints(spec)
	before, after := curve.Bezier{X1: p1.X, X2: p2.X, Y1: p1.Y, Y2: p2.Y, Y3: 1}.Split(fraction)
	var points [4]doc.Point
	for n, b := range [...]curve.Bezier{before, after} {
		points[2*n] = doc.Point{X: b.X1, Y: (b.Y1 - b.Y0) / (b.Y3 - b.Y0)}
		points[2*n+1] = doc.Point{X: b.X2, Y: (b.Y2 - b.Y0) / (b.Y3 - b.Y0)}
	}
	if slices.ContainsFunc(points[:], func(p doc.Point) bool { return !p.InUnitSquare() }) {
		return false
	}
	from.InterpolationID, middle.InterpolationID = s.addOwn(from.ID, points[0], points[1]), s.addOwn(middle.ID, points[2], points[3])
	return true
}

// maxBakedKeys keeps a slip of the hand from filling the memory.
const maxBakedKeys = 2_000_000

// BakeKeys puts a key on every step frames between neighbouring selected keys, joined
// by straight lines. It returns the selected keys and the new ones.
func BakeKeys(ctx context.Context, d *doc.Document, keys doc.KeySet, step int) (*doc.Document, doc.KeySet, error) {
	if step < 1 {
		return nil, nil, fmt.Errorf("the step is %d; it must be 1 frame or more", step)
	}
	specs, baked, room := newSpecTable(d), keys.Union(nil), maxBakedKeys
	out, err := specs.changeKeys(keys, func(t *doc.Track, selected map[string]bool) (list []doc.Keyframe, err error) {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		source := t.Keys.Slice()
		if !query.InOrder(source) {
			return nil, unsortedError(t)
		}
		sampler := specs.resolver.Compile(t).Sampler()
		bakes := func(i int) bool {
			return i >= 0 && i+1 < len(source) && selected[source[i].ID] && selected[source[i+1].ID] &&
				specs.resolver.Segment(t, i).Kind != engine.SegmentHold
		}
		for i, k := range source {
			arrives, leaves := bakes(i-1), bakes(i)
			if arrives || leaves {
				k = handles.Held(t, i)
			}
			if arrives {
				k = handles.Without(k, handles.In)
			}
			if !leaves {
				list = append(list, k)
				continue
			}
			room -= (source[i+1].Frame - k.Frame) / step
			if room < 0 {
				return nil, fmt.Errorf("that would add over %d keys; select fewer keys or a longer step", maxBakedKeys)
			}
			k = specs.eased(k, t.Path, linearEase)
			list = append(list, k)
			for frame := k.Frame + min(step, doc.MaxFrame); frame < source[i+1].Frame && ctx.Err() == nil; frame += step {
				list = append(list, doc.NewKeyframe(frame, sampler.Sample(float64(frame)).Value, k.InterpolationID))
				baked.Add(doc.KeyRef{Track: t.ID, Key: list[len(list)-1].ID})
			}
			if err := ctx.Err(); err != nil {
				return nil, err
			}
		}
		handles.HoldEnds(t, list)
		return list, nil
	})
	out, err = finished(d, out, err)
	return out, baked, err
}
