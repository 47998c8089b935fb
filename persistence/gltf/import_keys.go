package gltf

import (
	"math"
	"strconv"

	"cueline/doc"
)

// The specs of imported keys. They have no path, so they suit any track, and every
// key names one, since a path's default may be an ease.
const (
	specLinear = "Interpolation.glTF.Linear"
	specStep   = "Interpolation.glTF.Step"
)

// keyframes turns knots into keys, whose ids come from their frames.
func keyframes(knots []knot, valueType doc.ValueType) doc.Keys {
	var keys doc.KeysBuilder
	id := append(make([]byte, 0, 16), "Key."...)
	for i := range knots {
		k := &knots[i]
		key := doc.Keyframe{
			ID: string(strconv.AppendInt(id, int64(k.frame), 10)), Frame: k.frame,
			Value: doc.ZeroValue(valueType).WithChannels(k.value), InterpolationID: specLinear,
		}
		next := &knots[min(i+1, len(knots)-1)] // the last key goes on as it arrived
		if next.shape == held {
			key.InterpolationID = specStep
		}
		if k.shape == bent || next.shape == bent {
			key.Tangents = tangents(&knots[max(i-1, 0)], k, next, valueType.ChannelCount())
		}
		keys.Add(key)
	}
	return keys.Keys()
}

// tangents returns the handles of k. At a third of a segment they make it the
// cubic in time that glTF's Hermite segment is.
func tangents(previous, k, next *knot, channels int) *doc.Tangents {
	const third = 1.0 / 3
	t := &doc.Tangents{In: k.shape == bent, Out: next != k && next.shape == bent}
	for c := range channels {
		tangent := doc.Tangent{Mode: doc.TangentBroken, In: doc.Handle{Time: third}, Out: doc.Handle{Time: third}}
		if t.In {
			tangent.In.Value = k.arrive[c]
		}
		if t.Out {
			tangent.Out.Value = next.leave[c]
		}
		if t.In && t.Out {
			in, out := -tangent.In.Value/float64(k.frame-previous.frame), tangent.Out.Value/float64(next.frame-k.frame)
			if math.Abs(in-out) <= 1e-6*math.Abs(out) {
				tangent.Mode = doc.TangentAligned
			}
		}
		t.Channels[c] = tangent
	}
	return t
}
