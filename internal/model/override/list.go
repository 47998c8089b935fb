package override

import (
	"cmp"

	"cueline/doc"
	"cueline/internal/model/kinds"
)

// Entry is an override, with where it is.
type Entry struct {
	doc.Override
	Item Item
	// Name names the item for people, and Label the member.
	Name, Label string
	// Shared is the member's value for everyone else.
	Shared doc.Value
	// Frame is where a key or a clip starts.
	Frame doc.Optional[int]
}

// Part returns the binding that the character plays.
func (e Entry) Part() string { return cmp.Or(e.BindingID, e.Item.BindingID) }

// All lists the overrides of a document.
func All(d *doc.Document) (entries []Entry) {
	for i := range d.Bindings {
		entries = append(entries, InBinding(&d.Bindings[i])...)
	}
	for _, t := range d.Tracks {
		for _, k := range t.Keys.All() {
			if k.Extra != nil {
				entries = append(entries, InKey(t, k)...)
			}
		}
	}
	return entries
}

// InBinding lists the overrides of a binding's rest pose, clips and rigs.
func InBinding(b *doc.Binding) (entries []Entry) {
	entries = inRest.entries(nil, b, Entry{Item: Item{BindingID: b.ID}, Name: "rest pose"})
	for i := range b.Clips {
		c := &b.Clips[i]
		at := Entry{Item: Item{BindingID: b.ID, ClipID: c.ID}, Name: "clip " + c.ID, Frame: doc.Some(c.StartFrame)}
		entries = inClip.entries(entries, c, at)
	}
	for i := range b.Rigs {
		r := &b.Rigs[i]
		entries = inRig.entries(entries, r, Entry{Item: Item{BindingID: b.ID, RigID: r.ID}, Name: kinds.RigName(r.ID)})
	}
	return entries
}

// InKey lists the overrides of a key.
func InKey(t *doc.Track, k *doc.Keyframe) []Entry {
	item := Item{BindingID: t.BindingID, Key: doc.KeyRef{Track: t.ID, Key: k.ID}}
	return inKey(t).entries(nil, k, Entry{Item: item, Name: t.Label(), Frame: doc.Some(k.Frame)})
}

func (h holder[T]) entries(entries []Entry, item *T, at Entry) []Entry {
	if len(h.get(item)) == 0 {
		return entries
	}
	members := h.members(item)
	for _, o := range h.get(item) {
		at.Override, at.Label, at.Shared = o, o.Member, doc.Value{}
		if m := find(members, o.Member); m != nil {
			at.Label, at.Shared = m.Label, m.Get(item)
		}
		entries = append(entries, at)
	}
	return entries
}

// Remove returns d without some of its overrides.
func Remove(d *doc.Document, entries ...Entry) (_ *doc.Document, err error) {
	for _, e := range entries {
		e.Value = doc.Value{}
		if d, err = Set(d, e.Item, e.Override); err != nil {
			return nil, err
		}
	}
	return d, nil
}

// Differences returns an override, for no character yet, of each member in which an item differs from an earlier version.
func Differences[T any](members []Member[T], earlier, item *T) (list []doc.Override) {
	for _, m := range members {
		if value := m.Get(item); value != m.Get(earlier) {
			list = append(list, doc.Override{Member: m.Name, Value: value})
		}
	}
	return list
}
