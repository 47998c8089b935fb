package check

import (
	"slices"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/model/kinds"
	"cueline/internal/model/override"
)

// asOverrides returns d with each value of a rig or a key that an edited copy has changed, as an override for one part.
// It leaves out what cannot be overridden. The cast is that of the variant in which the edit was made.
func asOverrides(d, edited *doc.Document, cast override.Cast, part doc.Casting) (*doc.Document, error) {
	d, edited, err := keyChangedRests(d, edited)
	if err != nil {
		return nil, err
	}
	all := func(int) bool { return true }
	before, after := cast.Swap(d, all), cast.Swap(edited, all)
	set := func(item override.Item, member string, from, to doc.Value) {
		if from != to && err == nil {
			d, err = override.Set(d, item, doc.Override{CharacterID: part.CharacterID, BindingID: part.BindingID, Member: member, Value: to})
		}
	}
	for i, b := range before.Bindings {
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

// keyChangedRests gives both documents a key for each part of a rest pose in which they differ, since only a key can be overridden.
func keyChangedRests(d, edited *doc.Document) (_, _ *doc.Document, err error) {
	for i := range d.Bindings {
		for _, kind := range []*kinds.Track{kinds.Location, kinds.FieldOfView} {
			id, from, to := d.Bindings[i].ID, kinds.Rest(&d.Bindings[i], kind.Path), kinds.Rest(&edited.Bindings[i], kind.Path)
			if from == to {
				continue
			}
			keying := edit.Keying{Value: from}
			for channel := range from.Type().ChannelCount() {
				keying.Spared[channel] = from.Channels()[channel] == to.Channels()[channel]
			}
			if d, _, err = edit.KeyProperty(d, id, kind.Path, keying); err != nil {
				return nil, nil, err
			}
			edited = edited.Clone()
			for _, t := range d.Tracks {
				if edited.TrackIndex(t.ID) >= 0 {
					continue
				}
				k := t.Keys.At(0)
				if k.Value = to; t.Channel != "" {
					_, channel := t.Channel.Place()
					k.Value = doc.FloatValue(to.Channels()[channel])
				}
				edited.Tracks = append(slices.Clip(edited.Tracks), t.WithKeys(doc.NewKeys(k)))
			}
		}
	}
	return d, edited, nil
}
