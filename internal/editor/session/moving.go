package session

import (
	"sync"

	"cueline/doc"
	"cueline/doc/edit"
)

// ValueOffsets returns what to add to each channel of a track.
type ValueOffsets func(t *doc.Track) doc.Channels

// Moving returns the edits of one drag of the selected keys, and of any clips and lines that are selected with them.
func (k KeyEdits) Moving() func(frames int, offsets ValueOffsets) Edit {
	move := k.movingKeys()
	if k.only != nil || !k.s.Blocks().Any() {
		return move
	}
	blocks := k.s.Blocks().Selected()
	return func(frames int, offsets ValueOffsets) Edit {
		return Placing(func(d *doc.Document, policy edit.OnCollision) (*doc.Document, error) {
			d, _, err := move(0, offsets)(d, policy)
			if err != nil {
				return nil, err
			}
			return edit.MoveBlocks(d, blocks, frames, policy)
		})
	}
}

// movingKeys splits tracks once, and not at each step, and only for a step that needs it.
func (k KeyEdits) movingKeys() func(frames int, offsets ValueOffsets) Edit {
	k.only = new(k.Selected())
	selected, start := *k.only, k.s.Committed()
	keys, isWhole := wholeKeys(selected)
	inStep := true // each joined track has the same keys on all its selected channels
	if !isWhole {
		keys = doc.KeySet{}
		for _, onChannel := range selected {
			for id, ids := range onChannel {
				inStep, keys[id] = inStep && (keys[id] == nil || sameIDs(keys[id], ids)), ids
			}
		}
	}
	var splitKeys doc.KeySet
	split := sync.OnceValues(func() (out *doc.Document, err error) {
		_, _, err = edit.OnChannels(start, selected, func(d *doc.Document, keys doc.KeySet) (*doc.Document, error) {
			out, splitKeys = d, keys
			return d, nil
		})
		return out, err
	})
	return func(frames int, offsets ValueOffsets) Edit {
		move := func(d *doc.Document, keys doc.KeySet, policy edit.OnCollision) (*doc.Document, error) {
			by := edit.Offset{Frames: frames, Values: map[string]doc.Channels{}}
			for _, t := range d.Tracks {
				if keys[t.ID] != nil {
					by.Values[t.ID] = onSelected(offsets(t), t, selected)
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

// onSelected keeps a joined track's offset on its selected channels alone.
func onSelected(offset doc.Channels, t *doc.Track, selected edit.Selection) doc.Channels {
	for c := range offset {
		if t.ValueType().ChannelCount() > 1 && selected[c][t.ID] == nil {
			offset[c] = 0
		}
	}
	return offset
}
