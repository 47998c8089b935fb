package fit

import (
	"math"
	"sort"

	"cueline/doc"
	"cueline/engine/curve"
)

// verify returns the largest error of a segment as a game plays it. It stops at the first whose ratio is over giveUp.
func (c *channel) verify(start, end int, ease *doc.Spec, giveUp float64) (worst MaxError) {
	samples := c.samples[start : end+1]
	from, to := &samples[0], samples[len(samples)-1]
	to.value = c.shortWay(&from.value, to.value)
	shape := curve.Bezier{X1: ease.P1.X, X2: ease.P2.X, Y1: ease.P1.Y, Y2: ease.P2.Y, Y3: 1}
	check := func(tick, eased float64, want *Value) bool {
		got := c.blend(&from.value, &to.value, eased)
		worst.Include(c.measure(&got, want), c.frameOf(tick))
		return worst.Ratio <= giveUp
	}
	if ease.Mode == doc.ModeCubicBezier || ease.Mode == doc.ModeCustomCurve {
		// A curve may bend where the motion is straight, and so has no samples.
		for _, t := range curveProbes {
			alpha, eased := bernstein(t).of(shape.X1, shape.X2), bernstein(t).of(shape.Y1, shape.Y2)
			if ease.Mode == doc.ModeCustomCurve {
				alpha, eased = t, curve.Smootherstep(t)
			}
			tick := from.tick + alpha*(to.tick-from.tick)
			if want := c.valueAt(samples, tick); !check(tick, eased, &want) {
				return worst
			}
		}
	}
	// A sparse look first rejects most bad fits early.
	for stride := len(samples)/4 + 1; ; stride = 1 {
		for i := stride; i < len(samples)-1; i += stride {
			eased := (samples[i].tick - from.tick) / (to.tick - from.tick)
			switch ease.Mode {
			case doc.ModeStep:
				eased = 0
			case doc.ModeCubicBezier:
				eased = shape.At(eased)
			case doc.ModeCustomCurve:
				eased = curve.Smootherstep(eased)
			}
			if !check(samples[i].tick, eased, &samples[i].value) {
				return worst
			}
		}
		if stride == 1 {
			return worst
		}
	}
}

// curveProbes are curve parameters, in an order that spreads the first few.
var curveProbes = func() (probes [23]float64) {
	for i := range probes {
		probes[i] = float64(1+(4+i*7)%len(probes)) / float64(len(probes)+1)
	}
	return probes
}()

// valueAt returns the reference between its samples.
func (c *channel) valueAt(samples []sample, tick float64) Value {
	i := 1 + sort.Search(len(samples)-2, func(i int) bool { return samples[i+1].tick > tick })
	from, to := &samples[i-1], &samples[i]
	return c.blend(&from.value, &to.value, (tick-from.tick)/(to.tick-from.tick))
}

// shortWay returns where a runtime heads for from one rotator to the next.
func (c *channel) shortWay(from *Value, to Value) Value {
	for axis := 0; c.Metric.Rotator && axis < c.Metric.Channels; axis++ {
		if turn := to[axis] - from[axis]; math.Abs(turn) == 180 {
			to[axis] = from[axis] - turn // either way is as short, so assume the wrong one
		} else if math.Abs(turn) > 180 {
			to[axis] = from[axis] + math.Remainder(turn, 360)
		}
	}
	return to
}
