// Package naming makes the ids of new bindings, tracks and specs, and the fields that follow from an id.
package naming

import (
	"slices"
	"strconv"
	"strings"

	"cueline/doc"
)

// IDPart returns a name as ids spell it.
func IDPart(name string) string { return strings.Join(strings.Fields(name), "") }

// LastPart returns what follows the last dot of an id.
func LastPart(id string) string { return id[strings.LastIndexByte(id, '.')+1:] }

// FreeID returns an id like want that no item of list has, in any case.
func FreeID[T any](want string, list []T, idOf func(T) string) string {
	return doc.UniqueID(want, func(id string) bool {
		return slices.ContainsFunc(list, func(item T) bool { return strings.EqualFold(idOf(item), id) })
	})
}

// FreeBindingID returns an id like want that no binding has.
func FreeBindingID(d *doc.Document, want string) string {
	return FreeID(want, d.Bindings, func(b doc.Binding) string { return b.ID })
}

// FreeTrackID returns an id like want that no track has.
func FreeTrackID(d *doc.Document, want string) string {
	return TrackIDs(d).Take(want)
}

// WithRequiredFields fills the empty fields that b's kind needs, from its id.
func WithRequiredFields(b doc.Binding) doc.Binding {
	fill := func(field *string, text string) {
		if *field == "" {
			*field = text
		}
	}
	switch b.Kind {
	case doc.BindingComponent:
		fill(&b.ComponentID, LastPart(b.ID))
		fill(&b.EntityID, b.Label())
	case doc.BindingEntity, doc.BindingCamera:
		fill(&b.EntityID, b.Label())
	case doc.BindingSpawnable:
		fill(&b.ClassPath, "/Game/"+LastPart(b.ID))
	case doc.BindingGlobal:
	}
	return b
}

// IDSet is FreeID for many ids at once. It holds each in lower case, with the last number put after it.
type IDSet map[string]int

// TrackIDs returns the ids of the tracks, and those that split channels are exported under.
func TrackIDs(d *doc.Document) IDSet {
	ids := make(IDSet, len(d.Tracks))
	for _, t := range d.Tracks {
		ids.Add(t.ID)
	}
	for _, id := range doc.JoinedTrackIDs(d.Tracks) {
		ids.Add(id)
	}
	return ids
}

// Add marks an id as taken.
func (s IDSet) Add(id string) { s[strings.ToLower(id)] = 1 }

// Take returns an id like want that is free, in any case, and takes it.
func (s IDSet) Take(want string) string {
	id, key := want, strings.ToLower(want)
	for s[strings.ToLower(id)] > 0 {
		s[key]++
		id = want + "." + strconv.Itoa(s[key])
	}
	s.Add(id)
	return id
}
