package edit

import (
	"strconv"
	"strings"

	"cueline/doc"
	"cueline/internal/model/kinds"
	"cueline/internal/model/refs"
)

// DuplicateTracks puts a copy below each track at those positions, and returns the
// copies' ids. A copy that would drive the same property as its original is muted.
func DuplicateTracks(d *doc.Document, positions []int) (*doc.Document, []string) {
	chosen := setOf(positions)
	return withTrackCopies(d, func(i int, t *doc.Track) *doc.Track {
		if !chosen[i] {
			return nil
		}
		t = t.WithKeys(t.Keys)
		t.Name, t.Muted = t.Label()+" copy", t.Muted || !kinds.Of(t).Has(kinds.Fires)
		return t
	})
}

// DuplicateBindings puts a copy below each binding at those positions, with its tracks,
// clips and rigs, and returns the copies' ids. Where one of them uses another, the copies use each other.
func DuplicateBindings(d *doc.Document, positions []int) (*doc.Document, []string) {
	chosen, taken, entities := setOf(positions), idSet{}, idSet{}
	for _, b := range d.Bindings {
		taken.add(b.ID)
		entities.add(b.EntityID)
	}
	ids, newIDs, newEntities := map[string]string{}, map[int]string{}, map[string]string{}
	for i, b := range d.Bindings {
		if chosen[i] {
			newIDs[i] = taken.take(b.ID)
			ids[b.ID] = newIDs[i]
			if b.Kind != doc.BindingComponent && b.EntityID != "" {
				newEntities[b.EntityID] = entities.take(b.EntityID) // two bindings would fight over one entity
			}
		}
	}
	follow := refs.Renaming(refs.Bindings, ids)
	out, _ := withTrackCopies(d, func(_ int, t *doc.Track) *doc.Track {
		if _, copied := ids[t.BindingID]; !copied {
			return nil
		}
		return follow.Track(t)
	})
	var copies []string
	out.Bindings = nil
	for i, b := range d.Bindings {
		out.Bindings = append(out.Bindings, b)
		if chosen[i] {
			follow.Binding(&b)
			b.ID = newIDs[i]
			if newEntities[b.EntityID] != "" {
				b.EntityID = newEntities[b.EntityID]
			}
			out.Bindings, copies = append(out.Bindings, b), append(copies, b.ID)
		}
	}
	return out, copies
}

// withTrackCopies puts below each track what copyOf gives for it, if anything, unlocked and under new ids.
func withTrackCopies(d *doc.Document, copyOf func(i int, t *doc.Track) *doc.Track) (out *doc.Document, ids []string) {
	out, taken := d.Clone(), trackIDs(d)
	out.Tracks = nil
	for i, t := range d.Tracks {
		out.Tracks = append(out.Tracks, t)
		t = copyOf(i, t)
		if t != nil {
			keys := t.Keys.Slice()
			for k := range keys {
				keys[k].ID = doc.NewID()
			}
			t = t.WithKeys(doc.NewKeys(keys...))
			t.ID, t.Locked = taken.take(t.ID), false
			out.Tracks, ids = append(out.Tracks, t), append(ids, t.ID)
		}
	}
	return out, ids
}

func setOf(positions []int) map[int]bool {
	set := make(map[int]bool, len(positions))
	for _, i := range positions {
		set[i] = true
	}
	return set
}

// idSet is freeID for many ids at once. It holds each in lower case, with the last number put after it.
type idSet map[string]int

func trackIDs(d *doc.Document) idSet {
	ids := make(idSet, len(d.Tracks))
	for _, t := range d.Tracks {
		ids.add(t.ID)
	}
	for _, id := range doc.JoinedTrackIDs(d.Tracks) {
		ids.add(id)
	}
	return ids
}

func (s idSet) add(id string) { s[strings.ToLower(id)] = 1 }

// take returns an id like want that is free, in any case, and takes it.
func (s idSet) take(want string) string {
	id, key := want, strings.ToLower(want)
	for s[strings.ToLower(id)] > 0 {
		s[key]++
		id = want + "." + strconv.Itoa(s[key])
	}
	s.add(id)
	return id
}
