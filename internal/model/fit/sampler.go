package fit

import (
	"math"
	"slices"
)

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
	tick, intervals := float64(frame)*s.ticks, s.level(0)
	for _, c := range active {
		v := c.At(float64(frame))
		if c.beginFrame(); c.inside() {
			intervals = append(intervals, interval{c: c, from: c.latest, to: v, forced: forcedDepth(c.remaining[0].Speed)})
		} else {
			c.resume(tick, v)
		}
		c.latest = v
	}
	s.levels[0] = intervals
	s.refine(0, tick-s.ticks, tick)
	for _, c := range active {
		if err := c.endFrame(frame); err != nil {
			return err
		}
	}
	return nil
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

// reference is the samples that keys are verified against. The fitter takes them from the front as they come.
type reference struct {
	samples []sample
	// latest is the signal's own value on the last whole frame.
	latest Value
	// turns is added to an authored rotator, to take out jumps of whole turns, which nobody sees.
	turns Value
	// frameStart is where the current frame's samples start, and jumps holds the ticks of its jumps.
	frameStart int
	jumps      []float64
	moved      bool
	notFinite  bool
}

type sample struct {
	tick  float64
	value Value
	// anchor must have a key, and barred must not.
	anchor, barred bool
	// afterJump marks the first tick on or after a jump.
	afterJump bool
	// still marks a whole frame that nothing moved on the way to.
	still bool
}

func (c *channel) beginFrame() { c.frameStart, c.jumps, c.moved = len(c.samples), c.jumps[:0], false }

// resume adds the first sample of a span.
func (c *channel) resume(tick float64, v Value) {
	if len(c.samples) > 0 && v != c.latest {
		c.add(tick-instant*float64(c.format.Ticks), c.latest, false)
		c.add(tick, v, false)
		c.jumps = append(c.jumps, tick)
		return
	}
	c.add(tick, v, false)
}

func (c *channel) add(tick float64, v Value, jumped bool) {
	c.notFinite = c.notFinite || !v.finite()
	if len(c.samples) > 0 {
		last := &c.samples[len(c.samples)-1].value
		if v = c.continued(v, last); jumped && c.Metric.Rotator && !c.Metric.Posed {
			v, jumped = c.withoutWholeTurns(v, last)
		}
		c.moved = c.moved || v != *last
	}
	if jumped {
		c.jumps = append(c.jumps, math.Ceil(tick))
	}
	c.samples = append(c.samples, sample{tick: tick, value: v})
}

// continued returns a value of the signal in the numbers that follow on from a sample's.
func (c *channel) continued(v Value, last *Value) Value {
	v = Value{v[0] + c.turns[0], v[1] + c.turns[1], v[2] + c.turns[2], v[3]}
	c.unwrap(&v, last)
	return v
}

// withoutWholeTurns removes a jump that consists of whole turns alone, as at the end of a lap of a spin.
func (c *channel) withoutWholeTurns(v Value, last *Value) (_ Value, jumped bool) {
	unwound, turns := v, c.turns
	for axis := range c.Metric.Channels {
		whole := 360 * math.Round((last[axis]-v[axis])/360)
		unwound[axis], turns[axis] = v[axis]+whole, turns[axis]+whole
	}
	if unwound == v || !c.measure(&unwound, last).Within() {
		return v, true
	}
	c.turns = turns
	return unwound, false
}

// flushAt is how many samples gather before the fitter takes them.
const flushAt = 1 << 13

func (c *channel) endFrame(frame int) error {
	last := len(c.samples) - 1
	if c.notFinite {
		return c.refuse(c.samples[last].tick, ErrNotFinite)
	}
	if len(c.Anchors) > 0 && c.Anchors[0] == frame {
		c.samples[last].anchor, c.Anchors = true, c.Anchors[1:]
	}
	if !c.moved && c.frameStart > 0 {
		// A hold needs only its first frame and its last.
		end, keep := c.samples[last], c.frameStart
		if before := &c.samples[keep-1]; before.still && !before.anchor && keep > 1 {
			keep--
		}
		end.still = true
		c.samples = append(c.samples[:keep], end)
		return nil
	}
	for _, tick := range c.jumps {
		c.markJump(tick)
	}
	if len(c.samples) >= flushAt {
		return c.flush(false)
	}
	return nil
}

func (c *channel) search(tick float64) (int, bool) {
	return slices.BinarySearchFunc(c.samples, tick, func(s sample, tick float64) int {
		switch {
		case s.tick < tick:
			return -1
		case s.tick > tick:
			return 1
		}
		return 0
	})
}

// markJump marks the tick after a jump, and keeps keys out of the time for which the value holds before it.
func (c *channel) markJump(tick float64) {
	end, _ := c.search(tick)
	c.samples[end].afterJump = true
	hold := tick - float64(c.format.JumpTicks)
	start, found := c.search(hold)
	if c.format.JumpTicks == 1 || start == 0 && !found {
		return
	}
	for i := start; i < end; i++ {
		s := &c.samples[i]
		s.barred = s.tick > hold && !s.afterJump && !s.anchor
	}
	if !found {
		before := c.samples[start-1].value
		v := before
		if c.samples[start].value != before {
			v = c.continued(c.At(c.frameOf(hold)), &before)
		}
		c.samples = slices.Insert(c.samples, start, sample{tick: hold, value: v})
	}
}
