package edit

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"cueline/doc"
	"cueline/internal/model/kinds"
	"cueline/internal/model/timemap"
	"cueline/internal/model/timing"
	"cueline/internal/pose"
)

// mappings returns the parts of the new clock in order. A frame of the scene goes with the first shot that shows it.
func (c clockChange) mappings() (list timemap.Sequence) {
	var cuts []int
	for i, shot := range c.shots {
		if shot.Disabled {
			continue
		}
		cuts = append(cuts, shot.InFrame, shot.OutFrame)
		if c.toEdit && shot.Length() > 0 && shot.InFrame <= shot.OutFrame {
			list = list.Join(c.edit.Map(i))
		}
	}
	if c.toEdit {
		return list
	}
	slices.Sort(cuts)
	cuts = slices.Compact(cuts)
	for n, end := range cuts[1:] {
		start := c.edit.Showing(float64(cuts[n]))
		if start.Shot != pose.None && end <= c.shots[start.Shot].OutFrame {
			last, _ := c.edit.Through(start.Shot, float64(end))
			back := timemap.Map{In: timing.RoundFrame(start.Edit), Out: timing.RoundFrame(last.Edit), Start: cuts[n], End: end}
			if c.edit.Map(start.Shot).Curved() || c.edit.Map(c.edit.At(start.Edit-1).Shot).Curved() {
				list = append(list, back)
			} else {
				list = list.Join(back)
			}
		}
	}
	return list
}

// curve cuts a track at the shots' ends, and splices the parts in their new order.
func (c clockChange) curve(old *doc.Track) (_ *doc.Track, err error) {
	t, mappings := old, c.mappings()
	if first, last := keySpan(t); len(mappings) == 1 {
		if m := mappings[0]; m.Shifts() && !slices.ContainsFunc(c.shots, curved) && first >= m.In && last <= m.Out {
			keys, err := placed(t, func(frame int) int { return frame - m.In + m.Start }, c.policy)
			return holding(t, keys...), err
		}
	}
	if goesOn(t) {
		if t, err = c.specs.unrolled(t, max(c.duration, c.edit.Length())); err != nil {
			return nil, err
		}
	}
	if err := c.checkSteady(t); err != nil {
		return nil, err
	}
	if kinds.Of(t).Has(kinds.BlankBefore) && t.Keys.At(0).Frame > 0 {
		t = holding(t, slices.Insert(t.Keys.Slice(), 0, doc.Keyframe{Value: doc.ZeroValue(t.ValueType())})...)
	}
	keys, err := c.spliced(t, mappings)
	if err != nil {
		return nil, err
	}
	if len(keys) == 0 {
		return nil, c.repeatError(old, new(old.Keys.At(0)))
	}
	t = holding(t, named(c.withoutRedundant(holding(t, keys...)))...)
	if c.toEdit {
		return t, nil
	}
	return t, c.checkRepeats(old, t, mappings)
}

// checkSteady refuses a track that moves while a shot's speed changes, since its keys alone could not play it as before.
func (c clockChange) checkSteady(t *doc.Track) error {
	for i, shot := range c.shots {
		if !c.edit.Map(i).Curved() {
			continue
		}
		for k := range t.Keys.Len() - 1 {
			from, to := float64(t.Keys.At(k).Frame), float64(t.Keys.At(k+1).Frame)
			if c.toEdit {
				from, to = c.edit.Map(i).Apply(from), c.edit.Map(i).Apply(to)
			}
			if !c.edit.Map(i).Steady(from, to) && !c.specs.rests(t, k) && !c.specs.steps(t, t.Keys.At(k)) {
				return fmt.Errorf("%q changes after its key on frame %d, while the speed of the shot %q does; move that key first",
					t.Label(), t.Keys.At(k).Frame, shot.Label())
			}
		}
	}
	return nil
}

// spliced returns the keys of all mappings. A key keeps its id where it is first seen.
func (c clockChange) spliced(t *doc.Track, mappings timemap.Sequence) (keys []doc.Keyframe, _ error) {
	var ends []int
	for _, m := range mappings {
		ends = append(ends, m.In, m.Out)
	}
	slices.Sort(ends)
	cut, used := doc.NewKeys(c.specs.cut(t, slices.Compact(ends)...)...), map[string]bool{}
	for _, m := range mappings {
		source := part(cut, m.In, m.Out, 0)
		if m.In == m.Out { // a freeze
			held := c.specs.leaving(t, source[0], stepEase)
			source = []doc.Keyframe{held, held}
		}
		// The last key belongs to what follows.
		before, last := source[len(source)-2], &source[len(source)-1]
		atCut := !c.toEdit && m.Out < c.edit.Length()
		if atCut || slices.ContainsFunc(mappings, func(other timemap.Map) bool { return other.Shows(float64(last.Frame)) }) {
			last.ID = ""
		}
		if atCut && c.specs.steps(t, before) {
			last.Value = before.Value
		}
		for i := range source {
			if used[source[i].ID] {
				source[i].ID = ""
			}
			used[source[i].ID] = true
		}
		moved, err := c.mapped(t, source, m)
		switch {
		case err != nil:
			return nil, err
		case len(keys) > 0 && keys[len(keys)-1].Frame == m.Start:
			keys = c.specs.spliced(t, keys, moved)
		default:
			keys = append(keys, moved...)
		}
	}
	return keys, nil
}

// mapped puts keys on the nearest frames, and a step on the first frame that shows it. Keys of a curve that meet become one.
func (c clockChange) mapped(t *doc.Track, source []doc.Keyframe, m timemap.Map) (keys []doc.Keyframe, _ error) {
	place := m.Apply
	if shot := c.edit.Map(c.edit.At(float64(m.In)).Shot); !c.toEdit && shot.Curved() {
		place = func(frame float64) float64 { return min(max(shot.Source(frame), float64(m.Start)), float64(m.End)) }
	}
	for i, k := range source {
		frame := timing.RoundFrame(place(float64(k.Frame)))
		if i == len(source)-1 {
			frame = m.End
		} else if i > 0 && c.specs.steps(t, source[i-1]) {
			frame = int(math.Ceil(place(float64(k.Frame))))
		}
		if n := len(keys); n > 0 && keys[n-1].Frame >= frame {
			earlier := keys[n-1]
			if earlier.ID != "" && k.ID != "" && earlier.Value != k.Value && c.specs.steps(t, earlier) {
				return nil, fmt.Errorf("at their shot's speed, the keys on frames %d and %d of %q would share a frame; move one first",
					source[i-1].Frame, k.Frame, t.Label())
			}
			keys, frame, k.ID = keys[:n-1], earlier.Frame, cmp.Or(k.ID, earlier.ID)
		}
		keys = append(keys, atFrame(k, frame))
	}
	return keys, nil
}

// withoutRedundant returns a track's keys, less the added ones around which nothing changes.
func (c clockChange) withoutRedundant(t *doc.Track) (keys []doc.Keyframe) {
	last, blankBefore := t.Keys.Len()-1, kinds.Of(t).Has(kinds.BlankBefore)
	flat := func(i int) bool { return t.Keys.At(i).Value == t.Keys.At(i+1).Value && c.specs.rests(t, i) }
	for i, k := range t.Keys.All() {
		var redundant bool
		switch {
		case k.ID != "":
		case len(keys) == 0 && blankBefore:
			redundant = i < last && k.Value.Text() == ""
		case len(keys) == 0:
			redundant = i < last && flat(i)
		default:
			redundant = flat(i-1) && (i == last || flat(i) || c.specs.steps(t, keys[len(keys)-1]) && c.specs.steps(t, *k))
		}
		if !redundant {
			keys = append(keys, *k)
		}
	}
	return keys
}

// checkRepeats refuses to drop a key of the edit whose value the scene does not then show.
func (c clockChange) checkRepeats(old, t *doc.Track, mappings timemap.Sequence) error {
	const tolerance = 1e-6
	sampler := c.specs.resolver.Compile(t).Sampler()
	for _, k := range old.Keys.All() {
		kept := func(m timemap.Map) bool {
			return m.Shows(float64(k.Frame)) || k.Frame == m.Out && m.Out == c.edit.Length()
		}
		if k.Frame > c.edit.Length() || slices.ContainsFunc(mappings, kept) {
			continue
		}
		shown := sampler.Sample(c.edit.At(float64(k.Frame)).Scene).Value
		same := shown.Text() == k.Value.Text()
		for channel, number := range k.Value.Channels() {
			same = same && math.Abs(number-shown.Channels()[channel]) <= tolerance*max(math.Abs(number), 1)
		}
		if !same {
			return c.repeatError(old, k)
		}
	}
	return nil
}
