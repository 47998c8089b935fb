package session

import (
	"slices"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/engine"
)

// cutTracks remembers the tracks that a cut removed, so that the next paste can put them back in their places.
type cutTracks struct {
	// emptied is the document with those tracks still in it, and result the one without.
	emptied, result *doc.Document
	// ids has an entry for each of them.
	ids doc.KeySet
	// selected is the track that was selected. The paste counts its frames.
	selected *doc.Track
}

// Cut removes the selected keys, and the tracks that have no others.
func (k KeyEdits) Cut() error {
	s := k.s
	cut := cutTracks{ids: doc.KeySet{}, selected: s.Track()}
	deleteKeys := k.Editing(func(d *doc.Document, keys doc.KeySet, _ edit.OnCollision) (*doc.Document, error) {
		out, err := edit.DeleteKeys(d, keys)
		if err != nil {
			return nil, err
		}
		if out, err = withoutEmptyChannels(out, keys); err != nil {
			return nil, err
		}
		for _, t := range out.Tracks {
			if t.Keys.Len() == 0 && keys[t.ID] != nil {
				cut.ids[t.ID] = keys[t.ID]
			}
		}
		return out, nil
	})
	remove := Placing(func(d *doc.Document, policy edit.OnCollision) (_ *doc.Document, err error) {
		if cut.emptied, _, err = deleteKeys(d, policy); err != nil || len(cut.ids) == 0 {
			return cut.emptied, err
		}
		return withoutEmptyTracks(cut.emptied, cut.ids)
	})
	return s.ApplyLong("Delete keys", Uninterrupted(remove), func() { s.rememberCut(cut) })
}

func (s *Session) rememberCut(cut cutTracks) {
	if len(s.Committed().Tracks) < len(cut.emptied.Tracks) {
		cut.result = s.Committed()
		s.cut = cut
		// A neighbour that took over the selection would receive the paste.
		s.setSelection(Selection{Subject: engine.PartSequence, Binding: None, Track: None, Spec: None})
	}
}

// pasteBack pastes straight after a cut that removed tracks.
func (c cutTracks) pasteBack(paste Edit) Edit {
	return func(_ *doc.Document, policy edit.OnCollision) (*doc.Document, doc.KeySet, error) {
		out, pasted, err := paste(c.emptied, policy)
		if err != nil {
			return nil, nil, err
		}
		out, err = edit.DeleteEmptyTracks(out, c.ids) // the clipboard may hold other keys by now
		return out, pasted, err
	}
}

// withoutEmptyTracks deletes the tracks that lost their last key, since an empty track is an error.
// If the sequence needs a track and would have none, they stay, to be keyed again.
func withoutEmptyTracks(d *doc.Document, keys doc.KeySet) (*doc.Document, error) {
	out, err := edit.DeleteEmptyTracks(d, keys)
	if err != nil || out.CountKeyframes() > 0 {
		return out, err
	}
	for issue := range engine.Validate(out).All() {
		if issue.Type == engine.MissingTracks {
			return d, nil
		}
	}
	return out, nil
}

// withoutEmptyChannels deletes each channel that lost its last key while others of its property have keys.
func withoutEmptyChannels(d *doc.Document, keys doc.KeySet) (*doc.Document, error) {
	var emptied []int
	keyed := map[property]bool{}
	for i, t := range d.Tracks {
		if t.Channel != "" && t.Keys.Len() > 0 {
			keyed[propertyOf(t)] = true
		} else if t.Channel != "" && keys[t.ID] != nil {
			emptied = append(emptied, i)
		}
	}
	emptied = slices.DeleteFunc(emptied, func(i int) bool { return !keyed[propertyOf(d.Tracks[i])] })
	if len(emptied) == 0 {
		return d, nil
	}
	return edit.DeleteTracks(d, emptied)
}
