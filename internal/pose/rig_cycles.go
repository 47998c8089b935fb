package pose

import (
	"sort"
	"sync"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/sys/scalar"
)

// ShakeCycles returns how many cycles of a Shake have passed by a time, without its phase. The track of its
// frequency may be nil. An animated frequency is integrated, since frequency × time would race wherever it changes.
func ShakeCycles(rate doc.FrameRate, frequency float64, track *engine.Track) func(Time) float64 {
	if track == nil {
		return func(t Time) float64 { return frequency * rate.Seconds(t.Scene) }
	}
	frames := track.Frames()
	upToKey := sync.OnceValue(func() []float64 {
		sums := make([]float64, len(frames))
		for i, from := 0, 0.0; i < len(frames); i, from = i+1, frames[i] {
			sums[i] = sums[max(i-1, 0)] + sumOf(track, from, frames[i])
		}
		return sums
	})
	return func(t Time) float64 {
		frame := t.On(track.Source())
		key := max(sort.SearchFloat64s(frames, frame)-1, 0)
		return rate.Seconds(upToKey()[key] + sumOf(track, frames[key], frame))
	}
}

func sumOf(track *engine.Track, from, to float64) float64 {
	sampler := track.Sampler()
	return scalar.Integral(from, to, func(frame float64) float64 { return max(sampler.Float(frame), 0) })
}
