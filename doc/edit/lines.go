package edit

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"cueline/doc"
	"cueline/internal/model/kinds"
	"cueline/internal/model/naming"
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
func (l Line) Keys() doc.KeySet {
	return doc.NewKeySet(slices.DeleteFunc([]doc.KeyRef{l.TextKey, l.ClearingKey, l.SoundKey},
		func(r doc.KeyRef) bool { return r == doc.KeyRef{} })...)
}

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
	l.TextKey.Key, l.ClearingKey.Key, l.SoundKey.Key = "", "", ""
	return putLine(d, d, l)
}

// SetLine gives a line that LineAt found the frames, text and sound of l. Its keys keep their ids, and its lip sync moves with it.
func SetLine(d *doc.Document, old, l Line) (*doc.Document, doc.KeySet, error) {
	without, err := withoutLine(d, old)
	if err != nil {
		return nil, nil, err
	}
	out, keys, err := putLine(d, without, l)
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
	return out, keys, err
}

// DeleteLine removes a line with its sound and lip sync, and a track that has no other. A line that ran up to it still ends there.
func DeleteLine(d *doc.Document, l Line) (*doc.Document, error) {
	d, err := SetLipSync(d, LipSync{Line: l})
	if err != nil {
		return nil, err
	}
	out, err := withoutLine(d, l)
	if err != nil {
		return nil, err
	}
	return DeleteEmptyTracks(out, l.Keys())
}

func withoutLine(d *doc.Document, l Line) (*doc.Document, error) {
	return changeKeys(d, l.Keys(), func(t *doc.Track, selected map[string]bool) (kept []doc.Keyframe, _ error) {
		for i, k := range t.Keys.All() {
			if !selected[k.ID] {
				kept = append(kept, *k)
			} else if (doc.KeyRef{Track: t.ID, Key: k.ID}) == l.TextKey && i > 0 && t.Keys.At(i-1).Value.Text() != "" {
				kept = append(kept, doc.NewKeyframe(k.Frame, textValue(t, ""), ""))
			}
		}
		return kept, nil
	})
}

// putLine writes a line into d. Keys that it had in before keep all but their frames and values.
func putLine(before, d *doc.Document, l Line) (*doc.Document, doc.KeySet, error) {
	if strings.TrimSpace(l.Text) == "" {
		return nil, nil, errors.New("a line needs some text")
	} else if l.TextKey.Track == "" && d.BindingIndex(l.BindingID) < 0 {
		return nil, nil, fmt.Errorf("there is no binding with the id %q", l.BindingID)
	} else if l.End <= l.Start {
		return nil, nil, errors.New("a line must last at least one frame")
	} else if err := checkFrame(l.End); err != nil {
		return nil, nil, err
	}
	keys := doc.KeySet{}
	keyOf := func(t *doc.Track, ref doc.KeyRef, frame int, text string) doc.Keyframe {
		if old, existed := before.FindTrack(t.ID); existed {
			t = old // which knows its type, even if this is its only line
		}
		k := doc.NewKeyframe(frame, textValue(t, text), "")
		if track, at, err := findKey(before, ref); err == nil && ref.Key != "" {
			k = before.Tracks[track].Keys.At(at).AtFrame(frame).WithValue(k.Value)
		}
		keys.Add(doc.KeyRef{Track: t.ID, Key: k.ID})
		return k
	}
	d, id := withTrackOf(d, l.BindingID, kinds.Subtitle, l.TextKey.Track)
	index, list, err := trackToKey(d, id, l.Start)
	if err != nil {
		return nil, nil, err
	}
	t := d.Tracks[index]
	first, _ := t.Keys.Search(l.Start)
	end, endsOnKey := t.Keys.Search(l.End)
	// A line that nothing ends gives way to a later one.
	for i := max(first-1, 0); i < end; i++ {
		if text := list[i].Value.Text(); text != "" && (i >= first || i+1 < len(list) && list[i+1].Frame > l.Start) {
			return nil, nil, fmt.Errorf("it would overlap the line “%.30s”, which starts on frame %d", text, list[i].Frame)
		}
	}
	added := []doc.Keyframe{keyOf(t, l.TextKey, l.Start, l.Text)}
	if !endsOnKey && (!l.Endless || end < len(list)) {
		added = append(added, keyOf(t, l.ClearingKey, l.End, ""))
	}
	d = withKeys(d, index, slices.Replace(list, first, end, added...))
	if l.Sound != "" {
		d, id = withTrackOf(d, l.BindingID, kinds.Sound, l.SoundKey.Track)
		if index, list, err = trackToKey(d, id, l.Start); err != nil {
			return nil, nil, err
		}
		t = d.Tracks[index]
		at, taken := t.Keys.Search(l.Start)
		if taken && list[at].Value.Text() != "" {
			return nil, nil, fmt.Errorf("the sound %s starts on frame %d already", list[at].Value.Text(), l.Start)
		} else if taken {
			list = withoutItem(list, at)
		}
		d = withKeys(d, index, slices.Insert(list, at, keyOf(t, l.SoundKey, l.Start, l.Sound)))
	}
	d, err = finished(before, d, nil)
	return d, keys, err
}

// withTrackOf returns the id of a binding's track of a kind, which it adds, empty, if there is none. A wanted id comes first.
func withTrackOf(d *doc.Document, bindingID string, kind *kinds.Track, wanted string) (*doc.Document, string) {
	if wanted != "" {
		return d, wanted
	}
	// A sound on the edit's frames could not stay with its subtitle.
	if i := slices.IndexFunc(d.Tracks, func(t *doc.Track) bool {
		return t.BindingID == bindingID && kinds.Of(t) == kind && (kind != kinds.Sound || !t.OnEdit)
	}); i >= 0 {
		return d, d.Tracks[i].ID
	}
	t := doc.NewTrack(naming.FreeTrackID(d, "Track."+naming.LastPart(bindingID)+"."+naming.IDPart(kind.Label)),
		kind.Label, kind.Type, bindingID, kind.Path)
	d = d.Clone()
	d.Tracks = plus(d.Tracks, t)
	return d, t.ID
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
	length := l.End - l.Start
	l.Start = FreeForLine(d, l.BindingID, l.End, length)
	l.End, l.Endless = l.Start+length, false
	out, keys, err := AddLine(d, l)
	if err != nil || l.Sound == "" {
		return out, keys, err
	}
	track, i, err := findKey(d, l.SoundKey)
	if err != nil {
		return nil, nil, err
	}
	for id := range keys[l.SoundKey.Track] {
		out, err = SetTrim(out, doc.KeyRef{Track: l.SoundKey.Track, Key: id}, d.Tracks[track].Keys.At(i).Trim())
	}
	return out, keys, err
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
