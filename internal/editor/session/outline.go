package session

import (
	"errors"
	"math"
	"slices"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/model/kinds"
)

// ErrNoTrack is the answer of a command that needs a track.
var ErrNoTrack = errors.New("select a track first")

// ErrNoBinding is the answer of a command that needs a binding.
var ErrNoBinding = errors.New("select a binding first")

// Outline is the edits of bindings and tracks, each one undo step.
type Outline struct{ s *Session }

// Outline returns the edits of bindings and tracks.
func (s *Session) Outline() Outline { return Outline{s} }

// AddBinding adds a binding and works on it.
func (o Outline) AddBinding(kind doc.BindingKind, name string) error {
	err := o.s.Change("Add binding", func(d *doc.Document) (*doc.Document, error) { return edit.AddBinding(d, kind, name) })
	if err == nil {
		o.s.SelectBinding(len(o.s.Document().Bindings) - 1)
	}
	return err
}

// AddTrack adds a track with a key at the playhead, and works on it.
func (o Outline) AddTrack(bindingID string, template edit.Template) error {
	err := o.s.Change("Add track", func(d *doc.Document) (*doc.Document, error) {
		d, err := edit.AddTrack(d, bindingID, template, o.s.Frame())
		if err != nil {
			return nil, err
		}
		return withFirstLine(d, d.Tracks[len(d.Tracks)-1], o.s.Frame())
	})
	if err == nil {
		o.s.SelectTrack(len(o.s.Document().Tracks)-1, false)
	}
	return err
}

// withFirstLine gives a new track of subtitles two seconds of words, since its blank key would show nothing.
func withFirstLine(d *doc.Document, t *doc.Track, frame int) (_ *doc.Document, err error) {
	if !kinds.Of(t).Has(kinds.BlankBefore) || t.ValueType() != doc.TypeString {
		return d, nil
	}
	if end := min(frame+int(math.Round(d.Rate.Frames(2))), d.Duration); d.Rate.Valid() && end > frame {
		if d, _, err = edit.SetKey(d, t.ID, end, doc.StringValue("")); err != nil {
			return nil, err
		}
	}
	d, _, err = edit.SetKey(d, t.ID, frame, doc.StringValue("New line"))
	return d, err
}

func templateOf(kind *kinds.Track) edit.Template {
	return edit.Template{Name: kind.Label, Type: kind.Type, Path: kind.Path, ValueType: kind.ValueType()}
}

// AddKind is AddTrack for a known kind of track.
func (o Outline) AddKind(bindingID string, kind *kinds.Track) error {
	return o.AddTrack(bindingID, templateOf(kind))
}

// KindsToAdd lists the kinds of track that the active binding can be given. Only those that fire can repeat.
func (o Outline) KindsToAdd() []*kinds.Track {
	d := o.s.Document()
	b, has := d.Bindings[o.s.selection.Binding], map[*kinds.Track]bool{}
	for _, t := range d.Tracks {
		if t.BindingID == b.ID {
			has[kinds.Of(t)] = true
		}
	}
	return slices.DeleteFunc(kinds.For(b.Kind), func(kind *kinds.Track) bool { return has[kind] && !kind.Has(kinds.Fires) })
}

// ChangeBinding changes the fields of the active binding.
func (o Outline) ChangeBinding(change func(b *doc.Binding)) error {
	i := o.s.selection.Binding
	if i == None {
		return ErrNoBinding
	}
	return o.s.Change("Change binding", func(d *doc.Document) (*doc.Document, error) {
		b := d.Bindings[i]
		change(&b)
		return edit.UpdateBinding(d, i, b)
	})
}
