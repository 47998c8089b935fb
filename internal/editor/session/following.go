package session

import (
	"maps"
	"slices"

	"cueline/doc"
	"cueline/engine"
)

// after returns the selection once an edit is made that selects those keys; nil keeps the ones it has.
func (sel Selection) after(old, d *doc.Document, keys doc.KeySet, hidden [doc.MaxChannels]bool) Selection {
	sel = sel.following(old, d, hidden)
	if keys == nil {
		return sel
	}
	sel.partly, sel.FromEdit = nil, true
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

// following returns the selection as it stands after an edit.
func (sel Selection) following(old, d *doc.Document, hidden [doc.MaxChannels]bool) Selection {
	heirs := sel.heirs(old, d)
	track := follow(sel.Track, old.Tracks, d.Tracks, func(t *doc.Track) string { return t.ID })
	if track == None && sel.Track != None && sel.Track < len(old.Tracks) {
		for _, i := range slices.Backward(heirs[old.Tracks[sel.Track]]) {
			if track == None || !isHidden(d.Tracks[i], hidden) {
				track = i
			}
		}
	}
	sel.Binding = follow(sel.Binding, old.Bindings, d.Bindings, func(b doc.Binding) string { return b.ID })
	sel.Spec, sel.Track = follow(sel.Spec, old.Specs, d.Specs, func(s doc.Spec) string { return s.ID }), track
	keys := doc.KeySet{}
	for i, t := range d.Tracks {
		if chosen := sel.Keys[t.ID]; chosen != nil && i < len(old.Tracks) && old.Tracks[i] == t {
			keys[t.ID] = chosen
		} else if chosen = stillThere(t, chosen); len(chosen) > 0 {
			keys[t.ID] = chosen
		}
	}
	if len(heirs) > 0 {
		sel = sel.inherited(d, heirs, keys, hidden)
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

// heirs returns, for each shown track that an edit split or joined, the positions of the tracks that took its
// place. A channel that was deleted is followed by the others of its property.
func (sel Selection) heirs(old, d *doc.Document) map[*doc.Track][]int {
	if slices.EqualFunc(old.Tracks, d.Tracks, func(a, b *doc.Track) bool { return a.ID == b.ID }) {
		return nil
	}
	was, stays, drivers, heirs := map[string]bool{}, map[string]bool{}, map[property][]int{}, map[*doc.Track][]int{}
	for _, t := range old.Tracks {
		was[t.ID] = true
	}
	for i, t := range d.Tracks {
		stays[t.ID], drivers[propertyOf(t)] = true, append(drivers[propertyOf(t)], i)
	}
	for _, t := range old.Tracks {
		if !sel.Shown[t.ID] || stays[t.ID] {
			continue
		}
		for _, i := range drivers[propertyOf(t)] {
			heir := d.Tracks[i]
			if changesForm := (t.Channel == "") != (heir.Channel == ""); changesForm && !was[heir.ID] || t.Channel != "" && heir.Channel != "" {
				heirs[t] = append(heirs[t], i)
			}
		}
	}
	return heirs
}

// inherited shows the heirs, and adds to keys those that they took over.
func (sel Selection) inherited(d *doc.Document, heirs map[*doc.Track][]int, keys doc.KeySet, hidden [doc.MaxChannels]bool) Selection {
	sel.Shown = maps.Clone(sel.Shown)
	for gone, positions := range heirs {
		delete(sel.Shown, gone.ID)
		for _, i := range positions {
			heir := d.Tracks[i]
			if isHidden(heir, hidden) {
				continue
			}
			sel.Shown[heir.ID] = true
			if gone.Channel != "" && heir.Channel != "" {
				continue
			}
			_, c := heir.Channel.Place()
			chosen := stillThere(heir, sel.onChannel(gone.ID, c))
			if len(chosen) > 0 {
				keys[heir.ID] = maps.Collect(maps.All(keys[heir.ID]))
				maps.Copy(keys[heir.ID], chosen)
			}
			if gone.ID == sel.Key.Track && chosen[sel.Key.Key] {
				sel.Key.Track = heir.ID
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

// stillThere shares chosen where t has all its keys, so that undo steps do not each copy a large selection.
func stillThere(t *doc.Track, chosen map[string]bool) map[string]bool {
	if chosen == nil {
		return nil
	}
	var found []string
	for _, k := range t.Keys.Among(chosen) {
		found = append(found, k.ID)
	}
	if len(found) == len(chosen) {
		return chosen
	}
	kept := make(map[string]bool, len(found))
	for _, id := range found {
		kept[id] = true
	}
	return kept
}
