package variant

import (
	"reflect"
	"slices"

	"cueline/doc"
	"cueline/internal/model/override"
)

// Shown is a variant of a document, with what it takes to carry an edit of it back to that document.
type Shown struct {
	Document *doc.Document
	Variant  Variant

	source      Source
	casting     *casting
	translation *translation
	mirrorer    *Mirrorer
	// overridden says of each of the source's tracks whether a key has an override.
	overridden map[*doc.Track]bool
}

// Show is Apply for one variant after another. What equals a part of the earlier result, which may be nil, is that very part,
// so caches keep their work.
func (s Source) Show(v Variant, earlier *Shown) (*Shown, error) { return s.show(v, earlier, false) }

// Draft is Show for an editor. A line that cannot be translated stays as it is, and is one of the Issues.
// Lip sync that is made for the language has the authored tracks beside it, muted, so that edits of time reach them.
func (s Source) Draft(v Variant, earlier *Shown) (*Shown, error) { return s.show(v, earlier, true) }

func (s Source) show(v Variant, earlier *Shown, draft bool) (_ *Shown, err error) {
	shown := &Shown{Variant: v, source: s, mirrorer: new(Mirrorer)}
	if earlier != nil {
		shown.mirrorer, shown.overridden, shown.translation = earlier.mirrorer, earlier.overridden, earlier.translation
	}
	d := s.Document
	if len(v.Cast) > 0 {
		shown.findOverrides()
		d = override.Cast(v.Cast).Swap(d, func(i int) bool { return shown.overridden[s.Document.Tracks[i]] })
	}
	if shown.translation, err = s.translate(d, v.Language, shown.translation, draft); err != nil {
		return nil, err
	} else if shown.translation != nil {
		d = shown.translation.after
	}
	if v.Mirrored {
		d = shown.mirrorer.Mirror(d, s.Models)
	}
	if len(v.Cast) > 0 {
		if shown.casting, err = s.cast(d, v); err != nil {
			return nil, err
		}
		d = shown.casting.after
	}
	d = s.withSourceRoles(d)
	if earlier != nil && d != s.Document {
		d = sharing(d, earlier.Document)
	}
	shown.Document = d
	return shown, nil
}

func (sh *Shown) findOverrides() {
	tracks, known := sh.source.Document.Tracks, sh.overridden
	sh.overridden = make(map[*doc.Track]bool, len(tracks))
	for _, t := range tracks {
		has, seen := known[t]
		sh.overridden[t] = has || !seen && override.OnKeys(t)
	}
}

// Lift returns the authored document whose variant is an edited copy of the one that is shown, so the edit holds for every
// variant. An edit of an overridden member changes its override. The variant follows bindings that were renamed or copied.
func (sh *Shown) Lift(edited *doc.Document) (d *doc.Document, v Variant, err error) {
	d, v = edited, sh.Variant
	if edited == sh.Document {
		return sh.source.Document, v, nil
	}
	if d.SourceRoles != nil {
		d = d.Clone()
		d.SourceRoles = nil
	}
	if sh.casting != nil {
		v.Cast = map[string]string{}
		for i := range edited.Bindings {
			if b := &edited.Bindings[i]; b.Cast != nil {
				v.Cast[b.ID] = b.Cast.CharacterID
			}
		}
		if d, err = sh.casting.lift(sh.Document, d); err != nil {
			return nil, v, err
		}
	}
	if v.Mirrored {
		d = sh.mirrorer.Mirror(d, sh.source.Models)
	}
	if sh.translation != nil {
		if d, err = sh.translation.lift(d); err != nil {
			return nil, v, err
		}
	}
	if sh.casting != nil {
		tracks := d.Tracks
		d = override.Cast(v.Cast).Swap(d, func(i int) bool {
			has, seen := sh.overridden[tracks[i]]
			return has || !seen
		})
	}
	return sharing(d, sh.source.Document), v, nil
}

// sharing returns d with the parts of old in place of those that equal them.
func sharing(d, old *doc.Document) *doc.Document {
	d = d.Clone()
	d.Specs = shared(d.Specs, old.Specs)
	d.Bindings = slices.Clone(d.Bindings)
	for i := range min(len(d.Bindings), len(old.Bindings)) {
		b, was := &d.Bindings[i], &old.Bindings[i]
		b.Clips, b.Rigs, b.Rest = shared(b.Clips, was.Clips), shared(b.Rigs, was.Rigs), shared(b.Rest, was.Rest)
	}
	d.Bindings = shared(d.Bindings, old.Bindings)
	d.Tracks = slices.Clone(d.Tracks)
	for i := range min(len(d.Tracks), len(old.Tracks)) {
		if t, was := d.Tracks[i], old.Tracks[i]; t != was && t.ID == was.ID {
			d.Tracks[i] = shared(t, was)
		}
	}
	return shared(d, old)
}

func shared[T any](now, old T) T {
	if reflect.DeepEqual(now, old) {
		return old
	}
	return now
}
