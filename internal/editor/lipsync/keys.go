package lipsync

import (
	"context"
	"math"
	"slices"
	"strconv"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/engine/bake"
	"cueline/internal/speech"
	"cueline/internal/sys/parallel"
)

// These are fractions of a control's greatest weight.
const (
	// tolerance is how far the reduced curve may be from the motion.
	tolerance = 0.12
	// closed is the weight under which a control is at rest, and faint the least peak that is worth keys.
	closed, faint = 0.05, 0.2
)

// keysOf returns a mouth's keys for a shape on every frame from start. The first and last frames are at rest.
func (m *mouth) keysOf(ctx context.Context, rate doc.FrameRate, start int, shapes []speech.Shape) ([]edit.MouthTrack, error) {
	const bindingID = "Speaker"
	d := doc.New(doc.NewSequence("LipSync", "", rate.Nominal(), start+len(shapes)))
	d.Bindings = []doc.Binding{doc.NewBinding(bindingID, doc.BindingEntity, bindingID)}
	d.Tracks = nil
	// Straight lines between frames would make corners, which the reduction keeps.
	smooth := &doc.Tangents{In: true, Out: true, Channels: [doc.MaxChannels]doc.Tangent{{Mode: doc.TangentClamped}}}
	removable := doc.KeySet{}
	for i, c := range m.controls {
		id, weights := "Weight"+strconv.Itoa(i), c.weights(shapes)
		var keys []doc.Keyframe
		for n, weight := range weights {
			if n > 0 && n < len(weights)-1 && weights[n-1]+weight+weights[n+1] == 0 {
				continue
			}
			k := doc.Keyframe{ID: strconv.Itoa(n), Frame: start + n, Value: doc.FloatValue(weight), Tangents: smooth}
			keys = append(keys, k)
			if weight > 0 { // the keys at both ends of a rest stay, so that it is exact
				removable.Add(doc.KeyRef{Track: id, Key: k.ID})
			}
		}
		d.Tracks = append(d.Tracks, doc.NewTrack(id, "", doc.TrackProperty, bindingID, id, keys...))
	}
	ctx = parallel.WithProgress(ctx, func(float64) {}) // the progress shown is that of the analysis, which takes longer
	d, _, err := bake.ReduceWithin(ctx, d, removable, doc.Tolerance{Share: doc.Some(tolerance)})
	if err != nil {
		return nil, err
	}
	tracks := make([]edit.MouthTrack, len(m.controls))
	for i, c := range m.controls {
		tracks[i].Template = c.track
		for _, k := range d.Tracks[i].Keys.All() {
			tracks[i].Keys = append(tracks[i].Keys, doc.Keyframe{Frame: k.Frame, Value: c.value(k.Value.Float())})
		}
	}
	return tracks, nil
}

// weights returns a control's weight on each frame, less the motion that is too faint to see.
func (c *control) weights(shapes []speech.Shape) []float64 {
	full, weights := slices.Max(c.gains[:]), make([]float64, len(shapes))
	for i := 1; i < len(shapes)-1; i++ {
		if weight := c.weight(shapes[i]); weight >= closed*full {
			weights[i] = rounded(weight)
		}
	}
	start := 0
	for i, weight := range weights {
		if weight > 0 {
			continue
		}
		if slices.Max(weights[start:i+1]) < faint*full {
			clear(weights[start:i])
		}
		start = i
	}
	return weights
}

// rounded keeps two decimals, and never gives -0.
func rounded(x float64) float64 { return math.Round(100*x)/100 + 0 }
