package gltf

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"cueline/doc"
)

// The specs of imported keys. They have no path, so they suit any track, and every
// key names one, since a path's default may be an ease.
const (
	specLinear = "Interpolation.glTF.Linear"
	specStep   = "Interpolation.glTF.Step"
)

// keyNames holds the ids of keys on some frames, which they come from. They share one
// string, which leaves the collector one object to mark in place of thousands.
type keyNames struct {
	text   string
	frames []int32
	ends   []uint32
}

func nameKeys(knots []knot) *keyNames {
	names := &keyNames{frames: make([]int32, len(knots)), ends: make([]uint32, len(knots)+1)}
	var text strings.Builder
	text.Grow(len(knots) * len("Key.1234"))
	id := append(make([]byte, 0, 16), "Key."...)
	for i := range knots {
		text.Write(strconv.AppendInt(id, int64(knots[i].frame), 10))
		names.frames[i], names.ends[i+1] = int32(knots[i].frame), uint32(text.Len())
	}
	names.text = text.String()
	return names
}

// namesFor returns the ids of a channel's keys. Channels with the same key times mostly have the same knots, and share them.
func (t *timeline) namesFor(knots []knot) *keyNames {
	names := t.names.Load()
	if names == nil || !slices.EqualFunc(names.frames, knots, func(frame int32, k knot) bool { return int(frame) == k.frame }) {
		names = nameKeys(knots)
		t.names.Store(names)
	}
	return names
}

// keyframes turns knots into keys.
func keyframes(knots []knot, names *keyNames, valueType doc.ValueType) doc.Keys {
	i := 0
	return doc.FillKeys(len(knots), func(key *doc.Keyframe) {
		k := &knots[i]
		*key = doc.Keyframe{
			ID: names.text[names.ends[i]:names.ends[i+1]], Frame: k.frame,
			Value: doc.ZeroValue(valueType).WithChannels(k.value), InterpolationID: specLinear,
		}
		if valueType == doc.TypeBool {
			key.Value = doc.BoolValue(k.value[0] != 0)
		}
		next := &knots[min(i+1, len(knots)-1)] // the last key goes on as it arrived
		if next.held {
			key.InterpolationID = specStep
		}
		if k.handles != nil || next.handles != nil {
			key.Tangents = tangents(&knots[max(i-1, 0)], k, next, valueType.ChannelCount())
		}
		i++
	})
}

// tangents returns the handles on both sides of k, which is next too if it is the last.
func tangents(previous, k, next *knot, channels int) *doc.Tangents {
	t := &doc.Tangents{In: k.handles != nil, Out: next != k && next.handles != nil}
	for c := range channels {
		in, out := doc.Handle{Time: third}, doc.Handle{Time: third}
		if t.In {
			in = k.handles.arrive[c]
		}
		if t.Out {
			out = next.handles.leave[c]
		}
		t.Channels[c] = doc.Tangent{Mode: doc.TangentBroken, In: in, Out: out}
		if t.In && t.Out {
			inSlope, outSlope := -in.Value/in.Time/float64(k.frame-previous.frame), out.Value/out.Time/float64(next.frame-k.frame)
			if math.Abs(inSlope-outSlope) <= 1e-6*math.Abs(outSlope) {
				t.Channels[c].Mode = doc.TangentAligned
			}
		}
	}
	return t
}
