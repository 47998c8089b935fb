package session

import (
	"sync"

	"cueline/doc"
	"cueline/doc/edit"
)

// ValueOffsets returns what to add to each channel of a track.
type ValueOffsets func(t *doc.Track) doc.Channels

// Moving returns the edits of one drag of the chosen keys. It splits tracks once, and not at each step, and only for a step that needs it.
func (k KeyEdits) Moving() func(frames int, rises ValueOffsets) Edit {
	k.only = new(k.Selected())
	chosen, start := *k.only, k.s.Committed()
	keys, isWhole := wholeKeys(chosen)
	inStep := true // each joined track has the same keys on all its chosen channels
	if !isWhole {
		keys = doc.KeySet{}
		for _, onChannel := range chosen {
			for id, ids := range onChannel {
				inStep, keys[id] = inStep && (keys[id] == nil || sameIDs(keys[id], ids)), ids
			}
		}
	}
	var splitKeys doc.KeySet
	split := sync.OnceValues(func() (out *doc.Document, err error) {
		_, _, err = edit.OnChannels(start, chosen, func(d *doc.Document, keys doc.KeySet) (*doc.Document, error) {
			out, splitKeys = d, keys
			return d, nil
		})
		return out, err
	})
	return func(frames int, rises ValueOffsets) Edit {
		move := func(d *doc.Document, keys doc.KeySet, policy edit.OnCollision) (*doc.Document, error) {
			by := edit.Offset{Frames: frames, Values: map[string]doc.Channels{}}
			for _, t := range d.Tracks {
				if keys[t.ID] != nil {
					by.Values[t.ID] = onChosen(rises(t), t, chosen)
				}
			}
			return edit.MoveKeys(d, keys, by, policy)
		}
		return func(d *doc.Document, policy edit.OnCollision) (out *doc.Document, _ doc.KeySet, err error) {
			switch {
			case isWhole || inStep && frames == 0:
				out, err = move(d, keys, policy)
			case frames == 0 || d != start:
				return k.Editing(move)(d, policy)
			default:
				if out, err = split(); err == nil {
					out, err = move(out, splitKeys, policy)
				}
			}
			return out, nil, err
		}
	}
}

// onChosen keeps a joined track's rise on its chosen channels alone.
func onChosen(rise doc.Channels, t *doc.Track, chosen edit.Selection) doc.Channels {
	for c := range rise {
		if t.ValueType().ChannelCount() > 1 && chosen[c][t.ID] == nil {
			rise[c] = 0
		}
	}
	return rise
}
