package bake

import (
	"math"
	"slices"
	"sort"

	"cueline/doc"
	"cueline/internal/export/flatten"
	"cueline/internal/model/fit"
	"cueline/internal/model/metric"
)

// take turns the keys of a signal into those of its track.
func (f *fitter) take(t pending, result *fit.Result) {
	out, blank := t.out, doc.ZeroValue(t.ValueType)
	out.stride, out.unit = result.Stride, result.Metric.Unit
	out.worst, out.exceeded, out.beforeJump = result.Worst, result.Exceeded, result.BeforeJump
	out.keys = make([]fittedKey, len(result.Keys))
	for i, k := range result.Keys {
		out.keys[i] = fittedKey{doc.Keyframe{Frame: k.Tick, Value: blank.WithChannels(*k.Value.Channels())}, k.Ease}
	}
	if t.Verbatim {
		out.keys = f.amongAuthored(t.Keys, t.Signal.Spans, out.keys)
	}
	f.label(out.keys, t.Labels)
	scales := decimalScales(&result.Metric)
	for i := range out.keys {
		if k := &out.keys[i]; k.ID == "" {
			k.Value = rounded(k.Value, scales)
		}
	}
	out.omitted = t.Implied && !slices.ContainsFunc(out.keys, func(k fittedKey) bool { return !isOne(k.Value) })
}

// isOne reports whether a scale is one, but for the rounding of a model's own numbers.
func isOne(scale doc.Value) bool {
	v := scale.Channels()
	return max(math.Abs(v[0]-1), math.Abs(v[1]-1), math.Abs(v[2]-1)) <= 1e-4
}

// amongAuthored returns the authored keys, with the baked ones of the segments in spans.
func (f *fitter) amongAuthored(authored doc.Keys, spans []fit.Span, baked []fittedKey) []fittedKey {
	keys := make([]fittedKey, 0, authored.Len()+len(baked))
	for _, k := range authored.All() {
		keys = append(keys, fittedKey{Keyframe: k.AtFrame(k.Frame * f.format.Ticks)})
		if len(spans) == 0 || spans[0].First != k.Frame {
			continue
		}
		for baked[0].Frame < k.Frame*f.format.Ticks {
			baked = baked[1:]
		}
		keys[len(keys)-1].ease = baked[0].ease
		for baked = baked[1:]; baked[0].Frame < spans[0].Last*f.format.Ticks; baked = baked[1:] {
			keys = append(keys, baked[0])
		}
		spans = spans[1:]
	}
	return keys
}

// label gives fitted keys the unknown members of authored ones, and each id once.
func (f *fitter) label(keys []fittedKey, labels []flatten.Label) {
	labelled, used := make([]bool, len(keys)), map[string]bool{}
	frameOf := func(i int) float64 { return float64(keys[i].Frame) / float64(f.format.Ticks) }
	for _, l := range labels {
		after := sort.Search(len(keys), func(i int) bool { return frameOf(i) >= l.Frame })
		before := after - 1
		for after < len(keys) && labelled[after] && frameOf(after) <= l.To {
			after++
		}
		for before >= 0 && labelled[before] && frameOf(before) >= l.From {
			before--
		}
		hasBefore, hasAfter := before >= 0 && frameOf(before) >= l.From, after < len(keys) && frameOf(after) <= l.To
		nearest := after
		switch {
		case hasBefore && (!hasAfter || l.Frame-frameOf(before) < frameOf(after)-l.Frame):
			nearest = before
		case !hasAfter:
			continue
		}
		labelled[nearest], keys[nearest].Extra = true, l.Key.Extra
		if !used[l.Key.ID] {
			used[l.Key.ID], keys[nearest].ID = true, l.Key.ID
		}
	}
}

// decimalScales returns, for each channel, the power of ten that keeps the digits down to a hundredth of its limit.
func decimalScales(metric *metric.Metric) (scales doc.Channels) {
	const leastDigits = 4
	for c := range metric.Channels {
		scales[c] = math.Pow10(max(int(math.Ceil(2-math.Log10(metric.Limit(c)))), leastDigits))
	}
	return scales
}

// rounded drops digits that only make a file longer.
func rounded(v doc.Value, scales doc.Channels) doc.Value {
	numbers := v.Channels()
	for c, scale := range scales {
		if scaled := numbers[c] * scale; scale > 0 && scale <= 1e22 && math.Abs(scaled) < 1e15 {
			numbers[c] = math.Round(scaled)/scale + 0 // + 0 turns -0 into 0
		}
	}
	return v.WithChannels(numbers)
}

// placeSteps puts each step on a tick of its own, so that even one that a fast shot passes over appears.
func (f *fitter) placeSteps(out *fittedTrack, steps []flatten.Step) {
	for i, tick := range f.plan.Ticks(len(steps), func(i int) float64 { return steps[i].Frame }, f.format.Ticks) {
		if tick < 0 {
			out.exceeded = fit.MaxError{Error: metric.Error{Amount: 1, Ratio: math.Inf(1)}, Frame: steps[i].Frame}
			continue
		}
		k := fittedKey{Keyframe: doc.Keyframe{Frame: tick, Value: steps[i].Value}}
		if authored := steps[i].Key; authored != nil {
			k.InterpolationID, k.Extra = authored.InterpolationID, authored.Extra
			if steps[i].Named {
				k.ID = authored.ID
			}
		}
		for f.format.Coarsen && tick%out.stride != 0 {
			out.stride /= 2
		}
		out.keys = append(out.keys, k)
	}
}
