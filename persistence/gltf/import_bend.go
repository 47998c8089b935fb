package gltf

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/doc"
)

// probes holds a curve's values at even steps between two knots.
type probes [7]numbers

// probeShare returns how far along its segment probe i lies.
func probeShare(i int) float64 { return float64(i+1) / float64(len(probes{})+1) }

func (f *fitter) probe(from, to int) (wanted probes) {
	for i := range wanted {
		wanted[i] = f.curve.at(float64(from) + float64(to-from)*probeShare(i))
	}
	return wanted
}

// miss returns how far the segment between two knots strays from the probes.
func (f *fitter) miss(from, to knot, wanted *probes) (worst float64) {
	for i, n := range wanted {
		worst = max(worst, f.gauge.miss(n, f.mapping.toFile(between(from, to, probeShare(i)))))
	}
	return worst
}

// between returns the value a share t of the way along a segment.
func between(from, to knot, t float64) (value doc.Channels) {
	leave, arrive := handleWeights(t)
	for c := range value {
		if to.shape == bent {
			value[c] = from.value[c] + (to.value[c]-from.value[c])*(arrive+t*t*t) + leave*to.leave[c] + arrive*to.arrive[c]
		} else {
			value[c] = from.value[c] + (to.value[c]-from.value[c])*t
		}
	}
	return value
}

// handleWeights returns how much each handle of a Bezier segment counts at t.
func handleWeights(t float64) (leave, arrive float64) {
	return 3 * t * (1 - t) * (1 - t), 3 * t * t * (1 - t)
}

// bestBend returns to with handles, if they bring it closer than its present miss.
// A rotation that passes near a pole can go over it, or swing round it; both are tried.
func (f *fitter) bestBend(from, to knot, wanted *probes, miss float64) (knot, float64) {
	var direct, swung [len(wanted)]doc.Channels
	last := from.value
	for i, n := range wanted {
		direct[i] = f.mapping.toSequence(n, between(from, to, probeShare(i)))
		last = f.mapping.toSequence(n, last)
		swung[i] = last
	}
	candidates := []knot{f.bend(from, to, &direct)}
	if f.mapping.property == rotation {
		other := knot{frame: to.frame, value: f.mapping.toSequence(f.curve.at(float64(to.frame)), last)}
		if (swung != direct || other.value != to.value) && largestTurn(from.value, other.value) <= 180 {
			candidates = append(candidates, f.bend(from, other, &swung))
		}
	}
	for _, candidate := range candidates {
		if m := f.miss(from, candidate, wanted); m < miss {
			to, miss = candidate, m
		}
	}
	return to, miss
}

// bend returns to with the handles that pass closest to the values.
func (f *fitter) bend(from, to knot, values *[len(probes{})]doc.Channels) knot {
	to.shape, to.leave, to.arrive = bent, doc.Channels{}, doc.Channels{}
	turns := f.mapping.property == rotation
	var fits [doc.MaxChannels]handleFit
	for i, value := range values {
		t := probeShare(i)
		gap := mgl64.Vec3(value).Sub(mgl64.Vec3(between(from, to, t)))
		weight := mgl64.Vec3{1, 1, 1}
		if turns {
			// Near a pole only the sum or the difference of yaw and roll shows.
			const least = 1.0001
			up := math.Sin(mgl64.DegToRad(value[pitch]))
			gap[yaw], gap[roll] = gap[roll]+gap[yaw], gap[roll]-gap[yaw]
			weight[yaw], weight[roll] = least-up, least+up
		}
		for c := range fits {
			fits[c].add(t, gap[c], weight[c])
		}
	}
	for c := range fits {
		to.leave[c], to.arrive[c] = fits[c].solve()
	}
	for _, h := range [...]*doc.Channels{&to.leave, &to.arrive} {
		if turns {
			h[yaw], h[roll] = (h[yaw]-h[roll])/2, (h[yaw]+h[roll])/2
		}
		for c := range h {
			if turns {
				h[c] = tidyDegrees(h[c])
			} else {
				h[c] = tidy(h[c])
			}
		}
	}
	return to
}

// handleFit gathers the least-squares equations of one channel's two handles.
type handleFit struct{ ll, la, aa, lGap, aGap float64 }

func (h *handleFit) add(t, gap, weight float64) {
	l, a := handleWeights(t)
	h.ll, h.la, h.aa = h.ll+weight*l*l, h.la+weight*l*a, h.aa+weight*a*a
	h.lGap, h.aGap = h.lGap+weight*l*gap, h.aGap+weight*a*gap
}

func (h *handleFit) solve() (leave, arrive float64) {
	determinant := h.ll*h.aa - h.la*h.la
	return (h.lGap*h.aa - h.aGap*h.la) / determinant, (h.aGap*h.ll - h.lGap*h.la) / determinant
}
