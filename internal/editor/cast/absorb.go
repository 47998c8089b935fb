package cast

import (
	"slices"
	"strings"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/model/refs"
)

// Absorb adds the bindings and tracks of a sequence with the same frame rate, to start on a frame.
// They get ids and entities that d does not have, and d grows to hold them.
func Absorb(d, other *doc.Document, frame int) (*doc.Document, error) {
	taken, ids, entities := map[string]bool{}, map[string]string{}, map[string]string{}
	usedEntities := map[string]bool{}
	for _, b := range d.Bindings {
		taken[strings.ToLower(b.ID)], usedEntities[strings.ToLower(b.EntityID)] = true, true
	}
	for _, b := range other.Bindings {
		ids[b.ID] = take(taken, b.ID)
		if b.EntityID != "" && entities[b.EntityID] == "" {
			entities[b.EntityID] = take(usedEntities, b.EntityID)
		}
	}
	other, d = refs.Renaming(refs.Bindings, ids).Document(other), d.Clone()
	d.Bindings = slices.Clip(d.Bindings)
	for _, b := range other.Bindings {
		b.ID, b.EntityID = ids[b.ID], entities[b.EntityID]
		d.Bindings = append(d.Bindings, b)
	}
	d.Duration = max(d.Duration, min(frame+other.Duration, doc.MaxFrame))
	if len(other.Tracks) == 0 {
		return d, nil
	}
	return withTracks(d, other, frame)
}

// take returns an id like want that is free in any case, and takes it.
func take(taken map[string]bool, want string) string {
	id := doc.UniqueID(want, func(id string) bool { return taken[strings.ToLower(id)] })
	taken[strings.ToLower(id)] = true
	return id
}

// withTracks adds another sequence's tracks, whose bindings d has, so many frames later. Pasting brings their eases.
func withTracks(d, other *doc.Document, later int) (*doc.Document, error) {
	taken, first := map[string]bool{}, doc.MaxFrame
	for _, t := range d.Tracks {
		taken[strings.ToLower(t.ID)] = true
	}
	d, other = d.Clone(), other.Clone()
	d.Tracks, other.Tracks = slices.Clip(d.Tracks), slices.Clone(other.Tracks)
	for i, t := range other.Tracks {
		t = t.WithKeys(t.Keys)
		t.ID, t.Locked, first = take(taken, t.ID), false, min(first, t.Keys.At(0).Frame)
		other.Tracks[i], d.Tracks = t, append(d.Tracks, t.WithKeys(doc.Keys{}))
	}
	d, _, err := edit.Paste(d, other, first+later, "", edit.Refuse)
	return d, err
}
