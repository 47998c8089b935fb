package merge

import (
	"math"
	"strings"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/model/fields"
	"cueline/internal/model/refs"
)

// The checks here find edits that touch different fields, and yet do not fit
// together. Each passes over an error that one side already had by itself.

// checkFrames finds keys that came from different sides to one frame.
func checkFrames(rep *report, rows []row[doc.Keyframe]) {
	onFrame := func(k *doc.Keyframe, frame int) bool { return k != nil && k.Frame == frame }
	ours := map[int]*doc.Keyframe{}
	for _, r := range rows {
		if r.merged != nil && !onFrame(r.theirs, r.merged.Frame) {
			ours[r.merged.Frame] = r.merged
		}
	}
	for _, r := range rows {
		if r.merged == nil || onFrame(r.ours, r.merged.Frame) {
			continue
		}
		if other := ours[r.merged.Frame]; other != nil {
			about(rep, fields.Key, other)(SameFrame, "theirs put key %s on the same frame; both are kept", fields.Text(r.merged.ID).Words)
		}
	}
}

// checkValueTypes finds a track that holds two types of value only when merged.
func checkValueTypes(rep *report, l *list[doc.Keyframe]) {
	odd, usual := firstOfAnotherType(winners(l.rows, ourSide))
	if odd == nil {
		return
	}
	ours, _ := firstOfAnotherType(l.ours)
	if theirs, _ := firstOfAnotherType(l.theirs); ours == nil && theirs == nil {
		about(rep, fields.Key, odd)(MixedValueTypes, "it is a %s, but the other side's keys are of type %s; all are kept",
			odd.Value.Type(), usual)
	}
}

func firstOfAnotherType(keys []*doc.Keyframe) (odd *doc.Keyframe, usual doc.ValueType) {
	for _, k := range keys {
		if t := k.Value.Type(); usual == doc.Untyped {
			usual = t
		} else if t != usual && t != doc.Untyped {
			return k, usual
		}
	}
	return nil, usual
}

// checkRate finds frames that a side chose at a rate that the result no longer
// has. They are not converted: the other side may have meant to keep the frames.
func checkRate[T any](m *merger, rep *report, kind *fields.Kind[T], rows []row[T]) {
	if m.ours.Rate == m.theirs.Rate {
		return
	}
	name, old, rate := theirSide, m.theirs.Rate, m.result.Rate
	if rate == old {
		name, old = ourSide, m.ours.Rate
	}
	if !old.Valid() || !rate.Valid() {
		return
	}
	for _, r := range rows {
		item, other := r.theirs, r.ours
		if name == ourSide {
			item, other = other, item
		}
		differs := func(from *T) bool { return from == nil || kind.Frame(from) != kind.Frame(item) }
		if item != nil && differs(r.base) && differs(other) {
			about(rep, kind, item)(FrameRateChanged,
				"%s put it on frame %d at %s fps, but the rate is now %s fps, where that time is frame %.0f",
				name, kind.Frame(item), old, rate, math.Floor(rate.Frames(old.Seconds(float64(kind.Frame(item))))+0.5))
		}
	}
}

// checkDuration finds one side's keys past the other side's end.
func (m *merger) checkDuration(rep *report, r *row[doc.Track]) {
	end := m.result.Duration
	if m.ours.Duration == m.theirs.Duration || end <= 0 || r.merged.OnEdit && m.result.HasEdit() {
		return
	}
	type placed struct {
		id    string
		frame int
	}
	alreadyPast := map[placed]bool{}
	note := func(t *doc.Track, duration int) {
		for _, k := range keysOf(t) {
			if k.Frame > duration && duration > 0 {
				alreadyPast[placed{k.ID, k.Frame}] = true
			}
		}
	}
	note(r.ours, m.ours.Duration)
	note(r.theirs, m.theirs.Duration)
	for _, k := range r.merged.Keys.All() {
		if k.Frame > end && !alreadyPast[placed{k.ID, k.Frame}] {
			about(rep, fields.Key, k)(PastTheEnd, "the other side ends the sequence on frame %d; the key is kept", end)
		}
	}
}

// checkParents finds bindings that came to depend on themselves.
func (m *merger) checkParents() {
	loops, ours, theirs := refs.Loops(m.result, refs.Bindings), refs.Loops(m.ours, refs.Bindings), refs.Loops(m.theirs, refs.Bindings)
	for i := range m.result.Bindings {
		if b := &m.result.Bindings[i]; loops[b.ID] && !ours[b.ID] && !theirs[b.ID] {
			about(&m.report, fields.Binding, b)(ParentLoop, "with the parents and targets that the two sides chose, it is its own ancestor")
		}
	}
}

// checkScene keeps a merge from passing as clean with an error of channels, clips,
// rigs or shots that neither side had, such as three clips at once.
func (m *merger) checkScene() {
	if len(m.conflicts) > 0 || !fields.UsesScenes(m.result) {
		return
	}
	for _, issue := range edit.NewErrors(m.result, m.ours, m.theirs) {
		problem := strings.TrimSuffix(issue.Message, ".")
		about(&m.report, fields.Sequence, m.result)(DoNotFit, "the two sides' changes do not fit together. %s", problem)
	}
}
