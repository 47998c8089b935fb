// Package fit finds keys that follow a motion within a tolerance, and verifies them.
// Motion gives editable keys on whole frames, for reduce, import and time edits.
// Signals gives a file format's keys on ticks, for export.
package fit

import (
	"math"
	"sync"

	"cueline/doc"
	"cueline/engine"
	"cueline/engine/curve"
	"cueline/internal/model/metric"
)

// Motion is what a fit follows.
type Motion struct {
	At     func(frame float64) doc.Channels
	Metric *metric.Metric
	// MostSamples, if not 0, thins the quarter frames of a longer span to that many.
	// It suits a span that holds a few segments, however long.
	MostSamples int
}

// Of returns the motion of a track. It is not safe for concurrent use.
func Of(tolerance doc.Tolerance, t *engine.Track) Motion {
	sampler, g, frames := t.Sampler(), metric.Of(tolerance, t), t.Frames()
	// Overshoot is part of the range.
	values := make([]doc.Channels, 0, 96)
	for i := 1; i < len(frames); i++ {
		for _, share := range [...]float64{0.25, 0.5, 0.75} {
			values = append(values, sampler.Channels(frames[i-1]+(frames[i]-frames[i-1])*share))
		}
		if len(values) == cap(values) || i == len(frames)-1 {
			g.Widen(values)
			values = values[:0]
		}
	}
	return Motion{At: sampler.Channels, Metric: &g}
}

// Curve gives the values on some frames, at most block of them.
type Curve func(frames []float64, values []doc.Channels)

// block is enough frames to keep the processor busy, and few enough that a bad fit wastes little.
const block = 16

// ByFrame returns the Curve of a function that takes one frame at a time.
func ByFrame(at func(frame float64) doc.Channels) Curve {
	return func(frames []float64, values []doc.Channels) {
		for i, frame := range frames {
			values[i] = at(frame)
		}
	}
}

// Measure returns the worst of a curve's quarter frames from..to.
func (m Motion) Measure(from, to int, c Curve) MaxError { return m.measure(from, to, c, math.Inf(1)) }

// Holds reports whether a curve keeps the tolerance from..to. The error is the worst only if it does.
func (m Motion) Holds(from, to int, c Curve) (MaxError, bool) {
	off := m.measure(from, to, c, 1)
	return off, off.Within()
}

type samples struct {
	frames         [block]float64
	values, wanted [block]doc.Channels
}

var blocks = sync.Pool{New: func() any { return new(samples) }}

func (m Motion) measure(from, to int, c Curve, giveUp float64) (worst MaxError) {
	last, fine := (to-from)*metric.SamplesPerFrame, 1
	if m.MostSamples > 0 {
		fine += last / m.MostSamples
	}
	strides := []int{last/5 + 1, fine} // a sparse look first turns most bad fits down early
	if last <= 2*metric.SamplesPerFrame || giveUp > 1 {
		strides = strides[1:]
	}
	scratch := blocks.Get().(*samples)
	defer blocks.Put(scratch)
	for _, stride := range strides {
		for i := 0; i < last+stride; {
			frames := scratch.frames[:0]
			for ; i < last+stride && len(frames) < block; i += stride {
				frames = append(frames, float64(from)+float64(min(i, last))/metric.SamplesPerFrame)
			}
			c(frames, scratch.values[:len(frames)])
			ByFrame(m.At)(frames, scratch.wanted[:])
			for n, frame := range frames {
				worst.Include(m.Metric.Measure(&scratch.values[n], &scratch.wanted[n]), frame)
				if worst.Ratio > giveUp {
					return worst
				}
			}
		}
	}
	return worst
}

// Slopes returns the motion's change for each frame, just before and just after a frame.
func (m Motion) Slopes(frame int) (before, after doc.Channels) {
	const step = 1.0 / 1024
	f := float64(frame)
	earlier, here, later := m.At(f-step), m.At(f), m.At(f+step)
	for c := range m.Metric.Channels {
		before[c], after[c] = (here[c]-earlier[c])/step, (later[c]-here[c])/step
	}
	return before, after
}

// Shape holds a segment's curve on each channel.
type Shape = [doc.MaxChannels]curve.Bezier

// Along returns the curve of a shape that lies between two frames.
func (m Motion) Along(from, to int, s *Shape) Curve {
	return func(frames []float64, values []doc.Channels) {
		var alphas, numbers [block]float64
		for i, frame := range frames {
			alphas[i] = (frame - float64(from)) / float64(to-from)
		}
		for c := range m.Metric.Channels {
			s[c].AtEach(alphas[:len(frames)], numbers[:])
			for i := range values {
				values[i][c] = numbers[i]
			}
		}
	}
}

// Eased returns the shape that a Linear or CubicBezier spec gives the way between two values.
func Eased(spec doc.Spec, from, to doc.Channels) (s Shape) {
	p1, p2 := engine.ControlPoints(spec)
	for c := range s {
		rise := to[c] - from[c]
		s[c] = curve.Bezier{X1: p1.X, X2: p2.X, Y0: from[c], Y1: from[c] + p1.Y*rise, Y2: from[c] + p2.Y*rise, Y3: to[c]}
	}
	return s
}

// Furthest returns a large n in 1..limit for which fits holds, taking that it holds for 1.
// Its last successful call of fits is for that n.
func Furthest(limit int, fits func(n int) bool) int {
	good, bad := 1, limit+1
	for step := 1; good < limit && bad > limit; step *= 2 {
		if n := min(good+step, limit); fits(n) {
			good = n
		} else {
			bad = n
		}
	}
	for bad-good > 1 {
		if n := (good + bad) / 2; fits(n) {
			good = n
		} else {
			bad = n
		}
	}
	return good
}
