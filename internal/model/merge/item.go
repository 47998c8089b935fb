package merge

import (
	"slices"

	"cueline/doc"
	"cueline/internal/model/fields"
)

// settle decides r.merged and r.rival. An item whose ease alone was edited
// counts as edited when touched is set.
func (r *row[T]) settle(kind *fields.Kind[T], touched bool, describe reporter) {
	switch {
	case r.base == nil:
		r.merged = r.latest()
		if r.ours != nil && r.theirs != nil && !kind.Equal(r.ours, r.theirs) {
			r.rival = r.theirs
			describe(BothAdded, "both sides added it, differently; both versions are kept")
		}
	case r.ours == nil || r.theirs == nil:
		if touched || !kind.Equal(r.base, r.latest()) {
			r.merged = r.latest()
			deleter, keeper := r.roles()
			describe(DeletedAndEdited, "%s deleted it and %s edited it; it is kept", deleter, keeper)
		}
	default:
		r.mergeFields(kind, describe)
	}
}

// mergeFields settles an item that all three versions have, less a track's keys.
func (r *row[T]) mergeFields(kind *fields.Kind[T], describe reporter) {
	same := kind.Equal
	if kind.Part == fields.Track.Part {
		same = kind.SameFields
	}
	switch {
	case same(r.base, r.theirs):
		r.merged = r.ours
	case same(r.base, r.ours):
		r.merged = r.theirs
	default:
		r.merged = new(*r.ours)
		clashes := r.takeTheirChanges(kind.Fields, nil, describe)
		var rivalMembers []doc.Member
		if kind.Unknown != nil {
			rivalMembers = r.mergeUnknown(kind, describe)
		}
		if len(clashes) == 0 && rivalMembers == nil {
			return
		}
		r.rival = new(*r.merged)
		for _, f := range clashes {
			f.Copy(r.rival, r.theirs)
		}
		if rivalMembers != nil {
			kind.SetUnknown(r.rival, rivalMembers)
		}
	}
}

// takeTheirChanges copies to r.merged the fields that theirs alone changed, and
// appends to clashes those that both changed.
func (r *row[T]) takeTheirChanges(list []fields.Field[T], clashes []*fields.Field[T], describe reporter) []*fields.Field[T] {
	for i := range list {
		f := &list[i]
		switch {
		case f.Equal(r.base, r.theirs) || f.Equal(r.ours, r.theirs):
		case f.Equal(r.base, r.ours):
			f.Copy(r.merged, r.theirs)
		case f.Items:
			r.mergeItems(f, describe)
		default:
			if parts := f.Parts(r.base, r.ours, r.theirs); parts != nil {
				clashes = r.takeTheirChanges(parts, clashes, describe)
				continue
			}
			clashes = append(clashes, f)
			describe(BothChanged, "%s was %s; ours made it %s, theirs %s",
				f.Label, f.Show(r.base).Words, f.Show(r.ours).Words, f.Show(r.theirs).Words)
		}
	}
	return clashes
}

// mergeItems merges a list that the item holds. A rival goes in that list, after ours.
func (r *row[T]) mergeItems(f *fields.Field[T], describe reporter) {
	switch merged := f.At(r.merged).(type) {
	case *[]doc.Waiver:
		*merged = mergeHeld(r, f, fields.Waiver, describe)
	case *[]doc.Clip:
		*merged = mergeHeld(r, f, fields.Clip, describe)
	case *[]doc.Rig:
		*merged = mergeHeld(r, f, fields.Rig, describe)
	case *[]doc.Shot:
		*merged = mergeHeld(r, f, fields.Shot, describe)
	}
}

func mergeHeld[T, V any](r *row[T], f *fields.Field[T], kind *fields.Kind[V], describe reporter) []V {
	held := func(holder *T) []V { return *f.At(holder).(*[]V) }
	var inner report
	l := mergeValues(&inner, kind, held(r.base), held(r.ours), held(r.theirs))
	l.checkOrder(&inner)
	for _, c := range inner.conflicts {
		describe(c.Type, "%s", c.Message)
	}
	return values(l.items())
}

// mergeUnknown returns the members with theirs winning, if any conflict has two versions.
func (r *row[T]) mergeUnknown(kind *fields.Kind[T], describe reporter) (rival []doc.Member) {
	base, ours, theirs := kind.Unknown(r.base), kind.Unknown(r.ours), kind.Unknown(r.theirs)
	if slices.Equal(base, theirs) {
		return nil
	}
	var inner report
	members := mergeList(&inner, fields.Member, fields.Pointers(base), fields.Pointers(ours), fields.Pointers(theirs))
	for _, c := range inner.conflicts {
		describe(c.Type, "%s", c.Message)
	}
	kind.SetUnknown(r.merged, values(winners(members.rows, ourSide)))
	if hasRival(members.rows) {
		return values(winners(members.rows, theirSide))
	}
	return nil
}

func hasRival[T any](rows []row[T]) bool {
	return slices.ContainsFunc(rows, func(r row[T]) bool { return r.rival != nil })
}

// winners returns the items that are kept, with one side winning each conflict.
func winners[T any](rows []row[T], winner sideName) []*T {
	items := make([]*T, 0, len(rows))
	for _, r := range rows {
		if winner == theirSide && r.rival != nil {
			items = append(items, r.rival)
		} else if r.merged != nil {
			items = append(items, r.merged)
		}
	}
	return items
}

func values[T any](items []*T) []T {
	list := slices.Grow([]T(nil), len(items))
	for _, item := range items {
		list = append(list, *item)
	}
	return list
}
