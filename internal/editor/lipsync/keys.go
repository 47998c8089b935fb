package lipsync

import (
	"context"
	"crypto/sha256"
	"fmt"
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
	weights := make([][]float64, len(m.controls))
	for i, c := range m.controls {
		weights[i] = c.weights(shapes)
	}
	digest := sha256.Sum256(fmt.Append(nil, rate, start, weights))
	reduced, found := reductions.Get(digest)
	if !found {
		var err error
		if reduced, err = reduce(ctx, rate, start, weights); err != nil {
			return nil, err
		}
		reductions.Add(digest, reduced)
	}
	tracks := make([]edit.MouthTrack, len(m.controls))
	for i, c := range m.controls {
		tracks[i].Template = c.track
		for _, k := range reduced[i].Keys.All() {
			tracks[i].Keys = append(tracks[i].Keys, doc.Keyframe{Frame: k.Frame, Value: c.value(k.Value.Float())})
		}
	}
	return tracks, nil
}

// reduce returns a track of few keys for each control's weights.
func reduce(ctx context.Context, rate doc.FrameRate, start int, controls [][]float64) ([]*doc.Track, error) {
	const bindingID = "Speaker"
	d := doc.New(doc.NewSequence("LipSync", "", rate.Nominal(), start+len(controls[0])))
	d.Bindings = []doc.Binding{doc.NewBinding(bindingID, doc.BindingEntity, bindingID)}
	d.Tracks = nil
	// Straight lines between frames would make corners, which the reduction keeps.
	smooth := &doc.Tangents{In: true, Out: true, Channels: [doc.MaxChannels]doc.Tangent{{Mode: doc.TangentClamped}}}
	removable := doc.KeySet{}
	for i, weights := range controls {
		id := "Weight" + strconv.Itoa(i)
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
	ctx = parallel.Quiet(ctx) // the progress shown is that of the analysis, which takes longer
	d, _, err := bake.ReduceWithin(ctx, d, removable, doc.Tolerance{Share: doc.Some(tolerance)})
	if err != nil {
		return nil, err
	}
	return d.Tracks, nil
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
