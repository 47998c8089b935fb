package engine

import (
	"math"
	"math/rand/v2"
	"sort"

	"cueline/doc"
	"cueline/engine/curve"
)

const (
	// keysABucket keeps the buckets of a thousand tracks small enough to stay in the cache.
	keysABucket = 16
	// spareRows are at infinity after the last key, so that looking ahead needs no test.
	spareRows = 2
)

// table is a track's keys as sampling reads them. On a large sequence the cost of
// a sample is its cache misses, so it is laid out for one miss.
type table struct {
	// rows holds each key's frame and then its numbers.
	rows   []float64
	stride int
	// buckets cuts the time from the first key to the last evenly, and holds the
	// position among the keys, with its fraction, at which each piece starts.
	buckets         []float64
	first, last     float64
	bucketsPerFrame float64
	// shapes holds a shape for each segment; it is nil where all have the common one.
	shapes []*shape
	common *shape
	// free holds a curve for each channel of each segment, if any is shaped by tangents.
	free []curve.Bezier
	// overflows is true if the difference of two values may not be finite.
	overflows bool
}

// newTable makes room for that many numbers a key, at least one, on frames that are in order.
func newTable(frames []float64, numbers int) table {
	n := len(frames)
	t := table{stride: 1 + max(numbers, 1), common: holdShape}
	// Long tracks are played at like positions. If all started on a page's edge, they would crowd into a few sets of the cache.
	stagger := 8 * rand.IntN(min(n/16, 63)+1)
	t.rows = make([]float64, stagger+(n+spareRows)*t.stride)[stagger:]
	for i := range n + spareRows {
		t.rows[i*t.stride] = math.Inf(1)
		if i < n {
			t.rows[i*t.stride] = frames[i]
		}
	}
	if n > 0 {
		t.first, t.last = frames[0], frames[n-1]
	}
	if t.first < t.last {
		count := n/keysABucket + 1
		t.buckets, t.bucketsPerFrame = make([]float64, count+2), float64(count)/(t.last-t.first)
		key := 0
		for b := range t.buckets {
			start := min(t.first+float64(b)/t.bucketsPerFrame, t.last)
			for key+2 < n && frames[key+1] <= start {
				key++
			}
			t.buckets[b] = float64(key) + (start-frames[key])/max(frames[key+1]-frames[key], 1)
		}
	}
	return t
}

func (t *table) count() int { return len(t.rows)/t.stride - spareRows }

func (t *table) shapeAt(segment int) *shape {
	if t.shapes != nil {
		return t.shapes[segment]
	}
	return t.common
}

// freeCurves returns the curves of a segment with the freeShape.
func (t *table) freeCurves(segment int) []curve.Bezier {
	return t.free[segment*(t.stride-1):][:t.stride-1]
}

// blend sets out to the numbers a fraction alpha of the way through a segment.
func (t *table) blend(segment int, alpha float64, out *doc.Channels) {
	if shape := t.shapeAt(segment); shape != freeShape {
		row := t.rows[segment*t.stride:]
		*out = shape.blend(row[1:t.stride], row[t.stride+1:], alpha)
		return
	}
	for c, b := range t.freeCurves(segment) {
		out[c] = finiteOr(b.At(alpha), b.Y0)
	}
}

// lastKeyBy returns the last key on or before frame, or -1.
func (t *table) lastKeyBy(frame float64) int {
	if !(frame >= t.first) {
		return -1
	} else if frame >= t.last {
		return t.count() - 1
	}
	i := t.guess(frame)
	for range 4 {
		switch {
		case t.rows[i*t.stride] > frame:
			i--
		case t.rows[(i+1)*t.stride] <= frame:
			i++
		default:
			return i
		}
	}
	return sort.Search(t.count(), func(i int) bool { return t.rows[i*t.stride] > frame }) - 1
}

// guess returns a key near frame, which is from the first key's up to the last's.
func (t *table) guess(frame float64) int {
	at := (frame - t.first) * t.bucketsPerFrame
	b := int(at)
	return int(t.buckets[b] + (t.buckets[b+1]-t.buckets[b])*(at-float64(b)))
}
