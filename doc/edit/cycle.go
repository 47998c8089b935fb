package edit

import (
	"fmt"
	"slices"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/model/euler"
	"cueline/internal/model/handles"
	"cueline/internal/model/metric"
	"cueline/internal/model/query"
)

// SetExtrapolation sets what the tracks of those keys do before their first key and after their last. A side that is not set stays.
func SetExtrapolation(d *doc.Document, keys doc.KeySet, before, after doc.Optional[doc.Extrapolation]) (*doc.Document, error) {
	if known := doc.Extrapolations(); !slices.Contains(known, before.Value) || !slices.Contains(known, after.Value) {
		return nil, fmt.Errorf("a curve can go on only as one of %v", known)
	}
	positions, err := tracksOf(d, keys)
	if err != nil {
		return nil, err
	}
	tracks, rotations := slices.Clone(d.Tracks), splitRotationsOf(d)
	for _, i := range positions {
		t := *tracks[i]
		t.Before, t.After = before.Or(t.Before), after.Or(t.After)
		if rotations.closesFlipped(tracks[i]) {
			t.Before, t.After = withoutOffset(t.Before), withoutOffset(t.After)
		}
		switch {
		case t.Before == tracks[i].Before && t.After == tracks[i].After:
		case t.Locked:
			return nil, lockedError(&t)
		case !query.HasCurve(&t) && (t.Before != doc.ExtrapolateHold || t.After != doc.ExtrapolateHold):
			return nil, fmt.Errorf("%q has no curve to repeat; duplicate its keys instead", t.Label())
		case t.Cycles() != tracks[i].Cycles() && t.Keys.Len() > 1:
			list := t.Keys.Slice() // automatic end tangents follow the cycle
			release(list, 0, 0)
			release(list, len(list)-1, len(list)-1)
			tracks[i] = t.WithKeys(t.Keys.Replace(list))
		default:
			tracks[i] = &t
		}
	}
	if slices.Equal(tracks, d.Tracks) {
		return d, nil
	}
	d = d.Clone()
	d.Tracks = tracks
	return d, nil
}

// closesFlipped reports whether t is a rotation that ends in its first orientation, on the flipped branch.
// A cycle of it adds no rotation, although its angles differ.
func (r splitRotations) closesFlipped(t *doc.Track) bool {
	last := t.Keys.Len() - 1
	if last < 1 {
		return false
	}
	branch := r.branch(t, 0, last)
	if !branch.Flips {
		return false
	}
	from, _ := r.keyedAt(t, t.Keys.At(0).Frame)
	to, _ := r.keyedAt(t, t.Keys.At(last).Frame)
	return euler.Angle(euler.Quat(from), euler.Quat(to)) <= metric.DefaultMaxAngle
}

func withoutOffset(e doc.Extrapolation) doc.Extrapolation {
	if e == doc.ExtrapolateCycleWithOffset {
		return doc.ExtrapolateCycle
	}
	return e
}

// closes reports whether a loop that arrives at one value of t may go on from another: they are equal, or angles within the tolerance.
func closes(t *doc.Track, a, b doc.Value) bool {
	if _, isAngle := firstAxis(t); isAngle {
		return euler.Travel(rotatorOf(t, a), rotatorOf(t, b)) <= metric.DefaultMaxAngle
	}
	return a == b
}

// checkLap refuses a track that cannot loop. One key is a constant, which loops as it is.
func checkLap(t *doc.Track) error {
	list := t.Keys.Slice()
	switch {
	case !query.HasCurve(t) || len(list) == 0:
		return fmt.Errorf("%q is no loop: that needs a curve with two keys or more", t.Label())
	case !query.InOrder(list) || len(slices.Compact(framesOf(list))) < len(list):
		return unsortedError(t)
	case slices.ContainsFunc(list, func(k doc.Keyframe) bool { return k.Value.Type() != list[0].Value.Type() }):
		return fmt.Errorf("the keys of %q differ in type; fix them from the problems panel first", t.Label())
	}
	return nil
}

// cycleGain returns what a track adds to its values with each cycle.
func cycleGain(t *doc.Track) (gain doc.Channels) {
	if t.Before == doc.ExtrapolateCycleWithOffset || t.After == doc.ExtrapolateCycleWithOffset {
		return cycleRise(t)
	}
	return gain
}

// OffsetCycle plays the whole tracks of those keys that many frames later, between the same first and last
// frames: what passes the end comes round to the start. Where the two ends differ, the frame before their seam steps.
func OffsetCycle(d *doc.Document, keys doc.KeySet, frames int) (*doc.Document, error) {
	specs, rotations := newSpecTable(d), splitRotationsOf(d).selected(keys)
	out, err := specs.changeKeys(keys, func(t *doc.Track, _ map[string]bool) ([]doc.Keyframe, error) {
		if err := checkLap(t); err != nil || t.Keys.Len() == 1 {
			return t.Keys.Slice(), err
		}
		first, last := keySpan(t)
		period := last - first
		shift := (frames%period + period) % period
		cycles, gain := (float64(frames)-float64(shift))/float64(period), cycleGain(t)
		lift := func(list []doc.Keyframe, cycles float64) []doc.Keyframe {
			for i := range list {
				list[i].Value = raised(list[i].Value, gain, -cycles)
			}
			return list
		}
		if shift == 0 {
			return lift(t.Keys.Slice(), cycles), nil
		}
		cut := doc.NewKeys(specs.cut(t, last-shift)...)
		wrapped, rest := lift(part(cut, last-shift, last, shift-period), cycles+1), lift(part(cut, first, last-shift, shift), cycles)
		if gain == (doc.Channels{}) {
			branch := rotations.branch(t, t.Keys.Len()-1, 0)
			for i, k := range wrapped {
				wrapped[i] = rebranched(t, k, branch)
			}
			if end := &wrapped[len(wrapped)-1]; closes(t, end.Value, rest[0].Value) {
				end.Value = rest[0].Value
			}
		}
		// The two ends become one key, and the key at the cut two: so the last key's id stays on the last frame.
		rest[len(rest)-1].ID, rest[len(rest)-1].Extra, wrapped[len(wrapped)-1].ID =
			wrapped[len(wrapped)-1].ID, wrapped[len(wrapped)-1].Extra, ""
		list := named(specs.spliced(t, wrapped, rest))
		seam, _ := slices.BinarySearch(framesOf(list), first+shift)
		handles.Align(list, seam)
		return settle(t, list, framesOf(list), Refuse)
	})
	return finished(d, out, err)
}

// MakeSeamless lets the whole tracks of those keys loop with no jump and no jolt: the last key takes the first one's
// value, unless the track cycles with an offset, and both take the mean of their slopes.
// A rotation ends in its first orientation, by the angles nearest to its own, so it keeps its whole turns.
func MakeSeamless(d *doc.Document, keys doc.KeySet) (*doc.Document, error) {
	specs, rotations := newSpecTable(d), splitRotationsOf(d)
	out, err := specs.changeKeys(keys, func(t *doc.Track, _ map[string]bool) ([]doc.Keyframe, error) {
		if err := checkLap(t); err != nil || t.Keys.Len() == 1 {
			return t.Keys.Slice(), err
		}
		list := t.Keys.Slice()
		last := len(list) - 1
		var branch euler.Branch
		if cycleGain(t) == (doc.Channels{}) {
			branch = rotations.branch(t, 0, last)
			list[last] = list[last].WithValue(rebranched(t, list[0], branch).Value)
		}
		axis, _ := firstAxis(t)
		closed := holding(t, list...)
		start, end := specs.resolver.Segment(closed, 0), specs.resolver.Segment(closed, last-1)
		for _, kind := range [...]engine.SegmentKind{start.Kind, end.Kind} {
			if kind == engine.SegmentHold || kind == engine.SegmentCustom {
				return list, nil // such a segment has no handles
			}
		}
		outLength, inLength := float64(list[1].Frame-list[0].Frame), float64(list[last].Frame-list[last-1].Frame)
		leaves, arrives := doc.Tangents{Out: true}, doc.Tangents{In: true}
		for c := range t.ValueType().ChannelCount() {
			out, in := grabbable(handles.Of(start.Channels[c], handles.Out)), grabbable(handles.Of(end.Channels[c], handles.In))
			sign := branch.Sign(axis + c)
			slope := (out.Value/(out.Time*outLength) - sign*in.Value/(in.Time*inLength)) / 2
			out.Value, in.Value = slope*out.Time*outLength, -sign*slope*in.Time*inLength
			leaves.Channels[c] = doc.Tangent{Mode: doc.TangentAligned, In: in, Out: out}
			arrives.Channels[c] = leaves.Channels[c]
		}
		list[0].Tangents, list[last].Tangents = &leaves, &arrives
		return settle(t, list, framesOf(list), Refuse)
	})
	return finished(d, out, err)
}

// grabbable returns a handle that is long enough to have a slope, and stays within its segment.
func grabbable(h doc.Handle) doc.Handle {
	const shortest = 0.05
	if h.Time < shortest {
		return doc.Handle{Time: 1.0 / 3, Value: h.Value}
	}
	return doc.Handle{Time: min(h.Time, 1), Value: h.Value / max(h.Time, 1)}
}
