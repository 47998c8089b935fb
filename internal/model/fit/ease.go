package fit

import (
	"math"
	"slices"

	"cueline/doc"
	"cueline/internal/sys/scalar"
)

// handleTimes is the x of an ease's two control points.
type handleTimes struct{ x1, x2 float64 }

var evenHandles = []handleTimes{{third, 2 * third}}

// otherHandleTimes follow a corner or a vertical tangent within one tick.
var otherHandleTimes = func() (all []handleTimes) {
	times := [...]float64{0, 1.0 / 9, third, 2 * third, 8.0 / 9, 1}
	for _, x1 := range times {
		for _, x2 := range times {
			all = append(all, handleTimes{x1, x2})
		}
	}
	return all
}()

// handleTimesOf returns those worth trying for a part of an authored segment: its channels' own, then even ones.
func handleTimesOf(part Part) (times []handleTimes) {
	if part.Segment == nil {
		return slices.Clip(evenHandles)
	}
	for _, b := range part.Channels {
		if b.Y0 == b.Y1 && b.Y1 == b.Y2 && b.Y2 == b.Y3 {
			continue
		}
		if part.To < 1 {
			b, _ = b.Split(part.To)
		}
		if part.From > 0 {
			_, b = b.Split(part.From / part.To)
		}
		alike := func(h handleTimes) bool { return math.Abs(b.X1-h.x1)+math.Abs(b.X2-h.x2) < 1e-9 }
		if !alike(evenHandles[0]) && !slices.ContainsFunc(times, alike) {
			times = append(times, handleTimes{scalar.Unit(b.X1), scalar.Unit(b.X2)})
		}
	}
	return append(times, evenHandles...)
}

// basis is the weight of each control point, and of the end, at one parameter of an ease.
type basis struct{ first, second, end float64 }

func bernstein(t float64) basis {
	return basis{3 * t * (1 - t) * (1 - t), 3 * t * t * (1 - t), t * t * t}
}

func (b basis) of(p1, p2 float64) float64 { return b.first*p1 + b.second*p2 + b.end }

// fitEase returns the ease with those handle times that is nearest the samples, by least squares.
func (c *channel) fitEase(start, end int, h handleTimes) *doc.Spec {
	samples := c.samples[start : end+1]
	from, to := &samples[0], &samples[len(samples)-1]
	progress := c.progress(&from.value, &to.value)
	var aa, ab, bb, ar, br float64
	for _, t := range curveProbes {
		b := bernstein(t)
		v := c.valueAt(samples, from.tick+b.of(h.x1, h.x2)*(to.tick-from.tick))
		rest := progress.of(&v) - b.end
		aa, ab, bb = aa+b.first*b.first, ab+b.first*b.second, bb+b.second*b.second
		ar, br = ar+b.first*rest, br+b.second*rest
	}
	// The runtime wants both within 0..1.
	y1 := scalar.Unit((ar*bb - br*ab) / (aa*bb - ab*ab))
	y2 := scalar.Unit((br - ab*y1) / bb)
	y1 = scalar.Unit((ar - ab*y2) / aa)
	short := func(v float64) float64 { return math.Round(v*1e9) / 1e9 }
	return &doc.Spec{Mode: doc.ModeCubicBezier, P1: doc.Point{X: short(h.x1), Y: short(y1)}, P2: doc.Point{X: short(h.x2), Y: short(y2)}}
}

// projection gives how far along the way between two values another is.
type projection struct{ from, weights Value }

// progress weighs each channel by how far it moves against its limit, since one ease serves them all.
func (c *channel) progress(from, to *Value) projection {
	p, total := projection{from: *from}, 0.0
	for n := range c.Metric.Channels {
		p.weights[n] = min(math.Pow((to[n]-from[n])/c.Metric.Limit(n), 2), 1e100)
		total += p.weights[n]
	}
	for n, weight := range p.weights {
		if weight > 0 {
			p.weights[n] = weight / total / (to[n] - from[n])
		}
	}
	return p
}

func (p *projection) of(v *Value) float64 {
	return p.weights[0]*(v[0]-p.from[0]) + p.weights[1]*(v[1]-p.from[1]) + p.weights[2]*(v[2]-p.from[2])
}

// alongOneLine is a quick test of whether any ease could fit: one only moves along the line between two keys.
func (c *channel) alongOneLine(start, end int) bool {
	from, to := &c.samples[start].value, &c.samples[end].value
	progress := c.progress(from, to)
	for _, i := range [...]int{(start + end) / 2, (3*start + end) / 4, (start + 3*end) / 4} {
		want := &c.samples[i].value
		if got := c.blend(from, to, scalar.Unit(progress.of(want))); !c.measure(&got, want).Within() {
			return false
		}
	}
	return true
}
