package session

import (
	"maps"
	"reflect"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/engine"
)

// channelKeys holds the ids of a joined track's keys, for each channel.
type channelKeys [doc.MaxChannels]map[string]bool

// AllBut marks every channel but one.
func AllBut(channel int) (marked [doc.MaxChannels]bool) {
	for c := range marked {
		marked[c] = c != channel
	}
	return marked
}

// isHidden reports whether a track is a channel, and one of those.
func isHidden(t *doc.Track, hidden [doc.MaxChannels]bool) bool {
	whole, c := t.Channel.Place()
	return whole != doc.Untyped && hidden[c]
}

func isJoined(p *engine.Program, trackID string) bool {
	t, ok := p.FindTrack(trackID)
	return ok && t.ValueType().ChannelCount() > 1
}

func (sel Selection) onChannel(trackID string, c int) map[string]bool {
	if parts, ok := sel.partly[trackID]; ok && sel.Keys[trackID] != nil {
		return parts[c]
	}
	return sel.Keys[trackID]
}

// On returns the ids of a track's keys that are selected on a channel, in the document as it is shown.
func (k KeyEdits) On(t *engine.Track, channel int) map[string]bool {
	return k.s.selection.selectedOn(t.Source().ID, t.ValueType().ChannelCount() > 1, channel, k.s.Hidden())
}

func (sel Selection) selectedOn(trackID string, joined bool, c int, hidden [doc.MaxChannels]bool) map[string]bool {
	switch {
	case !joined:
		return sel.Keys[trackID]
	case hidden[c]:
		return nil
	default:
		return sel.onChannel(trackID, c)
	}
}

// committed returns what an edit starts from: the program and the selection without the gesture in progress.
func (k KeyEdits) committed() (*engine.Program, Selection) {
	if g := k.s.gesture; g != nil {
		return g.start, g.selection
	}
	return k.s.program, k.s.selection
}

// Selected returns the selected keys of each channel in view. A key with no channels is on all of them.
func (k KeyEdits) Selected() edit.Selection {
	if k.only != nil {
		return *k.only
	}
	program, sel := k.committed()
	selected, hidden := edit.Selection{{}, {}, {}}, k.s.Hidden()
	for id := range sel.Keys {
		joined := isJoined(program, id)
		for c := range selected {
			if keys := sel.selectedOn(id, joined, c, hidden); len(keys) > 0 {
				selected[c][id] = keys
			}
		}
	}
	return selected
}

// Only returns the edits of those keys in place of the selected ones, for a field that names one channel.
func (k KeyEdits) Only(keys edit.Selection) KeyEdits {
	k.only = &keys
	return k
}

// Select selects keys channel by channel, and shows their tracks. If lead is not among them, another leads.
func (k KeyEdits) Select(selected edit.Selection, lead doc.KeyRef) {
	sel, keys := k.s.selection, doc.KeySet{}
	sel.partly, sel.FromEdit = map[string]channelKeys{}, false
	for _, onChannel := range selected {
		for id := range onChannel {
			if keys[id] != nil || len(onChannel[id]) == 0 {
				continue
			}
			parts := channelKeys{selected[0][id], selected[1][id], selected[2][id]}
			keys[id] = parts[0]
			if parts.alike() {
				continue
			}
			keys[id] = map[string]bool{}
			for _, part := range parts {
				maps.Copy(keys[id], part)
			}
			if isJoined(k.s.program, id) {
				sel.partly[id] = parts
			}
		}
	}
	k.s.setSelection(sel.withKeys(k.s.Document(), keys, lead))
}

func (p channelKeys) alike() bool { return sameIDs(p[0], p[1]) && sameIDs(p[0], p[2]) }

// sameIDs answers at once for a set that is shared, as a large selection is between its channels.
func sameIDs(a, b map[string]bool) bool {
	return reflect.ValueOf(a).Pointer() == reflect.ValueOf(b).Pointer() || maps.Equal(a, b)
}

// wholeKeys returns the keys, if each is selected on all channels.
func wholeKeys(selected edit.Selection) (keys doc.KeySet, ok bool) {
	return selected[0], maps.EqualFunc(selected[0], selected[1], sameIDs) && maps.EqualFunc(selected[0], selected[2], sameIDs)
}
