package edit

import (
	"errors"
	"math"
	"slices"

	"cueline/doc"
	"cueline/internal/model/timing"
)

// Offset is a move in time and value.
type Offset struct {
	Frames int
	// Values holds what to add to each channel, by track id.
	Values map[string]doc.Channels
}

// MoveKeys shifts the keys. Their eases and tangents come along.
func MoveKeys(d *doc.Document, keys doc.KeySet, by Offset, policy OnCollision) (*doc.Document, error) {
	frames := min(max(by.Frames, -2*doc.MaxFrame), 2*doc.MaxFrame)
	out, err := changeKeysWithin(d, keys, along(keys, func(frame int) int { return frame + frames }),
		func(t *doc.Track, selected map[string]bool) ([]doc.Keyframe, error) {
			list, rise := t.Keys.Slice(), by.Values[t.ID]
			if frames == 0 && rise == (doc.Channels{}) {
				return list, nil
			}
			origins, previousMoved := framesOf(list), false
			for i := range list {
				moved := selected[list[i].ID]
				if moved {
					n := list[i].Value.Channels()
					list[i].Value = list[i].Value.WithChannels(doc.Channels{sum(n[0], rise[0]), sum(n[1], rise[1]), sum(n[2], rise[2])})
					list[i] = atFrame(list[i], list[i].Frame+frames)
				}
				if i > 0 && moved != previousMoved {
					releaseChannels(list, i-1, i,
						[...]bool{frames == 0 && rise[0] == 0, frames == 0 && rise[1] == 0, frames == 0 && rise[2] == 0})
				}
				previousMoved = moved
			}
			releaseSeam(t, list)
			return settle(t, list, origins, policy)
		})
	return finished(d, out, err)
}

// sum adds as people do: 0.1 and 0.2 make 0.3, not the double beside it.
func sum(a, b float64) float64 {
	if short := math.Round((a+b)*1e9) / 1e9; b != 0 && math.Abs(short-(a+b)) <= 1e-15*max(math.Abs(a), math.Abs(b)) {
		return short
	}
	return a + b
}

// atFrame leaves a key that does not move exactly as it is.
func atFrame(k doc.Keyframe, frame int) doc.Keyframe {
	if frame == k.Frame {
		return k
	}
	return k.AtFrame(frame)
}

// Scale is a stretch in time and value about a pivot. A factor of 1 changes nothing.
type Scale struct {
	PivotFrame, Time  float64
	PivotValue, Value float64
	// Spared marks the channels whose values stay.
	Spared [doc.MaxChannels]bool
}

// ScaleKeys stretches the keys, rounding frames half up. Segments between them keep their ease.
func ScaleKeys(d *doc.Document, keys doc.KeySet, s Scale, policy OnCollision) (*doc.Document, error) {
	if math.IsNaN(0*(s.PivotFrame+s.Time+s.PivotValue+s.Value)) || s.Time <= 0 {
		return nil, errors.New("the time factor must be above zero, and all numbers finite; to run keys backwards, reverse them")
	}
	out, err := changeKeysWithin(d, keys, along(keys, s.frame), func(t *doc.Track, selected map[string]bool) ([]doc.Keyframe, error) {
		return reshape(t, func(k *doc.Keyframe) bool { return selected[k.ID] }, policy, func(k doc.Keyframe) doc.Keyframe {
			return s.value(atFrame(k, s.frame(k.Frame)))
		})
	})
	return finished(d, out, err)
}

func (s Scale) frame(frame int) int {
	return timing.RoundFrame(s.PivotFrame + (float64(frame)-s.PivotFrame)*s.Time)
}

func (s Scale) value(k doc.Keyframe) doc.Keyframe {
	if s.Value == 1 {
		return k
	}
	if k.Tangents != nil {
		k.Tangents = new(*k.Tangents)
	}
	if k.Slice != nil {
		k.Slice = new(*k.Slice)
	}
	numbers := k.Value.Channels()
	for c := range k.Value.Type().ChannelCount() {
		if s.Spared[c] {
			continue
		}
		numbers[c] = s.PivotValue + (numbers[c]-s.PivotValue)*s.Value
		if k.Tangents != nil {
			k.Tangents.Channels[c].In.Value *= s.Value
			k.Tangents.Channels[c].Out.Value *= s.Value
		}
		if k.Slice != nil {
			k.Slice.Amplitude[c] *= s.Value
		}
	}
	k.Value = k.Value.WithChannels(numbers)
	return k
}

// sliceOf returns the part of its custom curve that a segment plays.
func sliceOf(from, to doc.Keyframe) doc.CurveSlice {
	if from.Slice != nil {
		return *from.Slice
	}
	a, b := from.Value.Channels(), to.Value.Channels()
	return doc.CurveSlice{To: 1, Amplitude: doc.Channels{b[0] - a[0], b[1] - a[1], b[2] - a[2]}}
}

// DeleteKeys removes the keys. A track may be left empty.
func DeleteKeys(d *doc.Document, keys doc.KeySet) (*doc.Document, error) {
	out, err := changeKeysWithin(d, keys, around(keys), func(t *doc.Track, selected map[string]bool) ([]doc.Keyframe, error) {
		list := t.Keys.Slice()
		for i := range list {
			if selected[list[i].ID] {
				release(list, i-1, i+1)
			}
		}
		list = slices.DeleteFunc(list, func(k doc.Keyframe) bool { return selected[k.ID] })
		releaseSeam(t, list)
		return list, nil
	})
	return finished(d, out, err)
}
