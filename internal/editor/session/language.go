package session

import (
	"cueline/doc/edit"
	"cueline/engine"
	"cueline/internal/variant"
)

// finalVariant is a variant with no draft's aids and gaps.
type finalVariant struct {
	// of is the draft that it stands for.
	of      *variant.Shown
	program *engine.Program
	err     error
}

// FinalProgram is Program for an export, a movie or the live link: what the command gives for the variant that shows.
// It refuses a language in which some lines cannot be played.
func (s *Session) FinalProgram() (*engine.Program, error) {
	final := &s.variants.final
	if s.Variant().Language == "" {
		*final = finalVariant{}
		return s.program, nil
	}
	if final.of != s.variants.shown {
		var shown *variant.Shown
		final.of = s.variants.shown
		if shown, final.err = s.Source().Show(s.Variant(), final.of); final.err == nil {
			final.program = s.program.Update(shown.Document)
		}
	}
	if final.err != nil {
		return nil, final.err
	}
	return final.program, nil
}

// RefreshLanguage shows the variant anew, after a PO file or a voice has changed.
func (s *Session) RefreshLanguage() { s.refreshVariant(Edited | Settled) }

// Untranslated returns a line that shows with the text and sound of the sequence's own language.
func (s *Session) Untranslated(l edit.Line) edit.Line { return s.variants.shown.Untranslated(l) }

// InOwnLanguage runs a command with the lines shown in the sequence's own language, for an edit of an Untranslated one.
func (s *Session) InOwnLanguage(run func() error) error {
	v := s.Variant()
	v.Language = ""
	return s.showing(v, run)
}
