package fit

import (
	"cmp"
	"math"
	"slices"
)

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
		v = c.continued(v, last)
		if jumped && c.Metric.Rotator && !c.Metric.Posed {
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

// withoutWholeTurns removes a jump that consists of whole turns alone, as at the end of one cycle of a spin.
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
	return slices.BinarySearchFunc(c.samples, tick, func(s sample, tick float64) int { return cmp.Compare(s.tick, tick) })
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
