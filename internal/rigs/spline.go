package rigs

import (
	"math"
	"sort"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/doc"
	"cueline/internal/model/vectors"
	"cueline/internal/sys/scalar"
)

// ArcLengthSpline is the centripetal Catmull-Rom curve of a Path rig, measured along its length.
type ArcLengthSpline struct {
	spans  []span
	closed bool
	// lengths holds the distance to the start of each part of each span, and last the whole.
	lengths []float64
	// gaps holds, for each span, the run of spans with no heading that it is part of; or nil.
	gaps []*gap
}

// span is the cubic from one point to the next, by rising powers.
type span [4]mgl64.Vec3

// partsASpan is how finely a span is measured.
const partsASpan = 16

// NewArcLengthSpline returns the curve through the points, of which there must be at least one.
func NewArcLengthSpline(points []doc.Vector, closed bool) *ArcLengthSpline {
	n := len(points)
	at := func(i int) mgl64.Vec3 {
		switch {
		case closed || n == 1:
			return vectors.FromDoc(points[(i+n)%n])
		case i < 0:
			return vectors.Lerp(vectors.FromDoc(points[1]), vectors.FromDoc(points[0]), 2)
		case i >= n:
			return vectors.Lerp(vectors.FromDoc(points[n-2]), vectors.FromDoc(points[n-1]), 2)
		}
		return vectors.FromDoc(points[i])
	}
	r := &ArcLengthSpline{spans: make([]span, max(n-1, 1)), closed: closed, lengths: []float64{0}}
	if closed {
		r.spans = make([]span, n)
	}
	for i := range r.spans {
		r.spans[i] = newSpan(at(i-1), at(i), at(i+1), at(i+2))
		for part := range partsASpan {
			length := scalar.Integral(float64(part)/partsASpan, float64(part+1)/partsASpan, r.spans[i].speed)
			r.lengths = append(r.lengths, r.lengths[len(r.lengths)-1]+length)
		}
	}
	r.findGaps()
	return r
}

func newSpan(before, from, to, after mgl64.Vec3) span {
	// A knot's spacing is the root of the distance; a repeated point borrows its neighbour's.
	spacing := func(a, b mgl64.Vec3, fallback float64) float64 {
		if root := math.Sqrt(b.Sub(a).Len()); root >= 1e-4 {
			return root
		}
		return fallback
	}
	own := spacing(from, to, 1)
	slope := func(a, b, c mgl64.Vec3, ab, bc float64) mgl64.Vec3 {
		return b.Sub(a).Mul(1 / ab).Sub(c.Sub(a).Mul(1 / (ab + bc))).Add(c.Sub(b).Mul(1 / bc)).Mul(own)
	}
	leave, arrive := slope(before, from, to, spacing(before, from, own), own), slope(from, to, after, own, spacing(to, after, own))
	rise := to.Sub(from)
	return span{from, leave, rise.Mul(3).Sub(leave.Mul(2)).Sub(arrive), leave.Add(arrive).Sub(rise.Mul(2))}
}

func (s *span) point(t float64) mgl64.Vec3 {
	return s[3].Mul(t).Add(s[2]).Mul(t).Add(s[1]).Mul(t).Add(s[0])
}

func (s *span) heading(t float64) mgl64.Vec3 {
	return s[3].Mul(3 * t).Add(s[2].Mul(2)).Mul(t).Add(s[1])
}

// speed is the length of the heading. It is written out, since arrays do not stay in registers.
func (s *span) speed(t float64) float64 {
	along := func(axis int) float64 { return (s[3][axis]*(3*t)+s[2][axis]*2)*t + s[1][axis] }
	x, y, z := along(0), along(1), along(2)
	return math.Sqrt(x*x + y*y + z*z)
}

// Length returns the length of the whole curve.
func (r *ArcLengthSpline) Length() float64 { return r.lengths[len(r.lengths)-1] }

// At returns the point at a fraction of the length, and the way that the curve runs there.
// Outside 0..1 an open curve stays at its ends, and a closed one goes round again.
func (r *ArcLengthSpline) At(progress float64) (point, heading mgl64.Vec3) {
	i, t, _ := r.locate(progress)
	return r.spans[i].point(t), r.spans[i].heading(t)
}

// locate returns the span at a fraction of the length, the parameter within it, and the distance along the curve.
func (r *ArcLengthSpline) locate(progress float64) (index int, t, distance float64) {
	if r.closed {
		progress -= math.Floor(progress)
	}
	distance = mgl64.Clamp(progress, 0, 1) * r.Length()
	part := sort.SearchFloat64s(r.lengths[1:len(r.lengths)-1], distance)
	s, start := &r.spans[part/partsASpan], float64(part%partsASpan)/partsASpan
	t, left := start, distance-r.lengths[part]
	if length := r.lengths[part+1] - r.lengths[part]; length > 0 {
		t += left / length / partsASpan
		for range 3 {
			before := t
			if speed := s.speed(t); speed > 0 {
				t = mgl64.Clamp(t-(scalar.Integral(start, t, s.speed)-left)/speed, start, start+1.0/partsASpan)
			}
			if t == before { // as at either end, where a walker stands for most of a scene
				break
			}
		}
	}
	return part / partsASpan, t, distance
}
