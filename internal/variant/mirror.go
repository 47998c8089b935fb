package variant

import (
	"slices"
	"sync"

	"cueline/doc"
	"cueline/internal/pose"
)

// Mirrorer reflects documents in x = 0. It remembers its last document and that one's image, so whatever a later
// document shares with either of them comes back as it was: exactly, at the same address, and at no cost.
// The zero Mirrorer is ready, and a nil one remembers nothing. Goroutines may share it.
type Mirrorer struct {
	lock sync.Mutex
	last *mirroring
}

// Mirror returns the reflection of d, before its origin. It is its own inverse. Nothing is added, removed or reordered,
// no id changes, and a track with no side keeps its address. Models give the left and right of nodes; they may be nil.
func (m *Mirrorer) Mirror(d *doc.Document, models pose.Models) *doc.Document {
	next := newMirroring(d, models)
	if m == nil {
		next.run(&mirroring{from: &doc.Document{}})
		return next.to
	}
	m.lock.Lock()
	defer m.lock.Unlock()
	if m.last == nil {
		m.last = &mirroring{from: &doc.Document{}}
	}
	next.run(m.last)
	m.last = next
	return next.to
}

// mirroring is one document and its image.
type mirroring struct {
	from, to *doc.Document
	// bindings finds the first binding with an id, and sides is by the same positions.
	bindings map[string]int
	sides    []sides
	// trackIndex finds tracks that have moved in the list. It is made when one has.
	trackIndex map[string]int
}

// pair is a part of an earlier document, and its image.
type pair[T any] struct{ known, image T }

// bothWays returns two images of each other as pairs in each direction.
func bothWays[T any](a, b T) []pair[T] { return []pair[T]{{a, b}, {b, a}} }

func (m *mirroring) run(last *mirroring) {
	m.to = m.from.Clone()
	m.to.Bindings, m.to.Tracks = slices.Clone(m.from.Bindings), slices.Clone(m.from.Tracks)
	needsRest := m.needsRest()
	for i := range m.to.Bindings {
		m.mirrorBinding(i, needsRest[i], last)
	}
	for i, t := range m.from.Tracks {
		if binding, found := m.bindings[t.BindingID]; found {
			m.to.Tracks[i] = m.mirrorTrack(i, binding, last)
		}
	}
}

// sameSides reports whether a binding mirrors as it did in an earlier mirroring.
func (m *mirroring) sameSides(last *mirroring, bindingID string) bool {
	return m.sidesOf(bindingID) == last.sidesOf(bindingID)
}

// knownBindings returns the earlier binding that had an id, and its image, if they still hold.
func (m *mirroring) knownBindings(last *mirroring, id string) []pair[*doc.Binding] {
	i, found := last.bindings[id]
	if !found || !m.sameSides(last, id) {
		return nil
	}
	return bothWays(&last.from.Bindings[i], &last.to.Bindings[i])
}

// knownTracks returns the earlier track that animated the same as track i, with its image, if they still hold.
func (m *mirroring) knownTracks(last *mirroring, i int) []pair[*doc.Track] {
	t := m.from.Tracks[i]
	i, found := last.findTrack(t.ID, i)
	if !found || !m.sameSides(last, t.BindingID) {
		return nil
	}
	return slices.DeleteFunc(bothWays(last.from.Tracks[i], last.to.Tracks[i]), func(p pair[*doc.Track]) bool {
		return p.known == p.image || p.known.Property() != t.Property() || p.known.Channel != t.Channel
	})
}

func (m *mirroring) findTrack(id string, likely int) (index int, found bool) {
	if likely < len(m.from.Tracks) && m.from.Tracks[likely].ID == id {
		return likely, true
	}
	if m.trackIndex == nil {
		m.trackIndex = make(map[string]int, len(m.from.Tracks))
		for i, t := range m.from.Tracks {
			m.trackIndex[t.ID] = i
		}
	}
	index, found = m.trackIndex[id]
	return index, found
}
