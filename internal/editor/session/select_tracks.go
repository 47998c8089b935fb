package session

import (
	"cueline/doc"
	"cueline/engine"
)

// SelectTracks shows those tracks, and works on the first. Selected keys stay if their track
// is among them. A binding other than None is the subject; it must be the first track's own.
func (s *Session) SelectTracks(tracks []int, binding int) {
	d, old := s.Document(), s.selection
	sel := Selection{Subject: engine.PartSequence, Binding: None, Track: None, Spec: old.Spec, Shown: make(map[string]bool, len(tracks))}
	keys := doc.KeySet{}
	for _, i := range tracks {
		id := d.Tracks[i].ID
		sel.Shown[id] = true
		if old.Keys[id] != nil {
			keys[id] = old.Keys[id]
		}
	}
	if len(tracks) > 0 {
		sel = sel.withTrack(d, tracks[0], true)
	}
	if len(keys) > 0 {
		sel = sel.withKeys(d, keys, old.Key)
	} else if binding != None {
		sel.Subject, sel.Binding = engine.PartBinding, binding
	}
	s.setSelection(sel)
}
