package session

import (
	"maps"
	"slices"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/model/kinds"
)

// SelectRig works on a rig of binding i, and shows all the binding's tracks.
func (s *Session) SelectRig(i int, rigID string) {
	sel := s.ofBinding(i)
	sel.Rig = rigID
	s.keepSelection(sel)
}

// SelectedRig returns the position in its binding of the rig that was selected last, or None.
func (s *Session) SelectedRig() int {
	if s.selection.Subject != engine.PartBinding {
		return None
	}
	return s.rigIndex(s.selection.Rig)
}

// RigInUse is SelectedRig, or else the position of the rig whose track or key was selected last.
func (s *Session) RigInUse() int {
	if subject := s.selection.Subject; s.Track() != nil && (subject == engine.PartTrack || subject == engine.PartKey) {
		id, _ := kinds.SplitRigPath(s.Track().Path)
		return s.rigIndex(id)
	}
	return s.SelectedRig()
}

func (s *Session) rigIndex(id string) int {
	if id == "" || s.SelectedBinding() == None {
		return None
	}
	return slices.IndexFunc(s.Document().Bindings[s.selection.Binding].Rigs, func(r doc.Rig) bool { return r.ID == id })
}

// SelectJoint works on a joint of binding i, and shows those tracks; with none, all the binding's.
func (s *Session) SelectJoint(i int, joint string, tracks []int) {
	sel := s.ofBinding(i)
	for n, track := range tracks {
		sel = sel.withTrack(s.Document(), track, n > 0)
	}
	sel.Joint = joint
	s.keepSelection(sel)
}

// ShowTracks adds tracks of the selected binding to those shown, and leaves selected what is.
func (s *Session) ShowTracks(tracks []int) {
	d, sel := s.Document(), s.selection
	sel.Shown = maps.Collect(maps.All(sel.Shown))
	for _, i := range tracks {
		sel.Shown[d.Tracks[i].ID] = true
		if sel.Track == None {
			sel.Track = i
		}
	}
	if len(sel.Shown) > len(s.selection.Shown) || sel.Track != s.selection.Track {
		s.keepSelection(sel)
	}
}

// Reveal selects the subject of an issue, and puts the playhead on its key.
func (s *Session) Reveal(issue engine.Issue) {
	switch d, place := s.Document(), issue.Place; place.Part {
	case engine.PartBinding:
		s.SelectBinding(place.Index)
	case engine.PartTrack:
		s.SelectTrack(place.Index, false)
	case engine.PartSpec:
		s.SelectSpec(place.Index)
	case engine.PartKey:
		t := d.Tracks[place.Index]
		k := t.Keys.At(place.Key)
		s.SelectTrack(place.Index, false)
		s.SelectKeys(doc.NewKeySet(doc.KeyRef{Track: t.ID, Key: k.ID}), doc.KeyRef{})
		s.transport.SeekOn(t, float64(k.Frame))
	case engine.PartSequence:
		s.SelectScene()
	default:
		return
	}
	sel := s.selection
	sel.Issue = issue.Type
	s.keepSelection(sel)
}

// SelectScene selects nothing.
func (s *Session) SelectScene() {
	if s.ShotSelected() {
		Shots(s).Select(None)
	}
	s.SelectTracks(nil, None)
}
