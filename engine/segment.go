package engine

import (
	"math"

	"cueline/doc"
	"cueline/engine/curve"
)

// SegmentKind says what shapes the time between two keys.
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
	// Portable reports whether the runtime's four modes can say this shape.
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
				out = ResolveTangent(t.Keys, i, c).Out
			}
			if to.Tangents != nil && to.Tangents.In {
				in = ResolveTangent(t.Keys, i+1, c).In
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

// ResolveTangent returns key i's tangent on channel c with the handles that its
// mode gives it. The key must have tangents, and the keys must be in order.
func ResolveTangent(keys doc.Keys, i, c int) doc.Tangent {
	key := keys.At(i)
	tangent := key.Tangents.Channels[c]
	if tangent.Held || tangent.Mode == doc.TangentBroken {
		return tangent
	}
	// Lengths in frames and rises in value of the segments on each side; 0 where there is none.
	var inLength, outLength, inRise, outRise float64
	if i > 0 {
		before := keys.At(i - 1)
		inLength, inRise = float64(key.Frame-before.Frame), key.Value.Channels()[c]-before.Value.Channels()[c]
	}
	if i+1 < keys.Len() {
		after := keys.At(i + 1)
		outLength, outRise = float64(after.Frame-key.Frame), after.Value.Channels()[c]-key.Value.Channels()[c]
	}
	inner := inLength > 0 && outLength > 0

	if tangent.Mode == doc.TangentAligned {
		inReach, outReach := tangent.In.Time*inLength, tangent.Out.Time*outLength
		if inner && key.Tangents.In && key.Tangents.Out && inReach+outReach > 0 {
			slope := (tangent.Out.Value - tangent.In.Value) / (inReach + outReach)
			tangent.In.Value, tangent.Out.Value = -slope*inReach, slope*outReach
		}
		return tangent
	}

	const third = 1.0 / 3
	if tangent.Mode != doc.TangentLinear {
		slope := 0.0
		if inner && tangent.Mode != doc.TangentFlat {
			slope = (inRise + outRise) / (inLength + outLength)
		}
		if inner && tangent.Mode == doc.TangentClamped {
			slope = clampSlope(slope, inRise/inLength, outRise/outLength)
		}
		inRise, outRise = slope*inLength, slope*outLength
	}
	tangent.In = doc.Handle{Time: third, Value: -inRise * third}
	tangent.Out = doc.Handle{Time: third, Value: outRise * third}
	return tangent
}

// clampSlope keeps both segments monotone: a cubic does not overshoot while its
// end slopes are at most three times its chord's.
func clampSlope(slope, inChord, outChord float64) float64 {
	if inChord == 0 || outChord == 0 || (inChord > 0) != (outChord > 0) {
		return 0
	}
	return math.Copysign(min(math.Abs(slope), 3*math.Abs(inChord), 3*math.Abs(outChord)), slope)
}
