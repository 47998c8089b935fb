package edit

import (
	"math"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/model/handles"
	"cueline/internal/model/query"
)

// SetTangentMode frees the keys from their specs on both sides, with that mode on
// all channels but the spared ones, which keep their shape.
func SetTangentMode(d *doc.Document, keys doc.KeySet, mode doc.TangentMode, spared [doc.MaxChannels]bool) (*doc.Document, error) {
	specs := newSpecTable(d)
	out, err := specs.changeKeysWithin(keys, around(keys), func(t *doc.Track, selected map[string]bool) ([]doc.Keyframe, error) {
		list := t.Keys.Slice()
		if !query.InOrder(list) {
			return nil, unsortedError(t)
		}
		for i, k := range list {
			if !selected[k.ID] || k.Value.Type().ChannelCount() == 0 {
				continue
			}
			if leaves := specs.resolver.Spec(k.InterpolationID, t.Path).Mode; leaves == doc.ModeStep || leaves == doc.ModeCustomCurve {
				list[i] = specs.eased(k, t.Path, linearEase) // tangents do nothing under those
			}
			tangents := doc.Tangents{In: true, Out: true}
			for c := range k.Value.Type().ChannelCount() {
				switch {
				case spared[c] && k.Tangents != nil && k.Tangents.In && k.Tangents.Out:
					tangents.Channels[c] = k.Tangents.Channels[c]
				case spared[c]:
					tangents.Channels[c] = shownTangent(specs.resolver, t, i, c, doc.TangentBroken)
				case placesHandles(mode):
					tangents.Channels[c] = shownTangent(specs.resolver, t, i, c, mode)
				default:
					tangents.Channels[c].Mode = mode
				}
			}
			list[i].Tangents = &tangents
		}
		return settle(t, list, framesOf(list), Refuse)
	})
	return finished(d, out, err)
}

// shownTangent returns the handles that key i shows now, under another mode.
func shownTangent(r *engine.Resolver, t *doc.Track, i, c int, mode doc.TangentMode) doc.Tangent {
	shown := func(segment int, side handles.Side) doc.Handle {
		if segment >= 0 && segment+1 < t.Keys.Len() {
			if s := r.Segment(t, segment); s.Kind == engine.SegmentEase || s.Kind == engine.SegmentFree {
				return handles.Of(s.Channels[c], side)
			}
		}
		return doc.Handle{Time: 1.0 / 3}
	}
	return doc.Tangent{Mode: mode, In: shown(i-1, handles.In), Out: shown(i, handles.Out)}
}

// ClearTangents lets specs shape both sides of the keys again.
func ClearTangents(d *doc.Document, keys doc.KeySet) (*doc.Document, error) {
	return changeKeysWithin(d, keys, around(keys), func(t *doc.Track, selected map[string]bool) ([]doc.Keyframe, error) {
		list := t.Keys.Slice()
		for i := range list {
			if selected[list[i].ID] {
				list[i].Tangents = nil
			}
		}
		return list, nil
	})
}

// HandleRef names one of a key's two Bezier handles on one channel.
type HandleRef struct {
	Key doc.KeyRef
	// Out is the handle of the segment that leaves the key; else of the one that arrives.
	Out     bool
	Channel int
}

func movedTangent(t *doc.Track, i int, h HandleRef, fraction, rise float64) *doc.Tangents {
	keys, tangent := t.Keys, engine.ResolveTangent(t, i, h.Channel)
	tangent.Held = false
	if tangent.Mode == doc.TangentLinear {
		tangent.Mode = doc.TangentBroken
	} else if tangent.Mode != doc.TangentBroken {
		tangent.Mode = doc.TangentAligned
	}
	moved, other, step := &tangent.Out, &tangent.In, 1
	if !h.Out {
		moved, other, step, fraction = other, moved, -1, 1-fraction
	}
	*moved = doc.Handle{Time: fraction, Value: rise}
	if behind := i - step; tangent.Mode == doc.TangentAligned && behind >= 0 && behind < keys.Len() {
		const shortest = 0.01 // a handle with no length has no slope for the other to follow
		moved.Time = max(moved.Time, shortest)
		length := func(j int) float64 { return math.Abs(float64(keys.At(j).Frame - keys.At(i).Frame)) }
		other.Value = -rise / (moved.Time * length(i+step)) * other.Time * length(behind)
	}
	tangents := *keys.At(i).Tangents
	tangents.Channels[h.Channel] = tangent
	return &tangents
}
