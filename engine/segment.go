package engine

import (
	"cueline/doc"
	"cueline/engine/curve"
)

// SegmentKind specifies what shapes the time between two keys.
type SegmentKind uint8

// The kinds of segment.
const (
	// SegmentHold keeps the earlier value: a Step spec, or values that do not blend.
	SegmentHold SegmentKind = iota
	// SegmentEase follows a Linear or CubicBezier spec on all channels.
	SegmentEase
	// SegmentFree follows the tangents of one or both keys.
	SegmentFree
	// SegmentCustom follows a CustomCurve spec.
	SegmentCustom
)

// Segment is the shape of the time between a key and the next.
type Segment struct {
	Kind SegmentKind
	Spec doc.Spec
	// Channels holds each channel's curve, for SegmentEase and SegmentFree.
	Channels [doc.MaxChannels]curve.Bezier
	// Portable reports whether the runtime's four modes can represent this shape.
	Portable bool
}

// Segment returns the segment from key i of t to key i+1. The keys must be in order.
func (r *Resolver) Segment(t *doc.Track, i int) Segment {
	from, to := t.Keys.At(i), t.Keys.At(i+1)
	entry := r.resolve(from.InterpolationID, t.Path)
	s := Segment{Kind: segmentKind(entry.spec.Mode, &from, &to), Spec: entry.spec}
	switch s.Kind {
	case SegmentHold:
		s.Portable = true
	case SegmentCustom:
		s.Portable = entry.authored == nil && from.Slice == nil
	case SegmentEase, SegmentFree:
		s.Portable = s.Kind == SegmentEase
		p1, p2 := ControlPoints(entry.spec)
		for c := range from.Value.Type().ChannelCount() {
			v0, v1 := from.Value.Channels()[c], to.Value.Channels()[c]
			out := doc.Handle{Time: p1.X, Value: p1.Y * (v1 - v0)}
			in := doc.Handle{Time: 1 - p2.X, Value: (p2.Y - 1) * (v1 - v0)}
			if from.Tangents != nil && from.Tangents.Out {
				out = ResolveTangent(t, i, c).Out
			}
			if to.Tangents != nil && to.Tangents.In {
				in = ResolveTangent(t, i+1, c).In
			}
			s.Channels[c] = bezierBetween(v0, out, in, v1)
		}
	}
	return s
}

func segmentKind(mode doc.Mode, from, to *doc.Keyframe) SegmentKind {
	switch valueType := from.Value.Type(); {
	case mode == doc.ModeStep || valueType.ChannelCount() == 0 || valueType != to.Value.Type():
		return SegmentHold
	case mode == doc.ModeCustomCurve:
		return SegmentCustom
	case from.Tangents != nil && from.Tangents.Out || to.Tangents != nil && to.Tangents.In:
		return SegmentFree
	default:
		return SegmentEase
	}
}

// ControlPoints returns a CubicBezier spec's points within 0..1, and for any
// other spec the points of a straight line.
func ControlPoints(s doc.Spec) (p1, p2 doc.Point) {
	if s.Mode != doc.ModeCubicBezier {
		return doc.Point{X: 1.0 / 3, Y: 1.0 / 3}, doc.Point{X: 2.0 / 3, Y: 2.0 / 3}
	}
	unit := func(p doc.Point) doc.Point { return doc.Point{X: min(max(p.X, 0), 1), Y: min(max(p.Y, 0), 1)} }
	return unit(s.P1), unit(s.P2)
}

func bezierBetween(v0 float64, out, in doc.Handle, v1 float64) curve.Bezier {
	return curve.Bezier{X1: out.Time, X2: 1 - in.Time, Y0: v0, Y1: v0 + out.Value, Y2: v1 + in.Value, Y3: v1}.Unfolded()
}
