package session

import (
	"maps"
	"slices"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/engine"
)

// after returns the selection once an edit is made that selects those keys; nil keeps the ones it has.
func (sel Selection) after(old, d *doc.Document, keys doc.KeySet, hidden [doc.MaxChannels]bool) Selection {
	sel = sel.following(old, d, hidden)
	if keys == nil {
		return sel
	}
	sel.partly, sel.FromEdit = nil, true
	sel.Clips, sel.Clip = nil, edit.ClipRef{}
	// A track that the edit added to a property joins the others on the canvas, and does not replace them.
	shown := sel.shownProperties(d)
	sel.Shown = maps.Collect(maps.All(sel.Shown))
	for _, t := range d.Tracks {
		if keys[t.ID] != nil && t.Channel != "" && shown[propertyOf(t)] {
			sel.Shown[t.ID] = true
		}
	}
	return sel.withKeys(d, keys, doc.KeyRef{})
}

// following returns the selection as it is after an edit.
func (sel Selection) following(old, d *doc.Document, hidden [doc.MaxChannels]bool) Selection {
	successors := sel.successors(old, d)
	track := follow(sel.Track, old.Tracks, d.Tracks, func(t *doc.Track) string { return t.ID })
	if track == None && sel.Track != None && sel.Track < len(old.Tracks) {
		for _, i := range slices.Backward(successors[old.Tracks[sel.Track]]) {
			if track == None || !isHidden(d.Tracks[i], hidden) {
				track = i
			}
		}
	}
	sel.Binding = follow(sel.Binding, old.Bindings, d.Bindings, func(b doc.Binding) string { return b.ID })
	sel.Spec, sel.Track = follow(sel.Spec, old.Specs, d.Specs, func(s doc.Spec) string { return s.ID }), track
	keys := doc.KeySet{}
	for i, t := range d.Tracks {
		if selected := sel.Keys[t.ID]; selected != nil && i < len(old.Tracks) && old.Tracks[i] == t {
			keys[t.ID] = selected
		} else if selected = stillThere(t, selected); len(selected) > 0 {
			keys[t.ID] = selected
		}
	}
	if len(successors) > 0 {
		sel = sel.inherited(d, successors, keys, hidden)
	}
	subject := sel.Subject
	if sel.Track != None {
		sel = sel.withTrack(d, sel.Track, true)
	}
	sel.Subject = subject
	sel = sel.withKeys(d, keys, doc.KeyRef{})
	if subject != engine.PartKey {
		sel.Subject = subject
	}
	return sel.withClipsIn(old, d)
}

// withClipsIn has the selected clips follow bindings that got other ids. The active clip's binding is the active one.
func (sel Selection) withClipsIn(old, d *doc.Document) Selection {
	if len(sel.Clips) == 0 {
		return sel
	}
	for i, b := range old.Bindings {
		if len(old.Bindings) != len(d.Bindings) || d.Bindings[i].ID == b.ID || d.BindingIndex(b.ID) >= 0 {
			continue
		}
		renamed := func(ref edit.ClipRef) edit.ClipRef {
			if ref.BindingID == b.ID {
				ref.BindingID = d.Bindings[i].ID
			}
			return ref
		}
		clips := edit.ClipSet{}
		for ref := range sel.Clips {
			clips[renamed(ref)] = true
		}
		sel.Clips, sel.Clip = clips, renamed(sel.Clip)
	}
	if sel.Subject == engine.PartBinding && sel.Clips[sel.Clip] {
		sel.Binding = d.BindingIndex(sel.Clip.BindingID)
	}
	return sel
}

// property is what a joined track and the tracks of its channels have in common.
type property struct{ bindingID, path string }

func propertyOf(t *doc.Track) property { return property{t.BindingID, t.Path} }

func (sel Selection) shownProperties(d *doc.Document) map[property]bool {
	shown := map[property]bool{}
	for _, t := range d.Tracks {
		if sel.Shown[t.ID] {
			shown[propertyOf(t)] = true
		}
	}
	return shown
}

// successors returns, for each shown track that an edit split or joined, the positions of the tracks that took its
// place. A channel that was deleted is followed by the others of its property.
func (sel Selection) successors(old, d *doc.Document) map[*doc.Track][]int {
	if slices.EqualFunc(old.Tracks, d.Tracks, func(a, b *doc.Track) bool { return a.ID == b.ID }) {
		return nil
	}
	was := map[string]bool{}
	stays := map[string]bool{}
	propertyTracks := map[property][]int{}
	successors := map[*doc.Track][]int{}
	for _, t := range old.Tracks {
		was[t.ID] = true
	}
	for i, t := range d.Tracks {
		stays[t.ID], propertyTracks[propertyOf(t)] = true, append(propertyTracks[propertyOf(t)], i)
	}
	for _, t := range old.Tracks {
		if !sel.Shown[t.ID] || stays[t.ID] {
			continue
		}
		for _, i := range propertyTracks[propertyOf(t)] {
			successor := d.Tracks[i]
			if changesForm := (t.Channel == "") != (successor.Channel == ""); changesForm && !was[successor.ID] ||
				t.Channel != "" && successor.Channel != "" {
				successors[t] = append(successors[t], i)
			}
		}
	}
	return successors
}

// inherited shows the heirs, and adds to keys those that they took over.
func (sel Selection) inherited(d *doc.Document, successors map[*doc.Track][]int, keys doc.KeySet, hidden [doc.MaxChannels]bool) Selection {
	sel.Shown = maps.Clone(sel.Shown)
	for gone, positions := range successors {
		delete(sel.Shown, gone.ID)
		for _, i := range positions {
			successor := d.Tracks[i]
			if isHidden(successor, hidden) {
				continue
			}
			sel.Shown[successor.ID] = true
			if gone.Channel != "" && successor.Channel != "" {
				continue
			}
			_, c := successor.Channel.Place()
			selected := stillThere(successor, sel.onChannel(gone.ID, c))
			if len(selected) > 0 {
				keys[successor.ID] = maps.Collect(maps.All(keys[successor.ID]))
				maps.Copy(keys[successor.ID], selected)
			}
			if gone.ID == sel.Key.Track && selected[sel.Key.Key] {
				sel.Key.Track = successor.ID
			}
		}
	}
	return sel
}

// follow returns where item i of old is in list: under its id, or else in place if it was renamed.
func follow[T any](i int, old, list []T, id func(T) string) int {
	if i < 0 || i >= len(old) {
		return None
	}
	if i < len(list) && id(list[i]) == id(old[i]) {
		return i
	}
	if at := slices.IndexFunc(list, func(item T) bool { return id(item) == id(old[i]) }); at >= 0 || len(list) != len(old) {
		return at
	}
	return i
}

// stillThere returns the same set where t has all its keys, so that undo steps do not each copy a large selection.
func stillThere(t *doc.Track, selected map[string]bool) map[string]bool {
	if selected == nil {
		return nil
	}
	var found []string
	for _, k := range t.Keys.Among(selected) {
		found = append(found, k.ID)
	}
	if len(found) == len(selected) {
		return selected
	}
	kept := make(map[string]bool, len(found))
	for _, id := range found {
		kept[id] = true
	}
	return kept
}
