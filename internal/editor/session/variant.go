package session

import (
	"errors"
	"maps"
	"slices"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/engine"
	"cueline/internal/model/override"
	"cueline/internal/pose"
	"cueline/internal/project"
	"cueline/internal/variant"
)

// variants is the choice of cast, side and language. The history holds the document as it is authored. The session
// shows a variant of that, and carries each edit back, so no edit needs to know of variants.
type variants struct {
	path       string
	models     pose.Models
	project    *project.Project
	projectErr error

	// wanted may name bindings and characters that are gone, since an undo or a repair can bring them back.
	wanted variant.Variant
	// shown is nil while the document shows as authored, and err then says why if that is not what is wanted.
	shown *variant.Shown
	err   error
	// stale is set when the sources change during a gesture.
	stale bool
	// final is the variant as it last left the editor.
	final finalVariant
}

// Authored returns the document as its file holds it, without the variant or the gesture in progress.
func (s *Session) Authored() *doc.Document {
	if s.trial != nil {
		return s.trial.document
	}
	return s.Applied()
}

// Applied is Authored without the result of an open tool, for what is written unasked.
func (s *Session) Applied() *doc.Document { return s.history.current().document }

// Source returns what the variants are made from. Its Models do not wait for a model that is loading.
func (s *Session) Source() variant.Source {
	return variant.Source{Document: s.Authored(), Path: s.variants.path, Project: s.variants.project, Models: s.variants.models}
}

// Project returns the document's project, or nil. While its file has a fault, that is the last one that could be read.
func (s *Session) Project() *project.Project { return s.variants.project }

// ProjectError returns the fault in the project file, or nil.
func (s *Session) ProjectError() error { return s.variants.projectErr }

// Variant returns the variant that is shown.
func (s *Session) Variant() variant.Variant {
	if s.variants.shown == nil {
		return variant.Variant{}
	}
	return s.variants.shown.Variant
}

// VariantError returns why the document shows as authored, and not as it was asked to, or nil.
func (s *Session) VariantError() error { return s.variants.err }

// SetVariant shows a variant. It changes neither the file nor the history, and on an error nothing at all.
func (s *Session) SetVariant(v variant.Variant) error {
	s.settle()
	before := s.Committed()
	if err := s.choose(v); err != nil {
		return err
	}
	s.variants.wanted, s.variants.err = v, nil
	s.follow(before)
	s.notify(Edited | Settled | Selected)
	return nil
}

// SetModels says where the sequence is, and where models come from. Call it again when one has loaded or changed.
func (s *Session) SetModels(sequencePath string, models pose.Models) {
	s.variants.path, s.variants.models = sequencePath, models
	s.refreshVariant(0)
}

// SetProject gives the document a project, which may be nil, and the fault in its file.
func (s *Session) SetProject(p *project.Project, err error) {
	s.variants.project, s.variants.projectErr = p, err
	s.refreshVariant(Edited | Settled)
}

// refreshVariant shows the variant anew. Listeners hear of that, or else of the least change given.
func (s *Session) refreshVariant(least Change) {
	if s.variants.stale = s.BeforeGesture() != nil; s.variants.stale {
		return
	}
	before := s.Committed()
	if s.show(); s.Committed() != before {
		s.follow(before)
		least = Edited | Settled | Selected
	}
	if least != 0 {
		s.notify(least)
	}
}

// show makes the wanted variant of the current step, as far as its bindings and characters exist.
func (s *Session) show() {
	s.variants.stale = false
	if s.variants.err = s.choose(s.Source().Possible(s.variants.wanted)); s.variants.err != nil {
		s.variants.shown = nil
	}
}

func (s *Session) choose(v variant.Variant) error {
	if s.Source().LeavesAlone(v) {
		s.variants.shown = nil
		return nil
	}
	shown, err := s.Source().Draft(v, s.variants.shown)
	if err == nil {
		s.variants.shown = shown
	}
	return err
}

// follow brings the program and the selection from an earlier document to the committed one.
func (s *Session) follow(before *doc.Document) {
	s.program = s.program.Update(s.Committed())
	s.selection = s.selection.following(before, s.Committed(), s.Hidden())
	s.transport.keepInside()
}

var errOnlyInVariant = errors.New("that is decided by the character who is cast, so nothing was changed; show the scene as authored")

// lift returns the authored document for an edited copy of the committed one.
func (s *Session) lift(edited *doc.Document) (*doc.Document, error) {
	if s.variants.shown == nil {
		return edited, nil
	}
	d, v, err := s.variants.shown.Lift(edited)
	switch {
	case err != nil:
		return nil, err
	case d == s.Authored() && edited != s.Committed():
		return nil, errOnlyInVariant
	}
	cast := maps.Collect(maps.All(s.variants.wanted.Cast))
	maps.Copy(cast, v.Cast)
	s.variants.wanted.Cast = cast
	return d, nil
}

// AsAuthored runs a command with the document shown as it is authored, for work on the file's own values such as copying.
func (s *Session) AsAuthored(run func() error) error { return s.showing(variant.Variant{}, run) }

// showing runs a command with another variant shown meanwhile.
func (s *Session) showing(v variant.Variant, run func() error) error {
	if s.Variant().Equal(v) {
		return run()
	}
	s.settle()
	wanted, before := s.variants.wanted, s.Committed()
	s.variants.wanted = v
	s.show()
	s.follow(before)
	err := run()
	s.variants.wanted = wanted
	s.refreshVariant(Edited | Settled | Selected)
	if refusal := (*ReplaceError)(nil); errors.As(err, &refusal) {
		return &ReplaceError{refusal.ConflictError, func() error { return s.showing(v, refusal.Replace) }}
	}
	return err
}

// ChangeAuthored is Change for an edit of the document as it is authored, such as setting an override.
func (s *Session) ChangeAuthored(label string, change func(d *doc.Document) (*doc.Document, error)) error {
	return s.AsAuthored(func() error { return s.Change(label, change) })
}

// OverrideLastEdit has the latest step hold only while the character who now plays a binding does.
func (s *Session) OverrideLastEdit(bindingID string) error {
	s.KeepTrial()
	character := s.Project().Character(s.Variant().Cast[bindingID])
	if character == nil {
		return errors.New("cast a character first")
	} else if s.history.at == 0 {
		return errors.New("change a value first, and then make that an override")
	}
	before := s.history.steps[s.history.at-1].document
	return s.ChangeAuthored("Override for "+character.Name(), func(d *doc.Document) (*doc.Document, error) {
		return edit.AsOverrides(before, d, bindingID, character.ID)
	})
}

// RemoveOverride removes one, as an undo step.
func (s *Session) RemoveOverride(e override.Entry) error {
	return s.ChangeAuthored("Remove override", func(d *doc.Document) (*doc.Document, error) { return override.Remove(d, e) })
}

// ProjectIssues lists the faults of the project, of the variant that is wanted, and of overrides for characters that are gone.
func (s *Session) ProjectIssues() (issues []engine.Issue) {
	for _, err := range []error{s.ProjectError(), s.VariantError()} {
		if err != nil {
			issues = append(issues, engine.Issue{Type: engine.ProjectProblem, Message: variant.Brief(err)})
		}
	}
	return slices.Concat(issues, s.Source().Issues(), s.variants.shown.Issues())
}
