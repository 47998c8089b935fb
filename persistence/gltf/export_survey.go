package gltf

import (
	"context"
	"iter"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/internal/model/fit"
)

// survey is what a first, sparse pass finds of a channel's values. It only steers how the tolerance is divided.
type survey struct {
	first fit.Value
	// spread is the furthest that a value is from the first, in the channel's unit.
	spread float64
	// largest is the greatest length of a location, or the greatest factor of a scale.
	largest float64
	// smallest is the least factor of a scale, and uneven its greatest ratio between two factors.
	smallest, uneven float64
}

// surveyFrames yields a time in about each of the scene's frames that the spans show, and their ends.
func surveyFrames(ctx context.Context, spans []fit.Span) iter.Seq[float64] {
	const most = 100_000
	return func(yield func(float64) bool) {
		sparser := max(fit.Frames(spans)/most, 1)
		if spans == nil {
			yield(0)
		}
		for _, span := range spans {
			first, last := float64(span.First), float64(span.Last)
			count := math.Ceil((last - first) * max(span.Speed, 1) / sparser)
			for i := 0.0; i < count && ctx.Err() == nil; i++ {
				phase := fit.ProbePhase(i)
				if !yield(first + (last-first)*(i+phase)/count) {
					return
				}
			}
			if !yield(last) {
				return
			}
		}
	}
}

func (g *group) survey(ctx context.Context) {
	started := false
	for frame := range surveyFrames(ctx, g.coverage.Spans(g.changes)) {
		for _, c := range g.channels {
			v := c.at(frame)
			if !started {
				c.survey = survey{first: v, smallest: math.Inf(1), uneven: 1}
			}
			if !started || v != c.first {
				c.include(numbers(v))
			}
		}
		started = true
	}
}

func (c *channel) include(v numbers) {
	switch c.property {
	case rotation:
		c.spread = max(c.spread, degreesBetween(v, numbers(c.first)))
		return
	case scale:
		const mostUneven = 100 // an axis that is scaled to nothing has no direction to keep
		x, y, z := math.Abs(v[0]), math.Abs(v[1]), math.Abs(v[2])
		c.largest, c.smallest = max(c.largest, x, y, z), min(c.smallest, x, y, z)
		if max(x, y, z) > 0 {
			c.uneven = mgl64.Clamp(max(x, y, z)/min(x, y, z), c.uneven, mostUneven)
		}
	default:
		c.largest = max(c.largest, v.Len())
	}
	c.spread = max(c.spread, v.Sub(numbers(c.first)).Len())
}

// surveyed returns the survey of a node's location, rotation or scale, which is at rest if it has no channel.
func (n *node) surveyed(p property) survey {
	switch {
	case n.channels[p] != nil:
		return n.channels[p].survey
	case p == scale:
		return survey{largest: 1, smallest: 1, uneven: 1}
	}
	return survey{}
}
