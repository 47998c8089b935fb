package merge

import (
	"cmp"
	"context"
	"slices"

	"cueline/doc"
	"cueline/internal/model/fields"
	"cueline/internal/model/refs"
	"cueline/internal/sys/parallel"
)

var keyLists parallel.Scratch[doc.Keyframe]

// rivalLabel ends the name of the copy that holds their side of a conflict.
const rivalLabel = " (theirs)"

func (m *merger) mergeTracks(ctx context.Context) error {
	l := alignList(fields.Track, m.base.Tracks, m.ours.Tracks, m.theirs.Tracks)
	reports := make([]report, len(l.rows))
	err := parallel.Try(ctx, len(l.rows), func(i int) error {
		reports[i].track = l.rows[i].latest()
		m.mergeTrack(&reports[i], &l.rows[i])
		return nil
	})
	if err != nil {
		return err
	}
	l.nameRivals()
	for i, r := range l.rows {
		if r.rival != nil {
			r.rival.Name = cmp.Or(r.rival.Name, r.merged.ID) + rivalLabel
			r.rival.Muted, r.rival.Locked = true, false
		}
		m.conflicts = append(m.conflicts, reports[i].conflicts...)
	}
	l.checkOrder(&m.report)
	m.result.Tracks = l.items()
	return nil
}

func (m *merger) mergeTrack(rep *report, r *row[doc.Track]) {
	_, keeper := r.roles()
	deleted := r.ours == nil || r.theirs == nil
	r.settle(fields.Track, deleted && usesAny(r.latest(), m.editedEases[keeper]), about(rep, fields.Track, r.latest()))
	if r.merged == nil {
		return
	}
	if r.base != nil && !deleted {
		m.mergeKeys(rep, r)
	}
	if usesAny(r.merged, m.contestedEases) {
		r.rival = refs.Renaming(refs.Spec, m.contestedEases).Track(cmp.Or(r.rival, r.merged))
	}
	if m.ours.Rate != m.theirs.Rate {
		keys, _ := align(fields.Key, keysOf(r.base), keysOf(r.ours), keysOf(r.theirs))
		checkRate(m, rep, fields.Key, keys)
	}
	m.checkDuration(rep, r)
}

func (m *merger) mergeKeys(rep *report, track *row[doc.Track]) {
	// An edit to a key's own ease is an edit to the key, though it is stored apart.
	untouched := func(t *doc.Track, name sideName) bool {
		return fields.SameKeys(track.base, t) && !usesAny(t, m.editedEases[name])
	}
	var keys, rivalKeys doc.Keys
	contested := false
	switch {
	case untouched(track.theirs, theirSide):
		keys = track.ours.Keys
	case untouched(track.ours, ourSide):
		keys = track.theirs.Keys
	default:
		l := alignList(fields.Key, keysOf(track.base), keysOf(track.ours), keysOf(track.theirs))
		m.settleKeys(rep, l)
		sorted := staysInFrameOrder(fields.Key, l.base, l.ours, l.theirs)
		keys = collectKeys(track.ours.Keys, winners(l.rows, ourSide), sorted)
		contested = hasRival(l.rows)
		if contested {
			rivalKeys = collectKeys(track.theirs.Keys, winners(l.rows, theirSide), sorted)
		}
	}
	if contested {
		track.rival = cmp.Or(track.rival, track.merged).WithKeys(rivalKeys)
	} else if track.rival != nil {
		track.rival = track.rival.WithKeys(keys)
	}
	// The editor knows an unchanged track by its address.
	track.merged = track.merged.WithKeys(keys)
	if fields.Track.Equal(track.merged, track.ours) {
		track.merged = track.ours
	}
}

func (m *merger) settleKeys(rep *report, l *list[doc.Keyframe]) {
	var r *row[doc.Keyframe]
	describe := func(t ConflictType, format string, args ...any) {
		about(rep, fields.Key, r.latest())(t, format, args...)
	}
	for i := range l.rows {
		r = &l.rows[i]
		touched := false
		if r.ours == nil || r.theirs == nil {
			_, keeper := r.roles()
			touched = m.editedEases[keeper][r.latest().InterpolationID]
		}
		r.settle(fields.Key, touched, describe)
	}
	checkFrames(rep, l.rows)
	checkValueTypes(rep, l)
}

// collectKeys shares with old the chunks that did not change.
func collectKeys(old doc.Keys, keys []*doc.Keyframe, sorted bool) doc.Keys {
	if sorted {
		sortByFrame(fields.Key, keys)
	}
	// Most keys at either end are usually those that old has there.
	first, sameEnd, shift := 0, 0, len(keys)-old.Len()
	for i, k := range old.All() {
		if i == len(keys) || *k != *keys[i] {
			break
		}
		first++
	}
	if first == len(keys) && shift == 0 {
		return old
	}
	for i, k := range old.From(max(first, first-shift)) {
		sameEnd++
		if *k != *keys[i+shift] {
			sameEnd = 0
		}
	}
	changed := keys[first : len(keys)-sameEnd]
	list := slices.Grow(keyLists.Get(), len(changed))
	for _, k := range changed {
		list = append(list, *k)
	}
	defer keyLists.Put(list)
	return old.Splice(first, old.Len()-sameEnd, list)
}

func keysOf(t *doc.Track) []*doc.Keyframe {
	if t == nil {
		return nil
	}
	return fields.KeysOf(t)
}

func usesAny[V any](t *doc.Track, specs map[string]V) bool {
	if len(specs) > 0 {
		for _, k := range t.Keys.All() {
			if _, used := specs[k.InterpolationID]; used {
				return true
			}
		}
	}
	return false
}
