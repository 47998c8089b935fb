package session

import (
	"maps"
	"slices"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/engine"
)

// None is the position of nothing.
const None = -1

// Selection is what the user is working on. Its sets are never changed once shared.
type Selection struct {
	// Subject is the kind of thing selected last, which the inspector shows.
	Subject engine.Part
	// Binding, Track and Spec are positions, or None.
	Binding, Track, Spec int
	// Shown holds the ids of the tracks in the curve editor.
	Shown map[string]bool
	Keys  doc.KeySet
	// Key is the active one of Keys; its id is empty if there are none.
	Key doc.KeyRef
	// Clips are selected beside the keys, and may have gone since. Clip is the active one, unless a key was selected last.
	Clips edit.ClipSet
	Clip  edit.ClipRef
	// FromEdit says that an edit made the keys, and that the user has not picked among them.
	FromEdit bool
	// Rig is the id of the binding's rig, and Joint the name of its joint, that was selected last. Issue is the type
	// of the problem that led to the selection. Each lasts until something else is selected.
	Rig, Joint string
	Issue      engine.IssueType

	// partly holds, by the id of a joined track, its Keys on each channel where those differ.
	partly map[string]channelKeys
}

// firstSelection shows the first property, with all its channels if it is split.
// A sequence with shots opens on its edit, so there the subject is the scene.
func firstSelection(d *doc.Document) Selection {
	sel := Selection{Subject: engine.PartSequence, Binding: None, Track: None, Spec: None}
	if len(d.Tracks) == 0 {
		return sel
	}
	sel = sel.withTrack(d, 0, false)
	first := d.Tracks[0]
	for _, t := range d.Tracks {
		if first.Channel != "" && t.Channel != "" && propertyOf(t) == propertyOf(first) {
			sel.Shown[t.ID] = true
		}
	}
	if d.HasEdit() {
		sel.Subject = engine.PartSequence
	}
	return sel
}

// Selection returns the selection.
func (s *Session) Selection() Selection { return s.selection }

// ShotSelected reports whether a shot was selected last. The curves that were shown stay on the canvas, but are not selected.
func (s *Session) ShotSelected() bool { return Shots(s).Selected() != None }

// OnScene reports whether the subject is the scene or a shot, so that no binding or track is selected, whichever curves show.
func (s *Session) OnScene() bool { return s.selection.Subject == engine.PartSequence }

// SelectedBinding returns the position of the binding that commands act on, or None.
func (s *Session) SelectedBinding() int {
	if s.OnScene() || s.selection.Binding >= len(s.Document().Bindings) {
		return None
	}
	return s.selection.Binding
}

// SelectedTrack returns the track that commands act on, or nil.
func (s *Session) SelectedTrack() *doc.Track {
	if s.OnScene() {
		return nil
	}
	return s.Track()
}

func (s *Session) setSelection(sel Selection) {
	sel.Rig, sel.Joint, sel.Issue = "", "", ""
	sel.Clips, sel.Clip = nil, edit.ClipRef{}
	s.keepSelection(sel)
}

// keepSelection is setSelection that keeps the clips, the rig, the joint and the issue.
func (s *Session) keepSelection(sel Selection) {
	if sel.Subject != engine.PartSequence {
		s.transport.selectedShot = "" // or going up to the scene would select the shot again
	}
	if s.trial != nil {
		s.trial.follow(sel)
	}
	s.selection = sel
	if s.gesture != nil {
		s.gesture.selection = sel.following(s.Document(), s.Committed(), s.Hidden())
	}
	s.notify(Selected)
}

// Track returns the active track, or nil.
func (s *Session) Track() *doc.Track {
	if i := s.selection.Track; i >= 0 && i < len(s.Document().Tracks) {
		return s.Document().Tracks[i]
	}
	return nil
}

// Key returns the active key and its position in Track.
func (s *Session) Key() (k doc.Keyframe, index int, ok bool) {
	if t := s.Track(); t != nil && s.selection.Keys.Has(s.selection.Key) && t.ID == s.selection.Key.Track {
		index = t.Keys.Index(s.selection.Key.Key)
		if index >= 0 {
			return t.Keys.At(index), index, true
		}
	}
	return k, None, false
}

func (sel Selection) withTrack(d *doc.Document, i int, extend bool) Selection {
	t := d.Tracks[i]
	sel.Subject = engine.PartTrack
	sel.Track = i
	sel.Binding = d.BindingIndex(t.BindingID)
	if shown := sel.Shown; !extend || !shown[t.ID] {
		sel.Shown = (map[string]bool{t.ID: true})
		if extend {
			maps.Copy(sel.Shown, shown)
		}
	}
	return sel
}

// SelectTrack works on track i, alone or beside those shown. Extending with a shown track hides it.
func (s *Session) SelectTrack(i int, extend bool) {
	d, sel := s.Document(), s.selection
	sel.Keys, sel.Key = nil, doc.KeyRef{}
	if id := d.Tracks[i].ID; extend && sel.Shown[id] && len(sel.Shown) > 1 {
		sel.Shown = maps.Clone(sel.Shown)
		delete(sel.Shown, id)
		i = max(slices.IndexFunc(d.Tracks, func(t *doc.Track) bool { return sel.Shown[t.ID] }), 0)
	}
	s.setSelection(sel.withTrack(d, i, extend))
}

// SelectBinding works on binding i, and shows all its tracks.
func (s *Session) SelectBinding(i int) { s.setSelection(s.ofBinding(i)) }

func (s *Session) ofBinding(i int) Selection {
	d := s.Document()
	sel := Selection{Subject: engine.PartBinding, Binding: i, Track: None, Spec: s.selection.Spec, Shown: map[string]bool{}}
	for n, t := range slices.Backward(d.Tracks) {
		if t.BindingID == d.Bindings[i].ID {
			sel.Track, sel.Shown[t.ID] = n, true
		}
	}
	return sel
}

// SelectSpec works on spec i.
func (s *Session) SelectSpec(i int) {
	sel := s.selection
	sel.Subject, sel.Spec = engine.PartSpec, i
	s.setSelection(sel)
}

// Inspect makes a kind of thing the subject.
func (s *Session) Inspect(subject engine.Part) {
	sel := s.selection
	sel.Subject = subject
	s.setSelection(sel)
}

// SelectKeys selects those keys on all channels, and shows their tracks. If lead is not among them, another leads.
func (s *Session) SelectKeys(keys doc.KeySet, lead doc.KeyRef) {
	sel := s.selection
	sel.partly, sel.FromEdit = nil, false
	s.setSelection(sel.withKeys(s.Document(), keys, lead))
}

func (sel Selection) withKeys(d *doc.Document, keys doc.KeySet, lead doc.KeyRef) Selection {
	sel.Keys, sel.Key = keys, leadOf(d, keys, lead, sel.Key)
	if len(keys) == 0 {
		if sel.Subject == engine.PartKey {
			sel.Subject = engine.PartTrack
		}
		return sel
	}
	for id := range keys {
		if !sel.Shown[id] {
			sel.Shown = make(map[string]bool, len(keys))
			for id := range keys {
				sel.Shown[id] = true
			}
			break
		}
	}
	if i := d.TrackIndex(sel.Key.Track); i >= 0 {
		sel = sel.withTrack(d, i, true)
		sel.Subject = engine.PartKey
	}
	return sel
}

func leadOf(d *doc.Document, keys doc.KeySet, wishes ...doc.KeyRef) doc.KeyRef {
	if i := slices.IndexFunc(wishes, keys.Has); i >= 0 {
		return wishes[i]
	}
	for _, t := range d.Tracks {
		if selected := keys[t.ID]; selected != nil {
			for _, k := range t.Keys.Among(selected) {
				return doc.KeyRef{Track: t.ID, Key: k.ID}
			}
		}
	}
	return doc.KeyRef{}
}

// KeysBetween returns the keys from one frame to another on the tracks that pass.
func KeysBetween(d *doc.Document, first, last int, passes func(t *doc.Track) bool) doc.KeySet {
	keys := doc.KeySet{}
	for _, t := range d.Tracks {
		if passes == nil || passes(t) {
			for _, k := range t.Keys.All() {
				if k.Frame >= first && k.Frame <= last {
					keys.Add(doc.KeyRef{Track: t.ID, Key: k.ID})
				}
			}
		}
	}
	return keys
}
