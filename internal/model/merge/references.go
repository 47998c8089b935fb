package merge

import (
	"slices"

	"cueline/doc"
	"cueline/internal/model/fields"
	"cueline/internal/model/refs"
)

// use is a reference, less its position, which a merge may change.
type use struct {
	user refs.User
	to   string
}

// restore brings back what one side deleted and the merged document still uses,
// unless that side itself left the use dangling. It reports whether it did.
func (l *list[T]) restore(m *merger, roles refs.Role) (restored bool) {
	deleted := map[string]*row[T]{}
	for i := range l.rows {
		if r := &l.rows[i]; r.merged == nil {
			deleted[l.kind.ID(r.latest())] = r
		}
	}
	for _, item := range l.items() {
		delete(deleted, l.kind.ID(item))
	}
	delete(deleted, "")
	if len(deleted) == 0 {
		return false
	}
	dangling := map[use]bool{}
	for name, d := range map[sideName]*doc.Document{ourSide: m.ours, theirSide: m.theirs} {
		for u := range refs.All(d, roles) {
			if r := deleted[u.To]; r != nil {
				if deleter, _ := r.roles(); deleter == name {
					dangling[use{u.User, u.To}] = true
				}
			}
		}
	}
	for u := range refs.All(m.result, roles) {
		if r := deleted[u.To]; r != nil && r.merged == nil && !dangling[use{u.User, u.To}] {
			r.merged, restored = r.latest(), true
			deleter, _ := r.roles()
			about(&m.report, l.kind, r.merged)(DeletedAndUsed, "%s deleted it, but %s uses it; it is kept", deleter, u.User)
		}
	}
	return restored
}

func rigIndex(b *doc.Binding, id string) int {
	if b == nil {
		return -1
	}
	return slices.IndexFunc(b.Rigs, func(r doc.Rig) bool { return r.ID == id })
}

// restoreRigs is restore for rigs, whose ids are their binding's own.
func (m *merger) restoreRigs(bindings *list[doc.Binding]) {
	rows := map[string]*row[doc.Binding]{}
	for i := range bindings.rows {
		if r := &bindings.rows[i]; r.merged != nil && r.ours != nil && r.theirs != nil {
			rows[r.merged.ID] = r
		}
	}
	used := map[sideName]map[use]bool{ourSide: {}, theirSide: {}}
	for name, d := range map[sideName]*doc.Document{ourSide: m.ours, theirSide: m.theirs} {
		for u := range refs.All(d, refs.Rig) {
			used[name][use{u.User, u.To}] = true
		}
	}
	for u := range refs.All(m.result, refs.Rig) {
		r := rows[u.BindingID]
		if r == nil || rigIndex(r.merged, u.To) >= 0 {
			continue
		}
		deleter, keeper := ourSide, r.theirs
		if rigIndex(r.ours, u.To) >= 0 {
			deleter, keeper = theirSide, r.ours
		}
		if i := rigIndex(keeper, u.To); i >= 0 && !used[deleter][use{u.User, u.To}] {
			r.merged = new(*r.merged)
			r.merged.Rigs = slices.Insert(slices.Clone(r.merged.Rigs), min(i, len(r.merged.Rigs)), keeper.Rigs[i])
			about(&m.report, fields.Binding, r.merged)(DeletedAndUsed, "%s deleted its %s, but %s uses it; it is kept",
				deleter, fields.Rig.Name(&keeper.Rigs[i]), u.User)
		}
	}
}

// renames maps an id to the id of the copy that holds their version.
type renames = map[string]string

// theirAdditions returns the ids that both sides made up, so that what theirs
// built on its own version can follow it to the copy.
func (l *list[T]) theirAdditions(base *doc.Document, roles refs.Role) renames {
	ids := renames{}
	for _, r := range l.rows {
		if r.base == nil && r.rival != nil {
			ids[l.kind.ID(r.merged)] = l.kind.ID(r.rival)
		}
	}
	if len(ids) > 0 {
		// A use that was there before is both sides', and stays with ours.
		for u := range refs.All(base, roles) {
			delete(ids, u.To)
		}
	}
	return ids
}

// follow makes their uses follow the ids.
func (m *merger) follow(roles refs.Role, ids renames) {
	if len(ids) > 0 {
		m.theirs = refs.Renaming(roles, ids).Document(m.theirs)
	}
}

// mergeBindings has their side use its own version of a binding or a rig that both made up.
func (m *merger) mergeBindings() *list[doc.Binding] {
	// Bindings use each other, so a first merge only finds the ids.
	trial := mergeValues(&report{}, fields.Binding, m.base.Bindings, m.ours.Bindings, m.theirs.Bindings)
	for _, r := range trial.rows {
		if r.base == nil || r.ours == nil || r.theirs == nil {
			continue
		}
		rigs := mergeValues(&report{}, fields.Rig, r.base.Rigs, r.ours.Rigs, r.theirs.Rigs)
		for _, rig := range rigs.rows {
			if rig.base == nil && rig.rival != nil {
				m.theirs = refs.RenameRig(m.theirs, r.theirs.ID, rig.theirs.ID, rig.rival.ID)
			}
		}
	}
	ids, before := trial.theirAdditions(m.base, refs.Bindings), m.theirs.Bindings
	m.follow(refs.Bindings, ids)
	if len(ids) > 0 {
		// What both sides have alike stays with ours.
		m.theirs.Bindings = slices.Clone(m.theirs.Bindings)
		for i, from := range fields.Binding.Match(trial.ours, trial.theirs) {
			if from != fields.Absent && fields.Binding.Equal(trial.ours[from], &before[i]) {
				m.theirs.Bindings[i] = before[i]
			}
		}
	}
	return mergeValues(&m.report, fields.Binding, m.base.Bindings, m.ours.Bindings, m.theirs.Bindings)
}
