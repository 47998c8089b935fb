package fit

import (
	"context"
	"math"
	"slices"

	"cueline/doc"
)

// measureRanges widens each metric by a first, sparse pass. What it misses only makes the tolerance tighter.
func measureRanges(ctx context.Context, channels []*channel) error {
	open := slices.DeleteFunc(slices.Clone(channels), func(c *channel) bool {
		c.Metric.Widen(nil)
		return c.Quaternion || c.Metric.AtCap()
	})
	previous := make([]doc.Optional[Value], len(channels))
	include := func(c *channel, frame float64) {
		v, last := c.At(frame), &previous[c.index]
		if !v.finite() || last.Set && v == last.Value { // the sampler refuses what is not finite
			return
		}
		if last.Set {
			c.unwrap(&v, &last.Value)
		}
		*last = doc.Some(v)
		c.Metric.Widen([]doc.Channels{*v.Channels()})
	}
	return walk(ctx, open, func(frame int, active []*channel) error {
		phase := ProbePhase(float64(frame))
		for _, c := range active {
			span := c.remaining[0]
			probes := probesInFrame(span)
			for i := 0; i < probes && c.inside(); i++ {
				include(c, float64(frame-1)+(float64(i)+phase)/float64(probes))
			}
		}
		for _, c := range active {
			if !c.inside() || frame == c.remaining[0].Last {
				include(c, float64(frame))
			}
			if c.Metric.AtCap() {
				c.remaining = nil
			}
		}
		return nil
	})
}

// ProbePhase returns where in 0..1 the nth probe goes. The phases never repeat, so no cycle hides between the probes.
func ProbePhase(n float64) float64 {
	_, phase := math.Modf(n * math.Phi)
	return phase
}

func probesInFrame(s Span) int {
	const leastInSpan = 8
	return max(int(math.Ceil(min(s.Speed, FinestTicks))), leastInSpan/max(s.Last-s.First, 1), 1)
}
