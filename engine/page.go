package engine

import (
	"math"
	"slices"
	"sync"

	"cueline/doc"
	"cueline/engine/curve"
)

// pageSegments is the most segments on a page, and so about what an edit of one key compiles again.
const pageSegments = 2048

// page is a run of a track's keys, compiled. Its last key is the next page's first.
type page struct {
	table
	frames []float64

	measureOnce sync.Once
	// levels holds, for each channel, the extents of ever larger blocks of keys.
	levels [doc.MaxChannels][][]Extent
}

// compilePage compiles keys first..end-1 of t, which are in order, with room for that many numbers a key.
func (r *Resolver) compilePage(t *doc.Track, first, end, width int) *page {
	p := &page{frames: make([]float64, 0, end-first)}
	for i, k := range t.Keys.From(first) {
		if i == end {
			break
		}
		p.frames = append(p.frames, float64(k.Frame))
	}
	p.table = newTable(p.frames, width)
	var previous *doc.Keyframe
	entry, entryID := r.resolve("", t.Path), ""
	for at, k := range t.Keys.From(first) {
		if at == end {
			break
		}
		i, numbers := at-first, k.Value.Channels()
		p.overflows = p.overflows || math.Abs(numbers[0])+math.Abs(numbers[1])+math.Abs(numbers[2]) > math.MaxFloat64/2
		copy(p.rows[i*p.stride+1:(i+1)*p.stride], numbers[:])
		if previous != nil {
			if previous.InterpolationID != entryID {
				entry, entryID = r.resolve(previous.InterpolationID, t.Path), previous.InterpolationID
			}
			p.setShape(i-1, shapeOf(entry, previous, k))
			if p.shapeAt(i-1) == freeShape {
				p.setCurves(i-1, r.Segment(t, at-1).Channels)
			}
		}
		previous = k
	}
	return p
}

func shapeOf(entry *resolvedSpec, from, to *doc.Keyframe) *shape {
	switch kind := segmentKind(entry.spec.Mode, from, to); {
	case kind == SegmentHold:
		return holdShape
	case kind == SegmentFree:
		return freeShape
	case kind == SegmentCustom && from.Slice != nil:
		return &shape{kind: shapeCustom, spline: entry.prepared().spline, slice: from.Slice}
	case entry.spec.Mode == doc.ModeLinear:
		return linearShape
	default:
		return entry.prepared()
	}
}

func (p *page) setShape(segment int, s *shape) {
	if segment == 0 {
		p.common = s
	}
	if p.shapes == nil && s != p.common {
		p.shapes = slices.Repeat([]*shape{p.common}, len(p.frames)-1)
	}
	if p.shapes != nil {
		p.shapes[segment] = s
	}
}

func (p *page) setCurves(segment int, curves [doc.MaxChannels]curve.Bezier) {
	if p.free == nil {
		p.free = make([]curve.Bezier, (len(p.frames)+spareRows)*(p.stride-1))
	}
	copy(p.freeCurves(segment), curves[:])
	for _, b := range curves {
		p.overflows = p.overflows || !(math.Abs(b.Y0)+math.Abs(b.Y1)+math.Abs(b.Y2)+math.Abs(b.Y3) < math.MaxFloat64/16)
	}
}

func (t *table) number(i, c int) float64 { return t.rows[i*t.stride+1+c] }
