package doc

import "maps"

// KeyRef names a key. Key ids are unique only within their track.
type KeyRef struct{ Track, Key string }

// KeySet is a set of keys: key ids by track id. A track with no key has no entry.
type KeySet map[string]map[string]bool

// NewKeySet returns a set of those keys.
func NewKeySet(refs ...KeyRef) KeySet {
	s := KeySet{}
	for _, r := range refs {
		s.Add(r)
	}
	return s
}

// Add puts r in the set.
func (s KeySet) Add(r KeyRef) {
	if s[r.Track] == nil {
		s[r.Track] = map[string]bool{}
	}
	s[r.Track][r.Key] = true
}

// Remove takes r out of the set.
func (s KeySet) Remove(r KeyRef) {
	delete(s[r.Track], r.Key)
	if len(s[r.Track]) == 0 {
		delete(s, r.Track)
	}
}

// Has reports whether r is in the set.
func (s KeySet) Has(r KeyRef) bool { return s[r.Track][r.Key] }

// Len returns the number of keys.
func (s KeySet) Len() int {
	n := 0
	for _, keys := range s {
		n += len(keys)
	}
	return n
}

// Union returns a new set of the keys in s or o.
func (s KeySet) Union(o KeySet) KeySet {
	union := make(KeySet, len(s))
	for _, set := range [...]KeySet{s, o} {
		for track, keys := range set {
			if union[track] == nil {
				union[track] = maps.Clone(keys)
			} else {
				maps.Copy(union[track], keys)
			}
		}
	}
	return union
}
