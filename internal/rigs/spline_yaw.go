package rigs

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/internal/sys/scalar"
)

// gap is a run of spans that have no heading of their own: a vertical stretch, or a repeated point.
// The curve overshoots there, so its tangent points back the way it came.
type gap struct {
	start, length float64
	// enter and leave are the yaws on either side, in radians. They are NaN if the whole curve is a gap.
	enter, leave float64
}

func (s *span) chord() mgl64.Vec3 { return s[1].Add(s[2]).Add(s[3]) }

// yaw returns the span's heading in radians. Where the curve stops to turn back, it is that just inside the span.
func (s *span) yaw(t float64) float64 {
	heading := s.heading(t)
	if heading.Vec2().Len() < 1e-9*s.chord().Len() {
		heading = s.heading(t + math.Copysign(1e-6, 0.5-t))
	}
	return math.Atan2(heading[1], heading[0])
}

const noSpan = -1

// neighbour returns the span so many places on, or noSpan past the end of an open curve.
func (r *ArcLengthSpline) neighbour(i, by int) int {
	n := len(r.spans)
	if !r.closed && (i+by < 0 || i+by >= n) {
		return noSpan
	}
	return (i + by + n) % n
}

func (r *ArcLengthSpline) hasHeading(i int) bool {
	// A stretch is vertical if it leans less than this, and a point is repeated if it is so much nearer than its neighbours.
	const minLean, minSpacing = 0.2, 0.002
	chord := r.spans[i].chord()
	least := max(minLean*math.Abs(chord[2]), 1e-6)
	for _, by := range [...]int{-1, 1} {
		if other := r.neighbour(i, by); other != noSpan {
			least = max(least, min(minSpacing*r.spans[other].chord().Len(), 1))
		}
	}
	return chord.Vec2().Len() > least
}

func (r *ArcLengthSpline) findGaps() {
	r.gaps = make([]*gap, len(r.spans))
	none := &gap{enter: math.NaN(), leave: math.NaN()}
	for i := range r.spans {
		if !r.hasHeading(i) {
			r.gaps[i] = none
		}
	}
	for first := range r.spans {
		before := r.neighbour(first, -1)
		if r.gaps[first] != none || before != noSpan && r.gaps[before] != nil {
			continue
		}
		g, after := &gap{start: r.lengths[first*partsASpan], enter: math.NaN(), leave: math.NaN()}, first
		for ; after != noSpan && r.gaps[after] == none; after = r.neighbour(after, 1) {
			r.gaps[after] = g
			g.length += r.lengths[(after+1)*partsASpan] - r.lengths[after*partsASpan]
		}
		if before != noSpan {
			g.enter = r.spans[before].yaw(1)
			g.leave = g.enter
		}
		if after != noSpan {
			g.leave = r.spans[after].yaw(0)
		}
		if before == noSpan {
			g.enter = g.leave
		}
	}
}

// yawAt returns the heading in radians at a fraction of the length, unless the curve has none anywhere.
// A gap keeps the nearer of the headings beside it, and turns from one to the other over its middle half.
func (r *ArcLengthSpline) yawAt(progress float64) (yaw float64, defined bool) {
	i, t, distance := r.locate(progress)
	g := r.gaps[i]
	if g == nil {
		return r.spans[i].yaw(t), true
	}
	if distance < g.start {
		distance += r.Length() // the gap runs on past a closed curve's first point
	}
	yaw = g.enter
	if g.length > 0 {
		yaw += math.Remainder(g.leave-g.enter, 2*math.Pi) * scalar.Smoothstep(2*(distance-g.start)/g.length-0.5)
	}
	return yaw, !math.IsNaN(yaw)
}
