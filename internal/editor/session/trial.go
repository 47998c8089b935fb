package session

import (
	"cmp"
	"reflect"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/engine"
	"cueline/internal/variant"
)

// Trial is the result of a tool that is still open. It is the session's document for all who look, but not yet a step of
// the history, so it can be replaced, or dropped without a trace. Any other edit keeps it first, and so builds on what shows.
type Trial struct {
	s     *Session
	label string
	ended func(kept bool)
	// Each result is made from origin, and then gets the changes that have been made under the trial since.
	origin, result *engine.Program
	keys           doc.KeySet
	under          []func(d *doc.Document) (*doc.Document, error)
	// document is the result, as authored.
	document *doc.Document

	// What the session goes back to.
	start     *engine.Program
	selection Selection
	shown     *variant.Shown
	wanted    variant.Variant
}

// BeginTrial starts a trial that has changed nothing yet. However it ends, ended is called once, with whether it made a step.
func (s *Session) BeginTrial(label string, ended func(kept bool)) *Trial {
	s.settle()
	t := &Trial{s: s, label: label, ended: ended, origin: s.program, result: s.program}
	t.begin()
	return t
}

func (t *Trial) begin() {
	s := t.s
	s.rememberSelection()
	t.document, s.trial = s.Applied(), t
	t.start, t.selection = s.program, s.selection
	t.shown, t.wanted = s.variants.shown, s.variants.wanted
}

// ChangeUnderTrial is Change for a setting that no tool depends on, such as the play range. It leaves a trial open, on top of it.
func (s *Session) ChangeUnderTrial(label string, change func(d *doc.Document) (*doc.Document, error)) error {
	t := s.trial
	if t == nil {
		return s.Change(label, change)
	}
	if s.adjusting != nil {
		s.adjusting.previews = false // a gesture cannot lie under a trial, so each value of a field's drag is applied
	}
	t.rewind()
	s.trial = nil
	err := s.Change(label, change)
	if err == nil {
		t.under = append(t.under, change)
	}
	t.begin()
	return cmp.Or(t.Show(t.result, t.keys), err)
}

// SetRange sets the play range, and leaves a tool open.
func (s *Session) SetRange(r doc.FrameRange) error {
	if r.End == s.Document().Duration {
		r.End = 0 // the tool's result may be longer than the sequence under it
	}
	return s.ChangeUnderTrial("Set range", func(d *doc.Document) (*doc.Document, error) { return edit.SetPlayRange(d, r) })
}

// Trial returns the open trial, or nil.
func (s *Session) Trial() *Trial { return s.trial }

// Origin returns the program that each result is made from.
func (t *Trial) Origin() *engine.Program { return t.origin }

// Show replaces the result with an edited copy of Origin, and selects keys unless they are nil. After an error no change shows.
func (t *Trial) Show(p *engine.Program, keys doc.KeySet) (err error) {
	s := t.s
	t.rewind()
	t.result, t.keys = p, keys
	if p != t.origin {
		err = t.install()
	}
	s.transport.keepInside()
	s.notify(Edited)
	return err
}

// install makes the result the document of a session that has been rewound.
func (t *Trial) install() (err error) {
	s, d := t.s, t.result.Document()
	for _, change := range t.under {
		if d, err = change(d); err != nil {
			return err
		}
	}
	if d, err = s.lift(d); err != nil {
		return err
	}
	t.document = d
	s.show()
	s.program = t.result.Update(s.Committed())
	s.selection = s.selection.after(t.start.Document(), s.Committed(), t.keys, s.Hidden())
	return nil
}

func (t *Trial) rewind() {
	s := t.s
	t.document = s.Applied()
	s.program, s.selection = t.start, t.selection
	s.variants.shown, s.variants.wanted = t.shown, t.wanted
}

// follow takes over a selection that the user makes in the result.
func (t *Trial) follow(sel Selection) {
	s := t.s
	sameKeys := reflect.ValueOf(sel.Keys).Pointer() == reflect.ValueOf(s.selection.Keys).Pointer()
	if sameKeys && sameIDs(sel.Shown, s.selection.Shown) && sel.Binding == s.selection.Binding && sel.Track == s.selection.Track {
		t.selection.Subject, t.selection.Spec = sel.Subject, sel.Spec // the keys that the result lacks stay selected
	} else {
		t.selection = sel.following(s.Document(), t.start.Document(), s.Hidden())
	}
}

// KeepTrial ends the open trial, if any, and makes its result one undo step.
func (s *Session) KeepTrial() {
	t := s.trial
	if t == nil {
		return
	}
	s.trial = nil
	changed := t.document != s.Applied()
	if changed {
		s.history.current().selection = t.selection
		s.history.push(t.label, t.document)
	}
	t.ended(changed)
	s.refreshVariant(Edited | Settled)
}

// DropTrial ends the open trial with no change, and reports whether there was one.
func (s *Session) DropTrial() bool {
	t := s.trial
	if t == nil {
		return false
	}
	t.rewind()
	s.trial = nil
	s.transport.keepInside()
	t.ended(false)
	s.refreshVariant(Edited | Settled | Selected)
	return true
}

// settle comes before whatever changes the document or the variant: a trial is kept, and a gesture is taken back.
func (s *Session) settle() {
	s.KeepTrial()
	s.Cancel()
}
