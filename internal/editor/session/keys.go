package session

import (
	"errors"
	"maps"
	"slices"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/model/kinds"
)

// ErrNoKeys is the answer of a command that needs selected keys.
var ErrNoKeys = errors.New("select some keys first")

// KeyEdits is the edits of the selected keys, each one undo step. They change the selected channels alone.
type KeyEdits struct {
	s *Session
	// only, if set, replaces the selected keys.
	only *edit.Selection
}

// Keys returns the edits of the selected keys.
func (s *Session) Keys() KeyEdits { return KeyEdits{s: s} }

// KeyChange is an edit of some keys. Those of a joined track that are selected on some channels alone come as split tracks.
type KeyChange func(d *doc.Document, keys doc.KeySet, policy edit.OnCollision) (*doc.Document, error)

// Editing returns the edit of the keys that are selected now, to apply or to preview.
func (k KeyEdits) Editing(change KeyChange) Edit {
	selected := k.Selected()
	whole, isWhole := wholeKeys(selected)
	return Placing(func(d *doc.Document, policy edit.OnCollision) (*doc.Document, error) {
		if isWhole && len(whole) == 0 {
			return nil, ErrNoKeys
		} else if isWhole {
			return change(d, whole, policy)
		}
		out, _, err := edit.OnChannels(d, selected,
			func(d *doc.Document, keys doc.KeySet) (*doc.Document, error) { return change(d, keys, policy) })
		return out, err
	})
}

// Change applies an edit of the selected keys.
func (k KeyEdits) Change(label string, change KeyChange) error {
	return k.s.Apply(label, k.Editing(change))
}

// ChangeLong is Change by way of ApplyLong, for a change that reads only its arguments.
func (k KeyEdits) ChangeLong(label string, change KeyChange) error {
	return k.s.ApplyLong(label, Uninterrupted(k.Editing(change)), nil)
}

// Nudge moves the selected keys in time, with any clips and lines that are selected.
func (k KeyEdits) Nudge(frames int) error {
	if k.only == nil && k.s.Blocks().Any() {
		return k.s.Blocks().nudge(frames)
	}
	return k.ChangeLong("Move keys", func(d *doc.Document, keys doc.KeySet, policy edit.OnCollision) (*doc.Document, error) {
		return edit.MoveKeys(d, keys, edit.Offset{Frames: frames}, policy)
	})
}

// Delete removes the selected keys, and the tracks that have no others, since an empty track is an error.
func (k KeyEdits) Delete() error {
	return k.ChangeLong("Delete keys", func(d *doc.Document, keys doc.KeySet, _ edit.OnCollision) (*doc.Document, error) {
		return withoutKeys(d, keys)
	})
}

func withoutKeys(d *doc.Document, keys doc.KeySet) (*doc.Document, error) {
	out, err := edit.DeleteKeys(d, keys)
	if err != nil || len(keys) == 0 {
		return out, err
	}
	return withoutEmptyTracks(out, keys)
}

// ApplyEase gives the selected keys an ease.
func (k KeyEdits) ApplyEase(ease doc.Spec) error {
	return k.ChangeLong("Apply ease", func(d *doc.Document, keys doc.KeySet, _ edit.OnCollision) (*doc.Document, error) {
		return edit.ApplyEase(d, keys, ease)
	})
}

// SetTangentMode frees the selected keys' tangents.
func (k KeyEdits) SetTangentMode(mode doc.TangentMode) error {
	return k.ChangeLong("Set tangents", func(d *doc.Document, keys doc.KeySet, _ edit.OnCollision) (*doc.Document, error) {
		return edit.SetTangentMode(d, keys, mode, [doc.MaxChannels]bool{})
	})
}

// ClearTangents gives the selected keys back to their specs.
func (k KeyEdits) ClearTangents() error {
	return k.ChangeLong("Clear tangents", func(d *doc.Document, keys doc.KeySet, _ edit.OnCollision) (*doc.Document, error) {
		return edit.ClearTangents(d, keys)
	})
}

// Insert keys those tracks on a frame, keeping their curves, and selects the keys. Hidden channels get none.
func (k KeyEdits) Insert(frame int, trackIDs ...string) error {
	return k.Add(edit.Keying{Frame: frame, Spared: k.s.Hidden()}, trackIDs...)
}

// Add sets a key on those tracks, smooth if new keys are, and selects the keys. Where it is
// for one channel, any track of a property represents that channel, which may have no track yet.
func (k KeyEdits) Add(keying edit.Keying, trackIDs ...string) error {
	if len(trackIDs) == 0 {
		return ErrNoTrack
	}
	keying.Smooth = k.s.SmoothKeys
	return k.s.Apply("Add key", func(d *doc.Document, _ edit.OnCollision) (_ *doc.Document, _ doc.KeySet, err error) {
		keys := doc.KeySet{}
		for _, id := range trackIDs {
			var keyed edit.Selection
			own := keying
			if value, emptied := lastValueOf(&k.s.history, id); emptied && own.Value.Type() == doc.Untyped {
				own.Value = value
			}
			if t, found := d.FindTrack(id); !found || !isHidden(t, own.Spared) {
				d, keyed, err = edit.KeyTrack(d, id, own)
			} else if own.Spared == AllBut(slices.Index(own.Spared[:], false)) {
				d, keyed, err = edit.KeyProperty(d, t.BindingID, t.Path, keying)
			}
			if err != nil {
				return nil, nil, err
			}
			maps.Copy(keys, keyed.Keys())
		}
		if len(keys) == 0 {
			return nil, nil, errors.New("the selected track's channel is hidden")
		}
		return d, keys, nil
	})
}

// InsertAtPlayhead keys the shown tracks. Beside others, a track whose keys fire is
// left alone, since a new key there would fire again. So is one that counts other frames than the ruler.
func (k KeyEdits) InsertAtPlayhead() error {
	var ids []string
	for _, t := range k.s.Document().Tracks {
		quiet := !t.Locked && !kinds.Of(t).Has(kinds.Fires)
		if k.s.selection.Shown[t.ID] && (quiet || t == k.s.Track()) && k.s.transport.UsesEditTime(t) == k.s.transport.UsesEditTime(k.s.Track()) {
			ids = append(ids, t.ID)
		}
	}
	return k.Insert(k.s.transport.FrameOf(k.s.Track()), ids...)
}

// lastValueOf returns a value that an emptied track had. A track's type is that of its keys, so only the history knows it.
func lastValueOf(h *history, trackID string) (value doc.Value, emptied bool) {
	for i := h.at; i >= 0; i-- {
		if t, ok := h.steps[i].document.FindTrack(trackID); !ok {
			break
		} else if t.Keys.Len() > 0 {
			value = t.Keys.At(0).Value
			return value, i < h.at && value.Type() != doc.Untyped
		}
	}
	return value, false
}

// SetKey returns the edit that gives a track a value on a frame, and selects the key. A channel that has that value already
// keeps its shape.
func SetKey(trackID string, frame int, value doc.Value) Edit {
	return func(d *doc.Document, _ edit.OnCollision) (*doc.Document, doc.KeySet, error) {
		d, keyed, err := edit.KeyTrack(d, trackID, edit.Keying{Frame: frame, Value: value})
		return d, keyed.Keys(), err
	}
}

// ValueAtPlayhead returns the value of track i under the playhead.
func (s *Session) ValueAtPlayhead(i int) doc.Value {
	sampler := s.program.Track(i).Sampler()
	return sampler.Sample(s.transport.Time().On(s.Document().Tracks[i])).Value
}
