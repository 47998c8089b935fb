// Package clipboard has the forms in which the editor copies channels, clips, lines, shots and bindings, and pastes them.
package clipboard

import (
	"errors"
	"strings"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/model/query"
)

// CopyChannels is Copy for the selected channels alone. A track that is selected on some of them comes as split tracks.
func CopyChannels(d *doc.Document, selected edit.Selection) (*doc.Document, error) {
	clip := edit.Copy(d, selected.Keys())
	for _, t := range clip.Tracks {
		t.Locked = false // a copy, which may be split
	}
	_, _, err := edit.OnChannels(clip, selected, func(split *doc.Document, keys doc.KeySet) (*doc.Document, error) {
		if split != clip {
			clip = edit.Copy(split, keys)
		}
		return split, nil
	})
	return clip, err
}

// PasteChannels is Paste that leaves the spared channels as they are. A clip of one curve goes to ontoID's
// property: to the only channel that is not spared, if there is just one, and else to the one that it came from.
func PasteChannels(d, clip *doc.Document, frame int, ontoID string, spared [doc.MaxChannels]bool,
	policy edit.OnCollision) (*doc.Document, doc.KeySet, error) {
	onto, _ := d.FindTrack(ontoID)
	if clip.CountKeyframes() > 0 && spared != [doc.MaxChannels]bool{} &&
		(len(clip.Tracks) > 1 || query.HasChannels(clip.Tracks[0]) || onto == nil) {
		keys := doc.KeySet{}
		for _, t := range clip.Tracks {
			if _, c := t.Channel.Place(); t.Channel == "" || !spared[c] {
				for _, k := range t.Keys.All() {
					keys.Add(doc.KeyRef{Track: t.ID, Key: k.ID})
				}
			}
		}
		var err error
		if clip, err = CopyChannels(clip, edit.Select(keys, spared)); err != nil {
			return nil, nil, err
		} else if len(clip.Tracks) == 0 {
			return nil, nil, errors.New("the clipboard's keys are all on hidden channels")
		}
	}
	if onto == nil || len(clip.Tracks) != 1 || clip.Tracks[0].ValueType() != doc.TypeFloat ||
		onto.Channel == "" && !query.HasChannels(onto) {
		return edit.Paste(d, clip, frame, ontoID, policy)
	}
	c, alone := query.OnlyChannel(spared)
	if !alone && clip.Tracks[0].Channel == "" {
		return edit.Paste(d, clip, frame, ontoID, policy)
	} else if !alone {
		_, c = clip.Tracks[0].Channel.Place()
		if spared[c] {
			return nil, nil, errors.New("the clipboard's keys are all on hidden channels")
		}
	}
	clip = clip.Clone()
	clip.Tracks, clip.Bindings = []*doc.Track{siblingOf(onto, c).WithKeys(clip.Tracks[0].Keys)}, nil
	return edit.Paste(d, clip, frame, "", policy)
}

// siblingOf returns a track with no keys for channel c of t's property, named as splitting would name it.
func siblingOf(t *doc.Track, c int) *doc.Track {
	whole, id, name := t.ValueType(), t.ID, t.Name
	if of, own := t.Channel.Place(); of != doc.Untyped {
		whole, id, name = of, strings.TrimSuffix(id, edit.ChannelTrackID("", t.Channel)), strings.TrimSuffix(name, " "+of.ChannelName(own))
	}
	channel := doc.ChannelsOf(whole)[c]
	if name != "" {
		name += " " + whole.ChannelName(c)
	}
	sibling := doc.NewTrack(edit.ChannelTrackID(id, channel), name, t.Type, t.BindingID, t.Path)
	sibling.Channel, sibling.OnEdit = channel, t.OnEdit
	return sibling
}
