// Package session is the open document: its history, the selection, the gesture
// in progress and the playhead. It knows no window and no file, and belongs to one goroutine.
package session

import (
	"errors"
	"reflect"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/engine"
	"cueline/internal/variant"
)

// Change says what listeners must look at again.
type Change uint8

// The kinds of change, which combine.
const (
	// Edited is a new document, also in the course of a gesture.
	Edited Change = 1 << iota
	// Settled is a step of the history, the end of a gesture, or a save.
	Settled
	// Selected is a new selection.
	Selected
	// Played is a change of the cursor or the transport's settings.
	Played
	// Opened is another file. It comes with all the others.
	Opened
)

// Session is one open document.
type Session struct {
	// SmoothKeys is the user's wish that new keys be Auto-Clamped: pass it as edit.Keying's Smooth.
	SmoothKeys bool
	// Hidden returns the channels of Vectors and Rotators that are out of view, which edits of keys spare.
	Hidden func() [doc.MaxChannels]bool
	// Worker may be nil.
	Worker Worker

	program  *engine.Program
	saved    *doc.Document // nil where the work is in no file as it is
	history  history
	gesture  *gesture
	trial    *Trial
	variants variants
	// adjusting is the run whose change is being made, or nil.
	adjusting *Adjustment

	selection Selection
	blocks    knownBlocks
	copies    copies
	cut       cutTracks
	transport Transport
	listeners []func(Change)
}

// New returns a session of a clean document with no file.
func New(d *doc.Document) *Session {
	s := &Session{SmoothKeys: true, Hidden: func() (none [doc.MaxChannels]bool) { return none }}
	s.Open(engine.Compile(d))
	return s
}

// Untitled returns what File ▸ New starts from: ten seconds, and a binding for events and cuts.
func Untitled() *doc.Document {
	d := doc.New(doc.NewSequence("Seq.Untitled", "Untitled", 30, 300))
	d.Bindings = []doc.Binding{doc.NewBinding("Binding.Global", doc.BindingGlobal, "")}
	return d
}

// Listen has changed called after each change.
func (s *Session) Listen(changed func(Change)) { s.listeners = append(s.listeners, changed) }

func (s *Session) notify(c Change) {
	if c&(Selected|Settled) != 0 {
		s.blocks = knownBlocks{}
	}
	if s.adjusting.previewing() {
		c &^= Settled // the next preview follows at once
	}
	for _, changed := range s.listeners {
		changed(c)
	}
}

// Open replaces the document with a clean one, and forgets the old one's history.
func (s *Session) Open(p *engine.Program) { s.open(p, p.Document()) }

// Recover is Open for work that its file does not hold.
func (s *Session) Recover(p *engine.Program) { s.open(p, nil) }

func (s *Session) open(p *engine.Program, saved *doc.Document) {
	s.DropTrial()
	s.program, s.saved, s.gesture = p, saved, nil
	s.variants.wanted, s.variants.shown, s.variants.err = variant.Variant{}, nil, nil
	s.selection = firstSelection(p.Document())
	s.history = newHistory(p.Document())
	s.transport = newTransport(s, s.transport.loop)
	s.notify(Opened | Edited | Settled | Selected | Played)
}

// Program returns the compiled document.
func (s *Session) Program() *engine.Program { return s.program }

// Document returns the document as it is shown, which during a gesture is a preview.
func (s *Session) Document() *doc.Document { return s.program.Document() }

// Committed returns the document as it is shown, without the gesture in progress. Authored is what a file holds.
func (s *Session) Committed() *doc.Document {
	if shown := s.variants.shown; shown != nil {
		return shown.Document
	}
	return s.Authored()
}

// Dirty reports whether there is work that the file does not hold.
func (s *Session) Dirty() bool { return s.Applied() != s.saved }

// MarkSaved records that the file holds d. A nil d says that it holds nothing.
func (s *Session) MarkSaved(d *doc.Document) {
	s.saved = d
	s.notify(Settled)
}

// Edit is a change to a document. It also returns the keys to select, or nil to keep the selection.
type Edit func(d *doc.Document, policy edit.OnCollision) (*doc.Document, doc.KeySet, error)

// Plain makes an Edit of a change that lands no key on another.
func Plain(change func(d *doc.Document) (*doc.Document, error)) Edit {
	return Placing(func(d *doc.Document, _ edit.OnCollision) (*doc.Document, error) { return change(d) })
}

// Placing makes an Edit of a change that keeps the selection.
func Placing(change func(d *doc.Document, policy edit.OnCollision) (*doc.Document, error)) Edit {
	return func(d *doc.Document, policy edit.OnCollision) (*doc.Document, doc.KeySet, error) {
		out, err := change(d, policy)
		return out, nil, err
	}
}

// ReplaceError is the refusal of an edit that the user may choose to force.
type ReplaceError struct {
	*edit.ConflictError
	// Replace applies the edit, and lets arriving keys take their frames.
	Replace func() error
}

// Apply makes an edit as one undo step. If keys would collide it changes nothing, and returns a *ReplaceError.
func (s *Session) Apply(label string, e Edit) error {
	if s.adjusting.previewing() {
		return s.adjusting.preview(e)
	}
	err := s.apply(label, e, edit.Refuse)
	if conflict := Replaceable(err); conflict != nil {
		return &ReplaceError{conflict, func() error { return s.apply(label, e, edit.Replace) }}
	}
	return err
}

// Change is Apply for a Plain edit.
func (s *Session) Change(label string, change func(d *doc.Document) (*doc.Document, error)) error {
	return s.Apply(label, Plain(change))
}

// Replaceable returns the conflict in err if replacing keys would settle it, and else nil.
func Replaceable(err error) *edit.ConflictError {
	if conflict := (*edit.ConflictError)(nil); errors.As(err, &conflict) && conflict.Locked == nil {
		return conflict
	}
	return nil
}

func (s *Session) apply(label string, e Edit, policy edit.OnCollision) error {
	s.settle()
	d, keys, err := e(s.Document(), policy)
	if err != nil {
		return err
	}
	return s.commit(label, changedFrom(s.Committed(), d), keys)
}

// changedFrom returns before itself if d says the same, so that an edit that changes nothing is no
// step and keeps redo. The comparison skips all that the two share, and ends at the first difference.
func changedFrom(before, d *doc.Document) *doc.Document {
	if reflect.DeepEqual(before, d) {
		return before
	}
	return d
}

// commit makes an edited copy of the committed document the next step.
func (s *Session) commit(label string, edited *doc.Document, keys doc.KeySet) error {
	d, err := s.lift(edited)
	if err != nil {
		s.program = s.program.Update(s.Committed()) // it may be a preview
		s.notify(Edited | Settled)
		return err
	}
	s.push(label, d, keys)
	return nil
}

// push makes an authored document the next step.
func (s *Session) push(label string, d *doc.Document, keys doc.KeySet) {
	before := s.Committed()
	s.rememberSelection()
	isNew := d != s.Authored()
	if isNew {
		s.adjusting.replaceStep(&s.history, d)
		s.history.push(label, d)
	}
	if isNew || s.variants.stale {
		s.show()
	}
	s.program = s.program.Update(s.Committed())
	s.selection = s.selection.after(before, s.Committed(), keys, s.Hidden())
	s.transport.keepInside()
	s.notify(Edited | Settled | Selected)
}
