package fit

import "math"

const (
	// flatness is how far from straight, in tolerances, the motion may be between two samples.
	flatness = 0.04
	// instant is the part of a frame within which a change is a jump.
	instant = 1.0 / (1 << 20)
	// mostSamples bounds the samples of one frame that are closer than a quarter of a tick, which noise would make endless.
	mostSamples = 1 << 13
)

// sampler halves each frame until straight lines between the samples follow the motion. It takes
// all channels through the same times, so that each pose is evaluated once.
type sampler struct {
	ticks float64
	// levels holds the intervals at each depth of the recursion.
	levels [][]interval
	// whole holds those of the whole frame.
	whole []interval
}

// interval is one channel between two times.
type interval struct {
	c                *channel
	from, middle, to Value
	// forced is how many more times it is halved however straight it looks.
	forced int
	// deviation is that of the middle from straight; until that is known, the enclosing interval's.
	deviation float64
}

func (s *sampler) level(depth int) []interval {
	if depth == len(s.levels) {
		s.levels = append(s.levels, nil)
	}
	return s.levels[depth][:0]
}

// sampleFrame samples the time from the frame before to this one.
func (s *sampler) sampleFrame(frame int, active []*channel) error {
	tick, intervals := float64(frame)*s.ticks, s.whole[:0]
	for _, c := range active {
		v := c.At(float64(frame))
		c.beginFrame()
		if c.inside() {
			intervals = append(intervals, interval{c: c, from: c.latest, to: v, forced: forcedDepth(c.remaining[0].Speed)})
		} else {
			c.resume(tick, v)
		}
		c.latest = v
	}
	s.whole = intervals
	for len(intervals) > 0 {
		s.levels[0] = append(s.level(0), intervals...)
		s.refine(0, tick-s.ticks, tick)
		intervals = s.aliased(frame, intervals)
	}
	for _, c := range active {
		if err := c.endFrame(frame); err != nil {
			return err
		}
	}
	return nil
}

// aliased returns the channels whose samples of a frame miss its motion, to be sampled again more densely.
// A spin of whole turns between the samples looks still, but not at a time that no halving reaches.
func (s *sampler) aliased(frame int, intervals []interval) []interval {
	const deepest = 13
	phase := ProbePhase(float64(frame))
	probe, again := (float64(frame)-phase)*s.ticks, intervals[:0]
	for _, in := range intervals {
		c := in.c
		want, got := c.At(probe/s.ticks), c.valueAt(c.samples[c.frameStart-1:], probe)
		if len(c.jumps) > 0 || c.turns != (Value{}) || in.forced >= deepest || !(c.change(&got, want) > 4*flatness) {
			continue
		}
		c.samples, in.forced = c.samples[:c.frameStart], in.forced+3
		again = append(again, in)
	}
	return again
}

// forcedDepth gives at least four samples to each frame of the scene.
func forcedDepth(speed float64) int {
	return 1 + int(math.Ceil(math.Log2(min(max(speed, 1), FinestTicks))))
}

func (s *sampler) refine(depth int, from, to float64) {
	middle := (from + to) / 2
	if to-from >= 2 {
		middle = math.Floor(middle) // so that any tick which a key may need has a sample
	}
	atLimit, deeper := to-from <= 2*instant*s.ticks, s.levels[depth][:0]
	for i := range s.levels[depth] {
		in := &s.levels[depth][i]
		c, enclosing := in.c, in.deviation
		in.middle = c.At(middle / s.ticks)
		in.deviation = c.deviation(&in.from, in.middle, in.to, (middle-from)/(to-from))
		// An inflection has a straight middle, but it shows in the enclosing interval.
		straight := !(in.deviation > flatness || enclosing > 16*flatness) && in.forced <= 0
		exhausted := to-from <= 0.5 && len(c.samples)-c.frameStart > mostSamples
		if !straight && !atLimit && !exhausted {
			deeper = append(deeper, *in)
			continue
		}
		jumps := atLimit && in.deviation > flatness
		early := jumps && c.change(&in.from, in.middle) > c.change(&in.middle, in.to)
		c.add(middle, in.middle, early)
		c.add(to, in.to, jumps && !early)
	}
	if len(deeper) == 0 {
		return
	}
	halves := s.level(depth + 1)
	for _, in := range deeper {
		in.to, in.forced = in.middle, in.forced-1
		halves = append(halves, in)
	}
	s.levels[depth+1] = halves
	s.refine(depth+1, from, middle)
	for i, in := range deeper {
		in.from, in.forced = in.middle, in.forced-1
		halves[i] = in
	}
	s.refine(depth+1, middle, to)
}

// deviation returns how far the middle value is from the line between the other two, in tolerances.
func (c *channel) deviation(from *Value, middle, to Value, alpha float64) float64 {
	if *from == middle && middle == to {
		return 0
	}
	c.unwrap(&middle, from)
	c.unwrap(&to, &middle)
	straight := c.blend(from, &to, alpha)
	ratio := c.measure(&straight, &middle).Ratio
	if c.turnsTooFar(from, &to) {
		return max(ratio, 2*flatness)
	}
	return ratio
}

func (c *channel) change(from *Value, to Value) float64 {
	c.unwrap(&to, from)
	return c.measure(&to, from).Ratio
}
