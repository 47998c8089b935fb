package fit

import (
	"math"
	"slices"
	"sync"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/doc"
	"cueline/engine/curve"
	"cueline/internal/model/metric"
)

// frameProbes is how many even steps inside a frame steer its handles.
const frameProbes = 31

// WithinFrame returns the closest segment over one frame, which no key can divide. Its handles are free in
// slope and length, so it can follow a corner, or the swing of yaw and roll past a pole. A confined
// one stays among the motion's values, where free handles would overshoot to follow a jump.
func (m Motion) WithinFrame(from int, first, last doc.Channels, confined bool) Piece {
	const goodEnough, rounds = 0.8, 8
	var wanted [frameProbes]doc.Channels
	var emphasis [frameProbes]float64
	for i := range wanted {
		wanted[i], emphasis[i] = m.At(float64(from)+frameAlphas[i]), 1
	}
	best := Piece{Frame: from + 1, Value: last, Straight: true, Shape: Eased(doc.Spec{}, first, last)}
	_, least := m.ratios(&best.Shape, &wanted)
	for round := 0; round <= rounds && least > goodEnough; round++ {
		timings := evenTiming()
		if round > 0 {
			timings = allTimings()
		}
		shape := m.closest(first, last, &wanted, &emphasis, timings, confined)
		ratios, worst := m.ratios(&shape, &wanted)
		if worst < least {
			best.Straight, best.Shape, least = false, shape, worst
		}
		for i := 0; i < frameProbes && round > 0; i++ { // Lawson's reweighting leads from least squares to the least maximum
			emphasis[i] *= 1 + ratios[i]/max(goodEnough, worst/4)
		}
	}
	best.Error = m.Measure(from, from+1, m.Along(from, from+1, &best.Shape))
	// The tolerance is measured on quarter frames, so try to hold it there for a little more error elsewhere.
	const mostElsewhere, quarter = 5, (frameProbes + 1) / metric.SamplesPerFrame
	for round := 0; round < rounds && !best.Error.Within() && least <= mostElsewhere; round++ {
		for i := quarter - 1; i < frameProbes; i += quarter {
			emphasis[i] *= 4
		}
		shape := m.closest(first, last, &wanted, &emphasis, allTimings(), confined)
		_, worst := m.ratios(&shape, &wanted)
		if off := m.Measure(from, from+1, m.Along(from, from+1, &shape)); off.Ratio < best.Error.Ratio && worst <= mostElsewhere {
			best.Straight, best.Shape, best.Error = false, shape, off
		}
	}
	return best
}

var frameAlphas = func() (alphas [frameProbes]float64) {
	for i := range alphas {
		alphas[i] = float64(i+1) / (frameProbes + 1)
	}
	return alphas
}()

// ratios returns a shape's error at each probe in tolerances, and the largest.
func (m Motion) ratios(s *Shape, wanted *[frameProbes]doc.Channels) (ratios [frameProbes]float64, worst float64) {
	for i, alpha := range frameAlphas {
		var got doc.Channels
		for c := range m.Metric.Channels {
			got[c] = s[c].At(alpha)
		}
		ratios[i] = m.Metric.Measure(&got, &wanted[i]).Ratio
	}
	return ratios, slices.Max(ratios[:])
}

// closest fits the handles by weighted least squares, with the best of the timings.
func (m Motion) closest(
	first, last doc.Channels, wanted *[frameProbes]doc.Channels, emphasis *[frameProbes]float64, timings []timing, confined bool,
) (s Shape) {
	const pitch, yaw, roll = 0, 1, 2
	// Near a pole only the sum or the difference of yaw and roll shows, so those
	// are fitted in their place, each weighted by how much it shows.
	risen := func(value doc.Channels) mgl64.Vec3 {
		rise := mgl64.Vec3(value).Sub(mgl64.Vec3(first))
		if m.Metric.Rotator {
			rise[yaw], rise[roll] = rise[roll]+rise[yaw], rise[roll]-rise[yaw]
		}
		return rise
	}
	var goals [doc.MaxChannels]goal
	for i, value := range wanted {
		weights := mgl64.Vec3{1, 1, 1}
		if m.Metric.Rotator {
			up := math.Sin(mgl64.DegToRad(value[pitch]))
			weights[yaw], weights[roll] = 1.0001-up, 1.0001+up
		}
		for c, rise := range risen(value) {
			goals[c].rises[i], goals[c].weights[i] = rise, weights[c]*emphasis[i]
		}
	}
	for c, rise := range risen(last) {
		goals[c].end = rise
		goals[c].bound(confined)
	}
	shared := bestTiming(timings, goals[yaw:]) // or the sum of yaw and roll would not hold
	best := [...]*timing{bestTiming(timings, goals[:yaw]), shared, shared}
	var leave, arrive doc.Channels
	for c := range goals {
		leave[c], arrive[c], _ = goals[c].solve(best[c])
	}
	for _, side := range [...]*doc.Channels{&leave, &arrive} {
		if m.Metric.Rotator {
			side[yaw], side[roll] = (side[yaw]-side[roll])/2, (side[yaw]+side[roll])/2
		}
	}
	for c, t := range best {
		s[c] = curve.Bezier{X1: t.x1, X2: t.x2, Y0: first[c], Y1: first[c] + leave[c], Y2: last[c] + arrive[c], Y3: last[c]}
	}
	return s
}

// timing is the times of two handles, with the weight at each probe of their values and of the segment's rise.
type timing struct {
	handleTimes
	leave, arrive, rise [frameProbes]float64
}

func timingsOf(lengths ...float64) (timings []timing) {
	for _, leave := range lengths {
		for _, arrive := range lengths {
			t := timing{handleTimes: handleTimes{leave, 1 - arrive}}
			// Handles that cross by much more than this give a vertical tangent, which no export could follow.
			if overlap := leave + arrive - 1; overlap > 0.85*math.Sqrt(leave*arrive) {
				continue
			}
			curve.Bezier{X1: t.x1, X2: t.x2, Y1: 1}.AtEach(frameAlphas[:], t.leave[:])
			curve.Bezier{X1: t.x1, X2: t.x2, Y2: 1}.AtEach(frameAlphas[:], t.arrive[:])
			curve.Bezier{X1: t.x1, X2: t.x2, Y2: 1, Y3: 1}.AtEach(frameAlphas[:], t.rise[:])
			timings = append(timings, t)
		}
	}
	return timings
}

var (
	evenTiming = sync.OnceValue(func() []timing { return timingsOf(third) })
	allTimings = sync.OnceValue(func() []timing {
		return timingsOf(0.03, 0.08, 0.15, 0.24, third, 0.42, 0.5, 0.58, 2*third, 0.76, 0.85, 0.92, 1, 1.1, 1.2)
	})
)

// goal is what one channel should have risen by at each probe, and at the end.
type goal struct {
	rises, weights [frameProbes]float64
	end            float64
	// low and high bound the rise of both control points.
	low, high float64
}

// bound keeps a confined curve within the rises, and so from turning back where they never do.
func (g *goal) bound(confined bool) {
	if !confined {
		g.low, g.high = math.Inf(-1), math.Inf(1)
		return
	}
	lowEnd, highEnd := min(0, g.end), max(0, g.end)
	// Control points count for three quarters at most, so they may lie a third further out.
	g.low = lowEnd + min(slices.Min(g.rises[:])-lowEnd, 0)*4/3
	g.high = highEnd + max(slices.Max(g.rises[:])-highEnd, 0)*4/3
}

func bestTiming(timings []timing, goals []goal) *timing {
	best, least := &timings[0], math.Inf(1)
	for i := 0; i < len(timings) && len(timings) > 1; i++ {
		total := 0.0
		for g := range goals {
			_, _, left := goals[g].solve(&timings[i])
			total += left
		}
		if total < least {
			best, least = &timings[i], total
		}
	}
	return best
}

// solve returns the handles' values by least squares, and the squares that are left.
func (g *goal) solve(t *timing) (leave, arrive, left float64) {
	var ll, la, aa, lGap, aGap, squares float64
	for i, weight := range &g.weights {
		l, a, gap := t.leave[i], t.arrive[i], g.rises[i]-g.end*t.rise[i]
		ll, la, aa = ll+weight*l*l, la+weight*l*a, aa+weight*a*a
		lGap, aGap, squares = lGap+weight*l*gap, aGap+weight*a*gap, squares+weight*gap*gap
	}
	determinant := ll*aa - la*la
	leave = min(max((lGap*aa-aGap*la)/determinant, g.low), g.high)
	arrive = min(max((aGap-leave*la)/aa, g.low-g.end), g.high-g.end)
	leave = min(max((lGap-arrive*la)/ll, g.low), g.high)
	return leave, arrive, squares + leave*(leave*ll-2*lGap) + arrive*(arrive*aa-2*aGap) + 2*leave*arrive*la
}
