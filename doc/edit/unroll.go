package edit

import (
	"fmt"
	"slices"

	"cueline/doc"
	"cueline/internal/model/handles"
	"cueline/internal/model/query"
)

// goesOn reports whether a track does anything but hold outside its keys.
func goesOn(t *doc.Track) bool {
	return query.HasCurve(t) && t.Keys.Len() > 1 && (t.Before != doc.ExtrapolateHold || t.After != doc.ExtrapolateHold)
}

func keySpan(t *doc.Track) (first, last int) {
	return t.Keys.At(0).Frame, t.Keys.At(t.Keys.Len() - 1).Frame
}

// unrolled returns a track that holds outside its keys, and has keys for all that t does on frames 0..duration.
func (s *specTable) unrolled(t *doc.Track, duration int) (*doc.Track, error) {
	t = withHeldEnds(t)
	first, last := keySpan(t)
	period, sampler := last-first, s.resolver.Compile(t).Sampler()
	repeats := func(e doc.Extrapolation) bool { return e != doc.ExtrapolateHold && e != doc.ExtrapolateLinear }
	from, to := first, last
	if repeats(t.Before) {
		from = min(0, first)
	}
	if repeats(t.After) {
		to = max(duration, last)
	}
	lapsBefore, lapsAfter := (first-from+period-1)/period, (to-last+period)/period
	if !repeats(t.After) || to == last {
		lapsAfter = 0
	}
	if (lapsBefore+lapsAfter)*(t.Keys.Len()-1) > maxBakedKeys {
		return nil,
			fmt.Errorf("the cycle of %q would need over %d keys; make the track hold outside its keys first", t.Label(), maxBakedKeys)
	}
	held := *t
	held.Before, held.After = doc.ExtrapolateHold, doc.ExtrapolateHold
	backwards := t.Keys
	if t.Before == doc.ExtrapolateOscillate || t.After == doc.ExtrapolateOscillate {
		list, err := s.reversed(&held, func(string) bool { return true }, first, last, Refuse)
		if err != nil {
			return nil, err
		}
		s.refresh()
		backwards = doc.NewKeys(list...)
	}
	var list []doc.Keyframe
	for n := -lapsBefore; n <= lapsAfter; n++ {
		cycle := cycleKeys(t, backwards, n)
		switch {
		case list == nil:
			list = cycle
		case n == 1 && !meet(list[len(list)-1].Value, cycle[0].Value):
			// The last key shows its own value, and the next cycle follows on.
			list[len(list)-1] = s.leaving(t, list[len(list)-1], stepEase)
			list = append(list, part(doc.NewKeys(s.cut(holding(&held, cycle...), last+1)...), last+1, last+period, 0)...)
		default:
			list = s.spliced(&held, list, cycle)
		}
	}
	list = part(doc.NewKeys(s.cut(holding(&held, list...), from, to)...), from, to, 0)
	if t.Before == doc.ExtrapolateLinear && first > 0 {
		list[0] = handles.Without(list[0], handles.In)
		list = slices.Insert(list, 0, s.leaving(t, doc.Keyframe{Value: sampler.Sample(0).Value}, linearEase))
	}
	if end := &list[len(list)-1]; t.After == doc.ExtrapolateLinear && last < duration {
		*end = s.leaving(t, *end, linearEase)
		list = append(list,
			doc.Keyframe{Frame: duration, Value: sampler.Sample(float64(duration)).Value, InterpolationID: end.InterpolationID})
	}
	return holding(&held, named(list)...), nil
}

// cycleKeys returns the keys of a track's nth cycle. Cycle 0 is the track's own keys, and the others have no ids.
func cycleKeys(t *doc.Track, backwards doc.Keys, n int) []doc.Keyframe {
	first, last := keySpan(t)
	mode, keys := t.After, t.Keys
	if n < 0 {
		mode = t.Before
	}
	if mode == doc.ExtrapolateOscillate && n%2 != 0 {
		keys = backwards
	}
	cycle := part(keys, first, last, n*(last-first))
	for i := 0; n != 0 && i < len(cycle); i++ {
		cycle[i].ID, cycle[i].Extra = "", nil
		if mode == doc.ExtrapolateCycleWithOffset {
			cycle[i].Value = raised(cycle[i].Value, cycleRise(t), float64(n))
		}
	}
	return cycle
}

// cycleRise returns how far a track's last key is from its first.
func cycleRise(t *doc.Track) doc.Channels { return riseOf(t.Keys.At(0), t.Keys.At(t.Keys.Len()-1)) }

func raised(v doc.Value, by doc.Channels, times float64) doc.Value {
	numbers := v.Channels()
	for c := range numbers {
		numbers[c] += times * by[c]
	}
	return v.WithChannels(numbers)
}
