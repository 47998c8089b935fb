package edit

import (
	"strings"

	"cueline/doc"
	"cueline/internal/model/kinds"
	"cueline/internal/model/naming"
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

// DuplicateBindings puts a copy below each binding at those positions and each of their descendants, with its tracks,
// clips and rigs, and returns the copies' ids. Where one of them uses another, the copies use each other.
func DuplicateBindings(d *doc.Document, positions []int) (*doc.Document, []string) {
	positions = WithDescendants(d, positions)
	var originals []doc.Binding
	for _, i := range positions {
		originals = append(originals, d.Bindings[i])
	}
	selected, copies := setOf(positions), newBindingCopies(d, d, originals)
	out, _ := withTrackCopies(d, func(_ int, t *doc.Track) *doc.Track {
		if _, copied := copies.ids[t.BindingID]; !copied {
			return nil
		}
		return copies.follow.Track(t)
	})
	var ids []string
	out.Bindings = nil
	for i, b := range d.Bindings {
		out.Bindings = append(out.Bindings, b)
		if selected[i] {
			b = copies.of(b)
			out.Bindings, ids = append(out.Bindings, b), append(ids, b.ID)
		}
	}
	return out, ids
}

// withTrackCopies puts below each track what copyOf gives for it, if anything, unlocked and under new ids.
func withTrackCopies(d *doc.Document, copyOf func(i int, t *doc.Track) *doc.Track) (out *doc.Document, ids []string) {
	out, taken := d.Clone(), naming.TrackIDs(d)
	out.Tracks = nil
	for i, t := range d.Tracks {
		out.Tracks = append(out.Tracks, t)
		t = copyOf(i, t)
		if t != nil {
			t = trackCopy(t, taken.Take(t.ID), func(*doc.Keyframe) {})
			out.Tracks, ids = append(out.Tracks, t), append(ids, t.ID)
		}
	}
	return out, ids
}

// trackCopy returns an unlocked copy of a track under another id, whose keys have new ids and then a change.
// A key that is named after its track, as the jump of an Attach is, stays so.
func trackCopy(t *doc.Track, id string, change func(k *doc.Keyframe)) *doc.Track {
	keys := t.Keys.Slice()
	for i := range keys {
		k := &keys[i]
		if rest, named := strings.CutPrefix(k.ID, "Key."+t.ID+"."); named {
			k.ID = "Key." + id + "." + rest
		} else {
			k.ID = doc.NewID()
		}
		change(k)
	}
	t = t.WithKeys(doc.NewKeys(keys...))
	t.ID, t.Locked = id, false
	return t
}

func setOf(positions []int) map[int]bool {
	set := make(map[int]bool, len(positions))
	for _, i := range positions {
		set[i] = true
	}
	return set
}
