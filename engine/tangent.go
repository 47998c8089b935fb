package engine

import (
	"math"

	"cueline/doc"
)

// span is the length in frames, and the rise in value, of a segment on one channel.
type span struct{ length, rise float64 }

// spanAfter returns the segment that leaves key i, or zeros if there is none.
func spanAfter(keys doc.Keys, i, c int) span {
	if i < 0 || i+1 >= keys.Len() {
		return span{}
	}
	from, to := keys.At(i), keys.At(i+1)
	return span{float64(to.Frame - from.Frame), to.Value.Channels()[c] - from.Value.Channels()[c]}
}

// ResolveTangent returns key i's tangent on channel c with the handles that its mode gives it. On a track that cycles,
// the first and last segments are neighbours. The key must have tangents, and the keys must be in order.
func ResolveTangent(t *doc.Track, i, c int) doc.Tangent {
	key := t.Keys.At(i)
	tangent := key.Tangents.Channels[c]
	if tangent.Held || tangent.Mode == doc.TangentBroken {
		return tangent
	}
	in, out := spanAfter(t.Keys, i-1, c), spanAfter(t.Keys, i, c)
	switch tangent.Mode {
	case doc.TangentAligned:
		inReach, outReach := tangent.In.Time*in.length, tangent.Out.Time*out.length
		if in.length > 0 && out.length > 0 && key.Tangents.In && key.Tangents.Out && inReach+outReach > 0 {
			slope := (tangent.Out.Value - tangent.In.Value) / (inReach + outReach)
			tangent.In.Value, tangent.Out.Value = -slope*inReach, slope*outReach
		}
		return tangent
	case doc.TangentFlat:
		in.rise, out.rise = 0, 0
	case doc.TangentAuto, doc.TangentClamped:
		last := t.Keys.Len() - 1
		if i == 0 && t.Cycles() {
			in = spanAfter(t.Keys, last-1, c)
		}
		if i == last && t.Cycles() {
			out = spanAfter(t.Keys, 0, c)
		}
		slope := autoSlope(tangent.Mode, in, out)
		in.rise, out.rise = slope*in.length, slope*out.length
	case doc.TangentLinear, doc.TangentBroken:
	}
	const third = 1.0 / 3
	tangent.In = doc.Handle{Time: third, Value: -in.rise * third}
	tangent.Out = doc.Handle{Time: third, Value: out.rise * third}
	return tangent
}

// autoSlope returns the slope of an Auto or Auto-Clamped key, which is level where the curve ends.
func autoSlope(mode doc.TangentMode, in, out span) float64 {
	if in.length <= 0 || out.length <= 0 {
		return 0
	}
	slope := (in.rise + out.rise) / (in.length + out.length)
	if mode == doc.TangentClamped {
		return clampSlope(slope, in.rise/in.length, out.rise/out.length)
	}
	return slope
}

// sameEndTangents reports whether two versions of a track have the same handles on their first keys, and on their last.
func sameEndTangents(a, b *doc.Track) bool {
	if a.Keys.Len() == 0 || b.Keys.Len() == 0 {
		return false
	}
	ends := func(t *doc.Track) (tangents [2][doc.MaxChannels]doc.Tangent) {
		for n, i := range [...]int{0, t.Keys.Len() - 1} {
			for c := 0; c < doc.MaxChannels && t.Keys.At(i).Tangents != nil; c++ {
				tangents[n][c] = ResolveTangent(t, i, c)
			}
		}
		return tangents
	}
	return ends(a) == ends(b)
}

// clampSlope keeps both segments monotone: a cubic does not overshoot while its
// end slopes are at most three times its chord's.
func clampSlope(slope, inChord, outChord float64) float64 {
	if inChord == 0 || outChord == 0 || (inChord > 0) != (outChord > 0) {
		return 0
	}
	return math.Copysign(min(math.Abs(slope), 3*math.Abs(inChord), 3*math.Abs(outChord)), slope)
}
