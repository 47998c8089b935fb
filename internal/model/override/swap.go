package override

import (
	"cmp"
	"slices"

	"cueline/doc"
)

// Cast gives the character that plays each binding.
type Cast map[string]string

// Applies reports whether an override, on an item of that binding, is for this cast.
func (c Cast) Applies(o doc.Override, bindingID string) bool {
	return o.CharacterID != "" && c[cmp.Or(o.BindingID, bindingID)] == o.CharacterID
}

// Swap exchanges the value of each override that applies with that of its member, so the document plays as overridden and
// loses nothing. It is its own inverse, also after an edit: one of an overridden member has then changed the override.
// Of two overrides of one member, the later applies. Only the tracks that search admits are looked at.
func (c Cast) Swap(d *doc.Document, search func(track int) bool) *doc.Document {
	out := d
	for i := range d.Bindings {
		b := &d.Bindings[i]
		clips, swappedClips := swapAll(c, inClip, b.Clips, b.ID)
		rigs, swappedRigs := swapAll(c, inRig, b.Rigs, b.ID)
		whole, swappedRest := swapAll(c, inRest, d.Bindings[i:i+1], b.ID)
		if swappedClips || swappedRigs || swappedRest {
			if out == d {
				out = d.Clone()
				out.Bindings = slices.Clone(d.Bindings)
			}
			out.Bindings[i] = whole[0]
			out.Bindings[i].Clips, out.Bindings[i].Rigs = clips, rigs
		}
	}
	for i, t := range d.Tracks {
		if search(i) {
			if swapped := c.swapKeys(t); swapped != t {
				out = out.WithTrack(i, swapped)
			}
		}
	}
	return out
}

// OnKeys reports whether any key of t has an override.
func OnKeys(t *doc.Track) bool {
	for _, k := range t.Keys.All() {
		if k.Extra != nil && len(k.Extra.Overrides) > 0 {
			return true
		}
	}
	return false
}

func (c Cast) swapKeys(t *doc.Track) *doc.Track {
	out := t
	for i, k := range t.Keys.All() {
		if k.Extra == nil {
			continue
		}
		if list, swapped := swapAll(c, inKey(t), []doc.Keyframe{*k}, t.BindingID); swapped {
			out = out.WithKeys(out.Keys.Splice(i, i+1, list))
		}
	}
	return out
}

func swapAll[T any](c Cast, h holder[T], items []T, bindingID string) (out []T, swapped bool) {
	out = items
	for i := range items {
		list := h.get(&items[i])
		if !slices.ContainsFunc(list, func(o doc.Override) bool { return c.Applies(o, bindingID) }) {
			continue
		}
		if !swapped {
			out, swapped = slices.Clone(items), true
		}
		item, members, done := &out[i], h.members(&items[i]), map[string]bool{}
		list = slices.Clone(list)
		for n, o := range slices.Backward(list) {
			m := find(members, o.Member)
			if !done[o.Member] && c.Applies(o, bindingID) && Fault(members, o) == "" {
				list[n].Value, done[o.Member] = m.Get(item), true
				m.Set(item, o.Value)
			}
		}
		h.set(item, list)
	}
	return out, swapped
}
