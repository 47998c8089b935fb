package fit

import (
	"math"

	"cueline/doc"
)

// lastResort returns the best segment for the shortest time that can be between two keys.
func (c *channel) lastResort(start, end int) piece {
	if c.samples[end].afterJump {
		return c.holdBeforeJump(start, end)
	}
	best := piece{start: start, end: end, ease: Linear, off: c.verify(start, end, Linear, math.Inf(1))}
	for _, ease := range c.otherEases(start, end) {
		if off := c.verify(start, end, ease, best.off.Ratio); off.Ratio < best.off.Ratio {
			best.ease, best.off = ease, off
		}
	}
	switch {
	case best.off.Within():
	case c.format.Ticks >= FinestTicks && best.off.Ratio < c.Metric.Reserve:
		best.off.Ratio /= c.Metric.Reserve
	case c.format.Ticks >= FinestTicks && c.hasVerticalTangent(start, end):
		return c.holdBeforeJump(start, end)
	case c.Metric.Rotator && c.Metric.Posed:
		// Near a pole the numbers may turn far while the orientation hardly moves.
		if off := c.verify(start, end, Step, 1); off.Within() {
			best.ease, best.off = Step, off
		}
	}
	return best
}

// holdBeforeJump keeps a jump a jump. At the finest rate, the hold before it is exempt from the tolerance.
func (c *channel) holdBeforeJump(start, end int) piece {
	p := piece{start: start, end: end, ease: Step, beforeJump: true}
	if c.format.Ticks < FinestTicks {
		p.off = c.verify(start, end, Step, math.Inf(1))
	}
	return p
}

func (c *channel) otherEases(start, end int) (eases []*doc.Spec) {
	if !c.format.Bezier {
		return nil
	}
	part, _ := c.authored(start, end)
	times := handleTimesOf(part)
	if c.alongOneLine(start, end) {
		times = append(times, otherHandleTimes...)
	}
	for _, t := range times {
		eases = append(eases, c.fitEase(start, end, t))
	}
	return eases
}

// hasVerticalTangent reports whether the speed peaks far above that at both ends, as
// where two long handles meet. No tick rate could follow that, and it looks like a jump.
func (c *channel) hasVerticalTangent(start, end int) bool {
	const peak = 3
	speed := func(i int) float64 {
		from, to := &c.samples[i], &c.samples[i+1]
		return c.change(&from.value, to.value) / (to.tick - from.tick)
	}
	fastest, atEnds := start, max(speed(start), speed(end-1))
	for i := start; i < end; i++ {
		if speed(i) > speed(fastest) {
			fastest = i
		}
	}
	return speed(fastest) > peak*atEnds
}
