package merge

import (
	"cmp"
	"slices"
	"sort"

	"cueline/doc"
	"cueline/internal/model/fields"
)

// event is a gameplay event, with its frame in each version that has it.
type event struct {
	track  *doc.Track
	key    *doc.Keyframe
	frames versions[doc.Optional[int]]
}

// eventsOn returns the result's gameplay events that count the frames of the edit, or of the scene, in order.
func (m *merger) eventsOn(edit bool, contested map[owner]bool) (events []*event) {
	byKey := map[doc.KeyRef]*event{}
	documents := m.documents()
	for v, d := range slices.Backward(documents[:]) { // the result comes first
		for _, t := range d.Tracks {
			if t.Type != doc.TrackEvent || t.Muted || t.Cosmetic || t.OnEdit != edit || contested[owner{fields.Track.Part, t.ID}] {
				continue
			}
			for _, k := range t.Keys.All() {
				ref := doc.KeyRef{Track: t.ID, Key: k.ID}
				if v == inResult && byKey[ref] == nil {
					byKey[ref] = &event{track: t, key: k}
					events = append(events, byKey[ref])
				}
				if e := byKey[ref]; e != nil && !e.frames[v].Set {
					e.frames[v] = doc.Some(k.Frame)
				}
			}
		}
	}
	slices.SortStableFunc(events, func(a, b *event) int { return cmp.Compare(a.key.Frame, b.key.Frame) })
	return events
}

// order compares the frames of two events in one version. It is unset if that lacks either.
func (e *event) order(other *event, version int) doc.Optional[int] {
	if a, b := e.frames[version], other.frames[version]; a.Set && b.Set {
		return doc.Some(cmp.Compare(a.Value, b.Value))
	}
	return doc.Optional[int]{}
}

// checkEventOrder finds an event that one side placed, and that the other moved an event past without knowing.
func (m *merger) checkEventOrder(contested map[owner]bool) {
	for _, onEdit := range [...]bool{false, true} {
		events, reported := m.eventsOn(onEdit, contested), map[*event]bool{}
		for _, side := range sides {
			placed := slices.DeleteFunc(slices.Clone(events), func(e *event) bool {
				return e.frames[side.own] != e.frames[inResult] || e.frames[side.other] == e.frames[inResult]
			})
			for _, moved := range events {
				from, to := moved.frames[side.own].Or(moved.key.Frame), moved.key.Frame
				first := sort.Search(len(placed), func(i int) bool { return placed[i].key.Frame > min(from, to) })
				end := sort.Search(len(placed), func(i int) bool { return placed[i].key.Frame >= max(from, to) })
				passed := placed[first:max(first, end)]
				i := slices.IndexFunc(passed, func(e *event) bool { return !reported[e] && e.wasOvertaken(moved, side.own, side.other) })
				if i >= 0 {
					reported[moved], reported[passed[i]] = true, true
					m.sayOvertaken(side.name, passed[i], moved)
				}
			}
		}
	}
}

// wasOvertaken reports whether the result's order of e and moved, which is not that of e's side, is one that nobody chose.
// A new event is taken to be ordered only among those of its own track.
func (e *event) wasOvertaken(moved *event, own, other int) bool {
	if !e.frames[other].Set {
		return e.track == moved.track
	}
	wasPlaced := e.order(moved, other) == e.order(moved, inResult) && e.order(moved, own) == e.order(moved, inBase)
	return !wasPlaced
}

func (m *merger) sayOvertaken(side sideName, e, moved *event) {
	was, is := "before", "after"
	if moved.key.Frame > e.key.Frame {
		was, is = is, was
	}
	rep := report{track: e.track}
	about(&rep, fields.Key, e.key)(PlaysDifferently,
		"%s fires %.40q %s %.40q; merged, it fires %s it, since the other side moved that to frame %d",
		side, e.key.Value.Text(), was, moved.key.Value.Text(), is, moved.key.Frame)
	m.conflicts = append(m.conflicts, rep.conflicts...)
}

// checkShotOrder finds a shot that one side split, and whose pieces the other side's order parts.
func (m *merger) checkShotOrder() {
	old, positions := idsOf(fields.Shot, fields.Pointers(m.base.Shots)), map[string]int{}
	merged := shotsInEdit(m.result)
	for i, s := range merged {
		positions[s.ID] = i
	}
	for _, side := range sides {
		shots := shotsInEdit(m.documents()[side.own])
		for i := 1; i < len(shots); i++ {
			before, s := &shots[i-1], &shots[i]
			at, kept := positions[s.ID]
			_, follows := positions[before.ID]
			continues := before.OutFrame == s.InFrame && before.CameraBindingID == s.CameraBindingID
			if old[s.ID] || !continues || !kept || !follows || at > 0 && merged[at-1].OutFrame == s.InFrame {
				continue
			}
			if at == 0 || merged[at-1].ID != before.ID {
				m.sayOfShot(s, "%s has it continue %s; merged, it does not follow that", side.name, fields.Shot.Name(before))
			}
		}
	}
}
