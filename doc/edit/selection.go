package edit

import (
	"maps"
	"reflect"
	"slices"

	"cueline/doc"
	"cueline/internal/model/query"
)

// Selection holds the keys that are selected on each channel. A key of a Vector or Rotator
// track may be selected on some channels alone; any other is selected if any channel has it.
type Selection [doc.MaxChannels]doc.KeySet

// Select selects keys on all but the spared channels.
func Select(keys doc.KeySet, spared [doc.MaxChannels]bool) (s Selection) {
	for c := range s {
		if !spared[c] {
			s[c] = keys
		}
	}
	return s
}

// Keys returns the keys that are selected on any channel. It shares each track's set of ids where it can, so none may be written to.
func (s Selection) Keys() doc.KeySet {
	keys := maps.Clone(s[0])
	if keys == nil {
		keys = doc.KeySet{}
	}
	for c := 1; c < len(s); c++ {
		if identical(s[c], s[c-1]) {
			continue
		}
		for track, ids := range s[c] {
			if own := keys[track]; own == nil {
				keys[track] = ids
			} else if !identical(own, ids) {
				keys[track] = maps.Clone(own)
				maps.Copy(keys[track], ids)
			}
		}
	}
	return keys
}

// identical reports whether two maps are one, as those of channels that are selected alike mostly are.
func identical[M ~map[string]V, V bool | map[string]bool](a, b M) bool {
	return reflect.ValueOf(a).Pointer() == reflect.ValueOf(b).Pointer()
}

// Empty reports whether no key is selected.
func (s Selection) Empty() bool { return len(s[0])+len(s[1])+len(s[2]) == 0 }

// With returns the selection with more keys, on all channels.
func (s Selection) With(keys doc.KeySet) Selection {
	for c := range s {
		s[c] = s[c].Union(keys)
	}
	return s
}

// Without returns the selection less some keys, on all channels.
func (s Selection) Without(keys doc.KeySet) Selection {
	for c := range s {
		s[c] = maps.Clone(s[c])
		for track, ids := range keys {
			if s[c][track] == nil {
				continue
			}
			s[c][track] = maps.Clone(s[c][track]) // the other tracks' sets stay shared
			for id := range ids {
				s[c].Remove(doc.KeyRef{Track: track, Key: id})
			}
		}
	}
	return s
}

// OnChannels runs an edit of keys so that it changes only the selected channels. Where that is
// not all of a track's, change is given them as split tracks, which are joined again unless their keys
// have come to differ in time or ease. It also returns the keys that now represent the selection.
func OnChannels(d *doc.Document, selected Selection,
	change func(d *doc.Document, keys doc.KeySet) (*doc.Document, error)) (*doc.Document, Selection, error) {
	keys, partly := selected.Keys(), map[string]bool{}
	if _, err := tracksOf(d, keys); err != nil {
		return nil, selected, err
	}
	whole := identical(selected[0], selected[1]) && identical(selected[0], selected[2])
	for _, t := range d.Tracks {
		if !whole && query.HasChannels(t) &&
			(!maps.Equal(selected[0][t.ID], selected[1][t.ID]) || !maps.Equal(selected[0][t.ID], selected[2][t.ID])) {
			partly[t.ID] = true
		}
	}
	split, parts, err := splitTracks(d, partly)
	if err != nil {
		return nil, selected, err
	}
	for id, ids := range parts {
		delete(keys, id)
		for c := range ids {
			if selected[c][id] != nil {
				keys[ids[c]] = selected[c][id]
			}
		}
	}
	out, err := change(split, keys)
	switch {
	case err != nil:
		return nil, selected, err
	case out == split:
		return d, selected, nil
	}
	out, apart := rejoined(d, out, parts)
	for c := range selected {
		selected[c] = maps.Clone(selected[c])
		for _, id := range apart {
			if keys := selected[c][id]; keys != nil {
				delete(selected[c], id)
				selected[c][parts[id][c]] = keys
			}
		}
	}
	return out, selected, nil
}

// rejoined puts the tracks of old that were split together again where they can be, and returns the ids of the others.
func rejoined(old, d *doc.Document, parts map[string][doc.MaxChannels]string) (out *doc.Document, apart []string) {
	if len(parts) == 0 {
		return d, nil
	}
	positions := make(map[string]int, len(d.Tracks))
	for i, t := range d.Tracks {
		positions[t.ID] = i + 1
	}
	tracks := plus([]*doc.Track{nil}, d.Tracks...) // position 0 is a track that has gone
	for _, t := range old.Tracks {
		ids, split := parts[t.ID]
		if !split {
			continue
		}
		x, y, z := positions[ids[0]], positions[ids[1]], positions[ids[2]]
		if x > 0 {
			if list, ok := zipped([...]*doc.Track{tracks[x], tracks[y], tracks[z]}, t.ValueType()); ok {
				joined := t.WithKeys(t.Keys.Replace(list))
				joined.Before, joined.After = tracks[x].Before, tracks[x].After
				tracks[x], tracks[y], tracks[z] = joined, nil, nil
				continue
			}
		}
		apart = append(apart, t.ID)
	}
	out = d.Clone()
	out.Tracks = slices.DeleteFunc(tracks, func(t *doc.Track) bool { return t == nil })
	return out, apart
}

// ByChannel returns an Offset's Values for adding a number to each channel of the keys' tracks.
// The track of a split channel takes that channel's number, and any other Float track the first.
func ByChannel(d *doc.Document, keys doc.KeySet, by doc.Channels) map[string]doc.Channels {
	values := make(map[string]doc.Channels, len(keys))
	for _, t := range d.Tracks {
		if keys[t.ID] == nil {
			continue
		}
		values[t.ID] = by
		if t.ValueType() == doc.TypeFloat {
			_, c := t.Channel.Place()
			values[t.ID] = doc.Channels{by[c]}
		}
	}
	return values
}
