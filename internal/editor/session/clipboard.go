package session

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/editor/clipboard"
	"cueline/internal/model/query"
	"cueline/persistence"
)

// shapeTag starts the tag of a clip that holds the keys round its leading one, as a sequence named for
// that key. A key alone does not say the shape that leaves it, and Paste Ease may be in another window.
const shapeTag = "shape:"

// Copy gives then the selected keys as text for the system's clipboard: a small sequence file. It runs by way of Compute.
func (k KeyEdits) Copy(then func(text string) error) error {
	selected, d := k.Selected(), k.s.Committed()
	shape, err := k.shapeOfLead(selected)
	if err != nil {
		return err
	}
	var text strings.Builder
	return k.s.Compute("Copy keys", func(ctx context.Context) error {
		clip, err := clipboard.CopyChannels(d, selected)
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return err
		} else if len(clip.Tracks) == 0 {
			return ErrNoKeys
		}
		if shape != "" && len(shapeTag+shape) <= persistence.MaxStringBytes {
			clip.Tags = []string{shapeTag + shape}
		}
		return persistence.Encode(ctx, &text, clip)
	}, func() error { return then(text.String()) })
}

func (k KeyEdits) shapeOfLead(selected edit.Selection) (string, error) {
	key, i, ok := k.s.Key()
	if !ok || key.Value.Type().ChannelCount() == 0 {
		return "", nil
	}
	t, near := k.s.Track(), doc.KeySet{}
	for n := max(i-1, 0); n < min(i+3, t.Keys.Len()); n++ { // automatic handles depend on a key's neighbours
		near.Add(doc.KeyRef{Track: t.ID, Key: t.Keys.At(n).ID})
	}
	var spared [doc.MaxChannels]bool
	for c := range spared {
		spared[c] = !selected[c][t.ID][key.ID]
	}
	shape, err := clipboard.CopyChannels(k.s.Document(), edit.Select(near, spared))
	if err != nil || len(shape.Tracks) == 0 {
		return "", err
	}
	shape.Name, shape.Bindings = key.ID, nil
	return ClipboardText(shape)
}

// ClipboardText returns what was copied as a small sequence file.
func ClipboardText(clip *doc.Document) (string, error) {
	var text strings.Builder
	err := persistence.Encode(context.Background(), &text, clip)
	return text.String(), err
}

// ReadClipboard is the reverse of ClipboardText.
func ReadClipboard(text string) (*doc.Document, error) {
	return readClipboard(context.Background(), text)
}

// WithClipboard is ReadClipboard by way of Compute.
func (s *Session) WithClipboard(text string, then func(clip *doc.Document) error) error {
	var clip *doc.Document
	return s.Compute("Paste", func(ctx context.Context) (err error) {
		clip, err = readClipboard(ctx, text)
		return err
	}, func() error { return then(clip) })
}

func readClipboard(ctx context.Context, text string) (*doc.Document, error) {
	clip, err := persistence.Decode(ctx, "clipboard", []byte(text))
	if err != nil {
		return nil, fmt.Errorf("the clipboard holds no keys and no clip (%w)", err)
	}
	return clip, nil
}

// Paste adds the keys that were copied, from the playhead on, to the channels in view.
func (k KeyEdits) Paste(clip *doc.Document) error {
	track, afterCut := k.s.Track(), k.s.Committed() == k.s.cut.result && k.s.SelectedTrack() == nil
	if afterCut {
		track = k.s.cut.selected
	}
	frame, onto, spared := k.s.transport.FrameOf(track), "", k.s.Hidden()
	if t := k.s.SelectedTrack(); t != nil {
		onto = t.ID
		if len(clip.Tracks) == 1 && clip.Tracks[0].ValueType() == doc.TypeFloat && k.shownAlone(t) {
			_, c := t.Channel.Place()
			spared = AllBut(c)
		}
	}
	paste := func(d *doc.Document, policy edit.OnCollision) (*doc.Document, doc.KeySet, error) {
		return clipboard.PasteChannels(d, clip, frame, onto, spared, policy)
	}
	if afterCut {
		paste = k.s.cut.pasteBack(paste)
	}
	return k.s.ApplyLong("Paste keys", Uninterrupted(paste), nil)
}

// shownAlone reports whether a track is a channel that was singled out from the others of its property.
func (k KeyEdits) shownAlone(t *doc.Track) bool {
	others := slices.DeleteFunc(slices.Clone(k.s.Document().Tracks), func(o *doc.Track) bool {
		return o == t || propertyOf(o) != propertyOf(t)
	})
	return t.Channel != "" && len(others) > 0 && !slices.ContainsFunc(others, func(o *doc.Track) bool { return k.s.selection.Shown[o.ID] })
}

// PasteEase gives the segments that leave the selected keys the shape that left the copied key.
func (k KeyEdits) PasteEase(text string) error {
	return k.s.WithClipboard(text, k.pasteEase)
}

func (k KeyEdits) pasteEase(clip *doc.Document) error {
	return k.ChangeLong("Paste ease", func(d *doc.Document, keys doc.KeySet, _ edit.OnCollision) (*doc.Document, error) {
		for _, tag := range clip.Tags {
			if text, ok := strings.CutPrefix(tag, shapeTag); ok {
				if shape, err := ReadClipboard(text); err == nil && len(shape.Tracks) > 0 {
					return edit.PasteShape(d, keys, shape, doc.KeyRef{Track: shape.Tracks[0].ID, Key: shape.Name})
				}
			}
		}
		return edit.PasteEase(d, clip, keys)
	})
}

// copies is what Duplicate has made while the playhead was on a frame.
type copies struct {
	frame int
	leads []doc.KeyRef
}

// Duplicate copies the selected keys to the playhead. If that is among them, or they are
// copies that were made with it where it is, the new ones follow them instead.
func (k KeyEdits) Duplicate() error {
	s := k.s
	first, last, ok := query.Span(s.Document(), s.selection.Keys)
	if !ok {
		return ErrNoKeys
	}
	to := s.transport.FrameOf(s.Track())
	if s.copies.frame != to {
		s.copies = copies{frame: to}
	}
	follows := to >= first && to <= last || slices.ContainsFunc(s.copies.leads, s.selection.Keys.Has)
	selected := k.Only(k.Selected())
	var lead doc.KeyRef
	return s.ApplyLong("Duplicate keys", func(ctx context.Context) Edit {
		duplicate := selected.Creating(func(d *doc.Document, keys doc.KeySet, policy edit.OnCollision) (*doc.Document, doc.KeySet, error) {
			if follows {
				return edit.RepeatKeys(ctx, d, keys, policy)
			}
			return edit.DuplicateKeys(ctx, d, keys, to-first, policy)
		})
		return func(d *doc.Document, policy edit.OnCollision) (*doc.Document, doc.KeySet, error) {
			out, made, err := duplicate(d, policy)
			if err == nil {
				lead = leadOf(out, made)
			}
			return out, made, err
		}
	}, func() { s.copies.leads = append(s.copies.leads, lead) })
}
