package edit

import (
	"cmp"
	"fmt"
	"slices"

	"cueline/doc"
	"cueline/internal/model/kinds"
)

// Line is a line of dialogue. A file holds it as plain keys: one on its speaker's Subtitle track,
// an empty one where it ends, and one on the speaker's Audio track on the frame where it starts.
type Line struct {
	BindingID  string
	Start, End int
	// Sound names a file, or none.
	Text, Sound string
	// Endless is true if no key ends it, so that End is the end of the sequence.
	Endless bool
	// The keys that it has. Where the next line starts on its End, it has no clearing key.
	TextKey, ClearingKey, SoundKey doc.KeyRef
}

// Keys returns all the keys of a line.
func (l Line) Keys() doc.KeySet { return KeysOfLines([]Line{l}) }

// LineAt returns the line that key i of a Subtitle or Audio track starts, if it starts one.
// Among lists the positions of the tracks to look in, which need be only its binding's.
func LineAt(d *doc.Document, t *doc.Track, i int, among []int) (l Line, ok bool) {
	frame := t.Keys.At(i).Frame
	partner := func(kind *kinds.Track) (*doc.Track, int) {
		for _, n := range among {
			if other := d.Tracks[n]; other.BindingID == t.BindingID && other.OnEdit == t.OnEdit && kinds.Of(other) == kind {
				if at, found := other.Keys.Search(frame); found && other.Keys.At(at).Value.Text() != "" {
					return other, at
				}
			}
		}
		return nil, 0
	}
	text, at := t, i
	sound, soundAt := partner(kinds.Sound)
	if sound == t {
		text, at = partner(kinds.Subtitle)
	}
	if text == nil || kinds.Of(text) != kinds.Subtitle || text.Keys.At(at).Value.Text() == "" {
		return l, false
	}
	k := text.Keys.At(at)
	l = Line{BindingID: t.BindingID, Start: frame, End: max(d.Duration, frame+1),
		Text: k.Value.Text(), TextKey: doc.KeyRef{Track: text.ID, Key: k.ID}}
	l.Endless = at+1 == text.Keys.Len()
	if !l.Endless {
		next := text.Keys.At(at + 1)
		l.End = next.Frame
		if next.Value.Text() == "" {
			l.ClearingKey = doc.KeyRef{Track: text.ID, Key: next.ID}
		}
	}
	if sound != nil {
		k := sound.Keys.At(soundAt)
		l.Sound, l.SoundKey = k.Value.Text(), doc.KeyRef{Track: sound.ID, Key: k.ID}
	}
	return l, true
}

// AddLine writes the keys of a new line, with any track that they need, and returns them. It refuses to overlap another of its speaker.
func AddLine(d *doc.Document, l Line) (*doc.Document, doc.KeySet, error) {
	out, written, err := putLines(d, d, []placedLine{{Line: l}})
	return out, KeysOfLines(written), err
}

// SetLine gives a line that LineAt found the frames, text and sound of l. Its keys keep their ids, and its lip sync moves with it.
func SetLine(d *doc.Document, old, l Line) (*doc.Document, doc.KeySet, error) {
	without, err := withoutLines(d, []Line{old})
	if err != nil {
		return nil, nil, err
	}
	out, written, err := putLines(d, without, withOwnKeys(d, []Line{l}))
	if err != nil {
		return nil, nil, err
	}
	if mouth := LipSyncKeys(d, old)[0]; len(mouth) > 0 && l.Start != old.Start {
		out, err = MoveKeys(out, mouth, Offset{Frames: l.Start - old.Start}, Refuse)
		if err != nil {
			return nil, nil, err
		}
	}
	out, err = DeleteEmptyTracks(out, old.Keys())
	return out, KeysOfLines(written), err
}

// DeleteLine removes a line with its sound and lip sync, and a track that has no other. A line that ran up to it still ends there.
func DeleteLine(d *doc.Document, l Line) (*doc.Document, error) {
	return DeleteBlocks(d, Blocks{Lines: []Line{l}})
}

// textValue returns text as a track's own type, since a file may hold Names.
func textValue(t *doc.Track, text string) doc.Value {
	return ConvertValue(doc.StringValue(text), cmp.Or(t.ValueType(), doc.TypeString))
}

// FreeForLine returns the first frame from one on where a binding's subtitle is clear for that many frames.
func FreeForLine(d *doc.Document, bindingID string, frame, length int) int {
	d, id := withTrackOf(d, bindingID, kinds.Subtitle, "")
	keys := d.Tracks[d.TrackIndex(id)].Keys
	for i, k := range keys.All() {
		switch {
		case k.Value.Text() == "" || k.Frame >= frame+length:
		case i+1 < keys.Len():
			frame = max(frame, keys.At(i+1).Frame)
		default:
			frame = max(frame, k.Frame+1)
		}
	}
	return frame
}

// DuplicateLine copies a line into the first gap after it that is long enough.
func DuplicateLine(d *doc.Document, l Line) (*doc.Document, doc.KeySet, error) {
	frames := RoomAfter(d, Blocks{Lines: []Line{l}})
	l.Start, l.End = l.Start+frames, l.End+frames
	out, written, err := CopyLines(d, d, []Line{l})
	return out, KeysOfLines(written), err
}

// SplitLine makes two subtitles of the same text, to be edited apart, and returns the later one's keys. The sound stays
// whole, with the first.
func SplitLine(d *doc.Document, l Line, frame int) (*doc.Document, doc.KeySet, error) {
	if frame <= l.Start || frame >= l.End {
		return nil, nil, fmt.Errorf("put the playhead within the line, between frames %d and %d, to split it", l.Start, l.End)
	}
	index, list, err := trackToKey(d, l.TextKey.Track, frame)
	if err != nil {
		return nil, nil, err
	}
	at, _ := d.Tracks[index].Keys.Search(frame)
	k := doc.NewKeyframe(frame, textValue(d.Tracks[index], l.Text), "")
	return withKeys(d, index, slices.Insert(list, at, k)), doc.NewKeySet(doc.KeyRef{Track: l.TextKey.Track, Key: k.ID}), nil
}
