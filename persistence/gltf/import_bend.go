package gltf

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/doc"
)

// route is a way to the end of a segment, with the values to pass at the probes
// and how much each counts.
type route struct {
	to       knot
	values   [probeCount]doc.Channels
	emphasis [probeCount]float64
}

// directRoute stays nearest to the straight line between the knots.
func (f *fitter) directRoute(from, to knot, wanted *probes) route {
	r := route{to: to}
	for i, n := range wanted.all() {
		r.values[i], r.emphasis[i] = f.mapping.toSequence(n, atProbe(from, to, i)), 1
	}
	return r
}

// routes returns the ways to follow the wanted values. A rotation that passes near
// a pole has two: over it, with pitch passing 90°, or swinging round it.
func (f *fitter) routes(from, to knot, wanted *probes) []route {
	direct := f.directRoute(from, to, wanted)
	if f.mapping.property != rotation {
		return []route{direct}
	}
	swung, last := direct, from.value
	for i, n := range wanted.all() {
		last = f.mapping.toSequence(n, last)
		swung.values[i] = last
	}
	swung.to.value = f.mapping.toSequence(f.curve.at(float64(to.frame)), last)
	if swung == direct || largestTurn(from.value, swung.to.value) > 180 {
		return []route{direct}
	}
	return []route{direct, swung}
}

// bestBend returns to with handles, if any bring it closer than its present miss.
// A segment that no key can divide gets more effort.
func (f *fitter) bestBend(from, to knot, wanted *probes, miss float64) (knot, float64) {
	routes := f.routes(from, to, wanted)
	try := func(timings []*timing) {
		for i := range routes {
			r := &routes[i]
			candidate, worst := f.bend(from, r, timings), 0.0
			for j, n := range wanted.all() {
				gap := f.gauge.miss(n, f.mapping.toFile(atProbe(from, candidate, j)))
				worst = max(worst, gap)
				if len(timings) > 1 { // Lawson's way from least squares to the least worst
					r.emphasis[j] *= 1 + gap/f.aim
				}
			}
			if worst < miss {
				to, miss = candidate, worst
			}
		}
	}
	try([]*timing{thirds})
	const rounds, hopeless = 8, 0.03
	for round := 0; round < rounds && to.frame-from.frame == 1 && miss > f.aim && miss < hopeless/float64(1+round); round++ {
		try(allTimings())
	}
	return to, miss
}

// bend returns the end of the route, with the handles that pass closest to its values.
func (f *fitter) bend(from knot, r *route, timings []*timing) knot {
	turns := f.mapping.property == rotation
	// Near a pole only the sum or the difference of yaw and roll shows, so those
	// are fitted in their place, each counting for as much as it shows.
	risen := func(value doc.Channels) mgl64.Vec3 {
		rise := mgl64.Vec3(value).Sub(mgl64.Vec3(from.value))
		if turns {
			rise[yaw], rise[roll] = rise[roll]+rise[yaw], rise[roll]-rise[yaw]
		}
		return rise
	}
	var goals [doc.MaxChannels]goal
	for i, value := range r.values {
		if r.emphasis[i] == 0 {
			continue
		}
		weights := mgl64.Vec3{1, 1, 1}
		if turns {
			const least = 1.0001
			up := math.Sin(mgl64.DegToRad(value[pitch]))
			weights[yaw], weights[roll] = least-up, least+up
		}
		weights = weights.Mul(r.emphasis[i])
		for c, rise := range risen(value) {
			goals[c].rises[i], goals[c].weights[i] = rise, weights[c]
		}
	}
	for c, rise := range risen(r.to.value) {
		goals[c].end = rise
	}
	h := &handles{}
	h.timings[pitch] = bestTiming(timings, goals[:yaw])
	h.timings[yaw] = bestTiming(timings, goals[yaw:])
	h.timings[roll] = h.timings[yaw] // or their sum would not hold
	for c := range goals {
		h.leave[c], h.arrive[c], _ = goals[c].solve(h.timings[c])
	}
	for _, side := range [...]*doc.Channels{&h.leave, &h.arrive} {
		if turns {
			side[yaw], side[roll] = (side[yaw]-side[roll])/2, (side[yaw]+side[roll])/2
			*side = doc.Channels{tidyDegrees(side[pitch]), tidyDegrees(side[yaw]), tidyDegrees(side[roll])}
		} else {
			*side = doc.Channels{tidy(side[0]), tidy(side[1]), tidy(side[2])}
		}
	}
	to := r.to
	to.handles = h
	return to
}

// goal is what one channel should have risen by at each probe, and at the end.
type goal struct {
	rises, weights [probeCount]float64
	end            float64
}

func bestTiming(timings []*timing, goals []goal) *timing {
	best, least := timings[0], math.Inf(1)
	for i := 0; i < len(timings) && len(timings) > 1; i++ {
		total := 0.0
		for g := range goals {
			_, _, left := goals[g].solve(timings[i])
			total += left
		}
		if total < least {
			best, least = timings[i], total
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
	leave, arrive = (lGap*aa-aGap*la)/determinant, (aGap*ll-lGap*la)/determinant
	return leave, arrive, squares - leave*lGap - arrive*aGap
}
