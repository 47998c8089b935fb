package edit

import (
	"cueline/doc"
	"cueline/internal/model/kinds"
	"cueline/internal/model/naming"
	"cueline/internal/model/refs"
)

// DuplicateTracks puts a copy below each track at those positions, and returns the
// copies' ids. A copy that would drive the same property as its original is muted.
func DuplicateTracks(d *doc.Document, positions []int) (*doc.Document, []string) {
	selected := setOf(positions)
	return withTrackCopies(d, func(i int, t *doc.Track) *doc.Track {
		if !selected[i] {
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
	selected, taken, entities := setOf(positions), naming.IDSet{}, naming.IDSet{}
	for _, b := range d.Bindings {
		taken.Add(b.ID)
		entities.Add(b.EntityID)
	}
	ids, newIDs, newEntities := map[string]string{}, map[int]string{}, map[string]string{}
	for i, b := range d.Bindings {
		if selected[i] {
			newIDs[i] = taken.Take(b.ID)
			ids[b.ID] = newIDs[i]
			if b.Kind != doc.BindingComponent && b.EntityID != "" {
				newEntities[b.EntityID] = entities.Take(b.EntityID) // two bindings would fight over one entity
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
		if selected[i] {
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
	out, taken := d.Clone(), naming.TrackIDs(d)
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
			t.ID, t.Locked = taken.Take(t.ID), false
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
