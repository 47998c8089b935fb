// Package diff describes what changed between two documents, by id.
package diff

import (
	"context"
	"iter"
	"slices"
	"strconv"

	"cueline/doc"
	"cueline/internal/model/fields"
	"cueline/internal/sys/parallel"
)

// Documents returns the changes that turn a into b: the sequence's, then those
// of bindings, tracks with their keys, specs, curves and markers. There are none
// only if the two have the same content.
func Documents(ctx context.Context, a, b *doc.Document) ([]Change, error) {
	var head, tail comparison
	sequence := &Subject{Part: fields.Sequence.Part, ID: b.ID, name: fields.Sequence.Noun, idMember: fields.Sequence.IDMember}
	compareFields(&head, sequence, fields.Sequence.Fields, a, b)
	compareValues(&head, nil, fields.Tag, a.Tags, b.Tags)
	compareValues(&head, sequence, fields.Member, a.Unknown, b.Unknown)
	compareValues(&head, nil, fields.FileMember, a.FileUnknown, b.FileUnknown)
	compareValues(&head, nil, fields.Binding, a.Bindings, b.Bindings)
	compareValues(&tail, nil, fields.Spec, a.Specs, b.Specs)
	compareValues(&tail, nil, fields.Curve, a.Curves, b.Curves)
	compareValues(&tail, nil, fields.Marker, a.Markers, b.Markers)

	tracks := slices.Collect(pairUp(fields.Track, a.Tracks, b.Tracks))
	changes := make([][]Change, len(tracks))
	err := parallel.Try(ctx, len(tracks), func(i int) error {
		changes[i] = compareTrack(tracks[i])
		return nil
	})
	if err != nil {
		return nil, err
	}
	return slices.Concat(slices.Concat([][]Change{head}, changes, [][]Change{tail})...), nil
}

type comparison []Change

// pair is one item in both versions; before or after is nil where that lacks it.
type pair[T any] struct {
	before, after *T
	from, to      int
	reordered     bool
}

// pairUp yields the items that were removed, then the items of after.
func pairUp[T any](kind *fields.Kind[T], before, after []*T) iter.Seq[pair[T]] {
	from := kind.Match(before, after)
	moved, kept := fields.Moved(from), make([]bool, len(before))
	if kind.Frame != nil && slices.Contains(moved, true) && kind.InFrameOrder(before) && kind.InFrameOrder(after) {
		moved = movedOnTheirFrames(kind, before, after, from)
	}
	for _, i := range from {
		if i != fields.Absent {
			kept[i] = true
		}
	}
	return func(yield func(pair[T]) bool) {
		for i, item := range before {
			if !kept[i] && !yield(pair[T]{before: item}) {
				return
			}
		}
		for j, item := range after {
			p := pair[T]{after: item, from: from[j], to: j, reordered: moved[j]}
			if p.from != fields.Absent {
				p.before = before[p.from]
			}
			if !yield(p) {
				return
			}
		}
	}
}

// movedOnTheirFrames is Moved, less the changes of place that follow from changes of frame.
func movedOnTheirFrames[T any](kind *fields.Kind[T], before, after []*T, from []int) []bool {
	from = slices.Clone(from)
	for j, i := range from {
		if i != fields.Absent && kind.Frame(before[i]) != kind.Frame(after[j]) {
			from[j] = fields.Absent
		}
	}
	return fields.Moved(from)
}

func compareValues[T any](c *comparison, owner *Subject, kind *fields.Kind[T], before, after []T) {
	compareLists(c, owner, kind, fields.Pointers(before), fields.Pointers(after))
}

func compareLists[T any](c *comparison, owner *Subject, kind *fields.Kind[T], before, after []*T) {
	if len(before)+len(after) > 0 {
		for p := range pairUp(kind, before, after) {
			compareItem(c, owner, kind, p)
		}
	}
}

func compareItem[T any](c *comparison, owner *Subject, kind *fields.Kind[T], p pair[T]) {
	switch {
	case p.before == nil:
		*c = append(*c, Change{Op: Added, Subject: subjectOf(owner, kind, p.after), To: kind.Show(p.after)})
	case p.after == nil:
		*c = append(*c, Change{Op: Removed, Subject: subjectOf(owner, kind, p.before), From: kind.Show(p.before)})
	case p.reordered || !kind.Equal(p.before, p.after):
		subject := subjectOf(owner, kind, p.after)
		if p.reordered {
			*c = append(*c, Change{Op: Reordered, Subject: subject, From: place(p.from), To: place(p.to)})
		}
		compareFields(c, subject, kind.Fields, p.before, p.after)
		if kind.Unknown != nil {
			compareValues(c, subject, fields.Member, kind.Unknown(p.before), kind.Unknown(p.after))
		}
	}
}

func compareFields[T any](c *comparison, subject *Subject, list []fields.Field[T], before, after *T) {
	for i := range list {
		f := &list[i]
		if f.Equal(before, after) {
			continue
		}
		if f.Items {
			compareItems(c, subject, f.At(before), f.At(after))
		} else if parts := f.Parts(before, after); parts != nil {
			compareFields(c, subject, parts, before, after)
		} else {
			*c = append(*c, Change{Op: Changed, Subject: subject, Field: f.Name, label: f.Label, From: f.Show(before), To: f.Show(after)})
		}
	}
}

// compareItems compares the lists at the addresses that a field gives.
func compareItems(c *comparison, owner *Subject, before, after any) {
	switch list := before.(type) {
	case *[]doc.Waiver:
		compareValues(c, owner, fields.Waiver, *list, *after.(*[]doc.Waiver))
	case *[]doc.Clip:
		compareValues(c, owner, fields.Clip, *list, *after.(*[]doc.Clip))
	case *[]doc.Rig:
		compareValues(c, owner, fields.Rig, *list, *after.(*[]doc.Rig))
	case *[]doc.Shot:
		compareValues(c, owner, fields.Shot, *list, *after.(*[]doc.Shot))
	}
}

// compareTrack lists the keys of an added or removed track too.
func compareTrack(p pair[doc.Track]) (c comparison) {
	if p.before != nil && p.after != nil && !p.reordered && fields.Track.Equal(p.before, p.after) {
		return nil
	}
	compareItem(&c, nil, fields.Track, p)
	var before, after []*doc.Keyframe
	var owner *Subject
	if p.before != nil {
		before, owner = fields.KeysOf(p.before), subjectOf(nil, fields.Track, p.before)
	}
	if p.after != nil {
		after, owner = fields.KeysOf(p.after), subjectOf(nil, fields.Track, p.after)
	}
	compareLists(&c, owner, fields.Key, before, after)
	return c
}

func subjectOf[T any](owner *Subject, kind *fields.Kind[T], item *T) *Subject {
	return &Subject{Part: kind.Part, ID: kind.ID(item), Owner: owner, name: kind.Name(item), idMember: kind.IDMember}
}

// place counts from 1, in JSON as in words.
func place(index int) fields.Value {
	s := strconv.Itoa(index + 1)
	return fields.Value{JSON: s, Words: s}
}
