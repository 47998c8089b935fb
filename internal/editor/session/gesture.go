package session

import (
	"cueline/doc"
	"cueline/doc/edit"
	"cueline/engine"
)

// gesture is a drag. Each step is recomputed from the
// start, so nothing that it passes over on the way is harmed.
type gesture struct {
	start *engine.Program
	// selection is the one at the start; the session's own follows tracks that the preview splits.
	selection Selection
	// last is the latest edit that could be shown, and keys what it selects.
	last     Edit
	keys     doc.KeySet
	collides bool
}

// Preview shows the result of an edit of the committed document. If keys collide
// it shows them replaced, and returns the conflict; on any other error the last preview stays.
func (s *Session) Preview(e Edit) error {
	s.KeepTrial()
	if s.gesture == nil {
		s.gesture = &gesture{start: s.program, selection: s.selection}
	}
	g := s.gesture
	d, keys, err := e(s.Committed(), edit.Refuse)
	conflict := Replaceable(err)
	if conflict != nil {
		d, keys, err = e(s.Committed(), edit.Replace)
	}
	if err != nil {
		return err
	}
	g.last, g.keys, g.collides = e, keys, conflict != nil
	s.program, s.selection = s.program.Update(d), g.selection
	if len(d.Tracks) != len(s.Committed().Tracks) {
		s.selection = g.selection.following(s.Committed(), d, s.Hidden())
	}
	s.notify(Edited)
	if conflict != nil {
		return conflict
	}
	return nil
}

// BeforeGesture returns the program as it was before the gesture or the trial in progress, or nil.
func (s *Session) BeforeGesture() *engine.Program {
	switch {
	case s.gesture != nil:
		return s.gesture.start
	case s.trial != nil:
		return s.trial.start
	}
	return nil
}

// Commit ends the gesture as one undo step. If keys collide it is refused as by Apply.
func (s *Session) Commit(label string) error {
	g := s.gesture
	switch {
	case g == nil:
	case g.collides:
		return s.Apply(label, g.last)
	default:
		s.gesture, s.selection = nil, g.selection
		return s.commit(label, changedFrom(s.Committed(), s.Document()), g.keys)
	}
	return nil
}

// Cancel ends the gesture with no change, and reports whether there was one.
func (s *Session) Cancel() bool {
	if s.gesture == nil {
		return false
	}
	s.program, s.selection, s.gesture = s.gesture.start, s.gesture.selection, nil
	s.notify(Edited | Settled)
	if s.variants.stale {
		s.refreshVariant(Edited | Settled)
	}
	return true
}
