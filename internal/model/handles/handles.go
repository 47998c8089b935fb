// Package handles changes one side of a key's tangents and leaves the rest of
// the curve as it is. Edits and key reduction share it.
package handles

import (
	"math"

	"cueline/doc"
	"cueline/engine"
	"cueline/engine/curve"
)

// Side is the segment that a handle shapes.
type Side uint8

// The two sides of a key.
const (
	In Side = iota
	Out
)

// Held returns key i with the handles that its modes give it now, so that they
// stay as they are when its neighbours change.
func Held(t *doc.Track, i int) doc.Keyframe {
	k := t.Keys.At(i)
	if k.Tangents == nil {
		return k
	}
	held := *k.Tangents
	for c := range k.Value.Type().ChannelCount() {
		held.Channels[c] = engine.ResolveTangent(t, i, c)
		held.Channels[c].Held = held.Channels[c].Mode != doc.TangentBroken
	}
	if held != *k.Tangents {
		k.Tangents = &held
	}
	return k
}

// HoldEnds holds both end keys of an edited copy of t's keys, if t cycles and the edit reached a segment at either end.
// An end's automatic handles depend on both of those segments.
func HoldEnds(t *doc.Track, keys []doc.Keyframe) {
	oldLast, last := t.Keys.Len()-1, len(keys)-1
	if !t.Cycles() || min(oldLast, last) < 1 {
		return
	}
	same := func(old, i int) bool { return t.Keys.At(old).Equal(keys[i]) }
	if same(0, 0) && same(1, 1) && same(oldLast-1, last-1) && same(oldLast, last) {
		return
	}
	if same(0, 0) {
		keys[0] = Held(t, 0)
	}
	if same(oldLast, last) {
		keys[last] = Held(t, oldLast)
	}
}

// Of returns a segment's handle on the key that has the segment on that side.
func Of(segment curve.Bezier, side Side) doc.Handle {
	if side == Out {
		return doc.Handle{Time: segment.X1, Value: segment.Y1 - segment.Y0}
	}
	return doc.Handle{Time: 1 - segment.X2, Value: segment.Y2 - segment.Y3}
}

// Follow returns k, which must be held, with its handles on one side taken from a segment's curves.
func Follow(k doc.Keyframe, side Side, segment [doc.MaxChannels]curve.Bezier) doc.Keyframe {
	var t doc.Tangents
	if k.Tangents != nil {
		t = *k.Tangents
	}
	for c := range k.Value.Type().ChannelCount() {
		if k.Tangents == nil {
			t.Channels[c].Mode = doc.TangentBroken
		}
		if side == Out {
			t.Out, t.Channels[c].Out = true, Of(segment[c], Out)
		} else {
			t.In, t.Channels[c].In = true, Of(segment[c], In)
		}
	}
	k.Tangents = &t
	return k
}

// Without returns k with that side following its spec again.
func Without(k doc.Keyframe, side Side) doc.Keyframe {
	if k.Tangents == nil {
		return k
	}
	t := *k.Tangents
	t.In, t.Out = t.In && side != In, t.Out && side != Out
	if !t.In && !t.Out {
		k.Tangents = nil
	} else if t != *k.Tangents {
		k.Tangents = &t
	}
	return k
}

// Broken returns k, which must be held, with its handles independent for good.
func Broken(k doc.Keyframe) doc.Keyframe {
	if k.Tangents != nil {
		t := *k.Tangents
		for c := range k.Value.Type().ChannelCount() {
			t.Channels[c].Mode, t.Channels[c].Held = doc.TangentBroken, false
		}
		k.Tangents = &t
	}
	return k
}

// Shaped returns two held keys with the segment between them following those curves.
func Shaped(from, to doc.Keyframe, segment [doc.MaxChannels]curve.Bezier) (doc.Keyframe, doc.Keyframe) {
	return Follow(Broken(from), Out, segment), Follow(Broken(to), In, segment)
}

// Align marks the Broken channels of key i as Aligned where its handles lie on one
// line, or it has but one segment. The curve stays as it is.
func Align(keys []doc.Keyframe, i int) {
	k := &keys[i]
	if k.Tangents == nil {
		return
	}
	t, end := *k.Tangents, i == 0 || i == len(keys)-1
	for c := range k.Value.Type().ChannelCount() {
		tangent, straight := &t.Channels[c], end
		if !end && t.In && t.Out && tangent.In.Time > 0 && tangent.Out.Time > 0 {
			in := -tangent.In.Value / (tangent.In.Time * float64(k.Frame-keys[i-1].Frame))
			out := tangent.Out.Value / (tangent.Out.Time * float64(keys[i+1].Frame-k.Frame))
			straight = math.Abs(in-out) <= 1e-9*math.Abs(in)+1e-14*math.Abs(k.Value.Channels()[c])
		}
		if straight && tangent.Mode == doc.TangentBroken {
			tangent.Mode, tangent.Held = doc.TangentAligned, false
		}
	}
	if t != *k.Tangents {
		k.Tangents = &t
	}
}
