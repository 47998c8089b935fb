package check

import (
	"cueline/doc"
	"cueline/internal/model/override"
)

// asOverrides returns d with each value of a rest pose, a rig or a key that an edited copy has changed, as an override for one part.
// It leaves out what cannot be overridden. The cast is that of the variant in which the edit was made.
func asOverrides(d, edited *doc.Document, cast override.Cast, part doc.Casting) (_ *doc.Document, err error) {
	all := func(int) bool { return true }
	before, after := cast.Swap(d, all), cast.Swap(edited, all)
	set := func(item override.Item, member string, from, to doc.Value) {
		if from != to && err == nil {
			d, err = override.Set(d, item, doc.Override{CharacterID: part.CharacterID, BindingID: part.BindingID, Member: member, Value: to})
		}
	}
	for i, b := range before.Bindings {
		for _, m := range override.OfRest(&b) {
			set(override.Item{BindingID: b.ID}, m.Name, m.Get(&b), m.Get(&after.Bindings[i]))
		}
		for n := range b.Rigs {
			from, to := &b.Rigs[n], &after.Bindings[i].Rigs[n]
			for _, m := range override.OfRig(from) {
				set(override.Item{BindingID: b.ID, RigID: from.ID}, m.Name, m.Get(from), m.Get(to))
			}
		}
	}
	for _, t := range before.Tracks {
		changed, found := after.FindTrack(t.ID)
		if !found || changed == t || changed.Keys.Len() != t.Keys.Len() {
			continue
		}
		for n, from := range t.Keys.All() {
			for _, m := range override.OfKey(t, from) {
				set(override.Item{Key: doc.KeyRef{Track: t.ID, Key: from.ID}}, m.Name, m.Get(from), m.Get(new(changed.Keys.At(n))))
			}
		}
	}
	return d, err
}
