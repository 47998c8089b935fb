package gltf

import (
	"math"
	"slices"
	"sort"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/model/gauge"
	"cueline/persistence/gltf/internal/flatten"
)

// quarter is the time between two samples of a motion.
const quarter = 1.0 / gauge.Steps

// channels returns the numbers of the track in hand. A motion has them on quarter frames alone.
func (b *baker) channels(frame float64) doc.Channels {
	if b.motion == nil {
		return b.sampler.Channels(frame)
	}
	if frame == b.jump { // the earlier side, as the motion was going
		before, last := b.sampled(frame-2*quarter), b.sampled(frame-quarter)
		for c := range last {
			last[c] += last[c] - before[c]
		}
		return last
	}
	return b.sampled(frame)
}

// spanOf returns the span that holds a frame, or nil.
func (b *baker) spanOf(frame float64) *flatten.Span {
	spans := b.motion.Spans
	if i := sort.Search(len(spans), func(i int) bool { return float64(spans[i].Last()) >= frame }); i < len(spans) && frame >= float64(spans[i].First) {
		return &spans[i]
	}
	return nil
}

func (b *baker) sampled(frame float64) doc.Channels {
	if span := b.spanOf(frame); span != nil {
		return span.Values[int(math.Round((frame-float64(span.First))*gauge.Steps))]
	}
	// Between its spans a motion holds, whatever its keys' specs say.
	return b.sampler.Channels(b.keyBy(frame))
}

// keyBy returns the frame of the last key on or before a frame, or else of the first.
func (b *baker) keyBy(frame float64) float64 {
	i, on := slices.BinarySearch(b.frames, frame)
	if on {
		return frame
	}
	return b.frames[max(i-1, 0)]
}

// addMotion adds the Linear keys of a motion: on its own keys, on both sides of each jump, and between as needed.
func (b *baker) addMotion() error {
	for _, span := range b.motion.Spans {
		if !b.turns() {
			for _, value := range span.Values {
				b.meter.include(b.mapping.toFile(value))
			}
		}
	}
	stops := slices.Clone(b.frames)
	var jumps []float64
	for _, span := range b.motion.Spans {
		jumps = append(jumps, b.jumpsIn(span)...)
	}
	stops = append(stops, jumps...)
	slices.Sort(stops)
	stops = slices.Compact(stops)
	err := b.add(stops[0], b.at(stops[0]))
	for i := 1; i < len(stops) && err == nil; i++ {
		if b.spanOf(stops[i]-quarter) == nil {
			err = b.addSegment(engine.Segment{Kind: engine.SegmentHold}, stops[i-1], stops[i])
			continue
		}
		_, jumps := slices.BinarySearch(jumps, stops[i])
		if jumps {
			b.jump = stops[i]
		}
		err = b.divide(stops[i-1], stops[i])
		if b.jump = noJump; jumps && err == nil {
			err = b.add(stops[i], b.at(stops[i]))
		}
	}
	return err
}

const noJump = -1

// jumpsIn returns the frames on which a motion moves far more in one quarter than in those around, as at a cut or a new lap.
func (b *baker) jumpsIn(span flatten.Span) (frames []float64) {
	const sudden = 8
	moved := func(frame float64) float64 { return b.meter.miss(b.at(frame-quarter), b.at(frame)).Ratio }
	for frame := float64(span.First + 1); frame <= float64(span.Last()); frame++ {
		last := moved(frame)
		if _, cut := slices.BinarySearch(b.motion.Cuts, int(frame)); last > 1 && (cut || last > sudden*moved(frame-quarter) && last > sudden*moved(frame+quarter)) {
			frames = append(frames, frame)
		}
	}
	return frames
}
