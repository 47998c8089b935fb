// Package variant gives a document as it is for one cast, side and language. A variant is a pure
// function from document to document, so the evaluator, export and check need not know of it.
//
// Overrides apply first, then the language and the mirror, so all three work on the models that were authored. Casting comes last.
package variant

import (
	"maps"
	"slices"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/pose"
	"cueline/internal/project"
)

// Variant is one choice of cast, side and language. The zero Variant is the document as it was authored.
type Variant struct {
	// Cast gives the id of the character that plays a binding. One that it lacks is as authored.
	Cast     map[string]string
	Mirrored bool
	// Language is empty for the sequence's own.
	Language string
}

// IsAuthored reports whether v changes nothing.
func (v Variant) IsAuthored() bool { return v.Equal(Variant{}) }

// Equal reports whether two variants are the same choice.
func (v Variant) Equal(o Variant) bool {
	return v.Mirrored == o.Mirrored && v.Language == o.Language && maps.Equal(v.Cast, o.Cast)
}

// With returns v with a binding played by a character, or with an empty id as authored.
func (v Variant) With(bindingID, characterID string) Variant {
	cast := map[string]string{}
	maps.Copy(cast, v.Cast)
	cast[bindingID] = characterID
	if characterID == "" {
		delete(cast, bindingID)
	}
	v.Cast = cast
	return v
}

func (v Variant) bindingIDs() []string { return slices.Sorted(maps.Keys(v.Cast)) }

// Source is a document with all that its variants are made from.
type Source struct {
	Document *doc.Document
	// Path is the sequence's.
	Path string
	// Project is nil where there is none.
	Project *project.Project
	// Models finds a model by the name that the sequence has for it.
	Models pose.Models
	// Compiled, if set, is a program of a like document. Scene keeps its work on the tracks that a variant shares with it.
	Compiled *engine.Program
}

// Apply returns the document as it is in a variant. It shares with the source's all that does not differ.
func (s Source) Apply(v Variant) (*doc.Document, error) {
	shown, err := s.Show(v, nil)
	if err != nil {
		return nil, err
	}
	return shown.Document, nil
}

// Scene returns a variant, ready to pose.
func (s Source) Scene(v Variant) (*pose.Scene, error) {
	d, err := s.Apply(v)
	if err != nil {
		return nil, err
	}
	if s.Compiled != nil {
		return pose.Compile(s.Compiled.Update(d), s.Models), nil
	}
	return pose.Compile(engine.Compile(d), s.Models), nil
}

// model returns the model with a name and its corrected roles. It is nil for none, and while it is loading.
func (s Source) model(name string, joints []doc.JointRole) (*pose.Model, error) {
	if name == "" || s.Models == nil {
		return nil, nil
	}
	model, err := s.Models(name)
	if model == nil {
		return nil, err
	}
	return model.WithRoles(joints), nil
}
