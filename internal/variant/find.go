package variant

import (
	"fmt"
	"slices"
	"strings"

	"cueline/doc"
	"cueline/internal/locale"
	"cueline/internal/project"
)

// FindPart returns the id of a binding that is named by its id, or as the window shows it.
func (s Source) FindPart(name string) (id string, err error) {
	for _, id := range [...]string{name, "Binding." + name} {
		if s.Document.BindingIndex(id) >= 0 {
			return id, nil
		}
	}
	var matches, known []string
	for i := range s.Document.Bindings {
		if b := &s.Document.Bindings[i]; canBeCast(b) && PartName(b.ID) == name {
			matches = append(matches, b.ID)
		}
	}
	switch {
	case len(matches) == 1:
		return matches[0], nil
	case len(matches) > 1:
		return "", fmt.Errorf("several bindings are called %q; choose from %.200s", name, strings.Join(matches, ", "))
	case strings.Contains(name, "."):
		known = s.Parts()
	default:
		for _, id := range s.Parts() {
			known = append(known, PartName(id))
		}
	}
	return "", fmt.Errorf("there is no binding %q%s", name, advice(name, known))
}

// CheckCast returns why a character cannot play a binding, or nil.
func (s Source) CheckCast(bindingID, characterID string) error {
	_, err := s.newPart(s.Document, bindingID, characterID)
	return err
}

// FindLanguage returns a Variant's Language for one of the project's, in any case and with - or _.
func (s Source) FindLanguage(code string) (string, error) {
	if s.Project == nil {
		return "", fmt.Errorf("there is no language %q: no %s is in or above the sequence's folder", code, project.FileName)
	}
	at := slices.Index(s.Project.Languages, code)
	if at < 0 {
		at = slices.IndexFunc(s.Project.Languages, func(known string) bool { return locale.SameCode(known, code) })
	}
	if at < 0 {
		return "", fmt.Errorf("%s has no language %q%s", s.Project.Path, code, advice(code, s.Project.Languages))
	}
	return s.Languages()[at], nil
}

// Label returns v as an export's manifest has it, which is nil for the sequence as it was authored.
func (v Variant) Label() *doc.Variant {
	if v.IsAuthored() {
		return nil
	}
	return &doc.Variant{Cast: v.Cast, Mirrored: v.Mirrored, Language: v.Language}
}
