package variant

import (
	"iter"
	"maps"
	"math"
	"slices"
	"strings"

	"cueline/doc"
	"cueline/internal/project"
)

// Filter fixes some of a variant's choices. The zero Filter leaves them all open.
type Filter struct {
	// Cast gives the character of some bindings; an empty id keeps one as authored.
	Cast     map[string]string
	Mirrored doc.Optional[bool]
	Language doc.Optional[string]
}

// Characters lists the bindings that are characters, and not props or cameras.
func (s Source) Characters() (bindings []*doc.Binding) {
	seen := map[string]bool{"": true}
	for i := range s.Document.Bindings {
		if b := &s.Document.Bindings[i]; isBody(b) && !seen[b.ID] && s.isCharacter(b) {
			bindings, seen[b.ID] = append(bindings, b), true
		}
	}
	return bindings
}

// Parts lists the ids of the Characters that are rebindable, which the roster plays.
func (s Source) Parts() (ids []string) {
	for _, b := range s.Characters() {
		if b.Rebindable {
			ids = append(ids, b.ID)
		}
	}
	return ids
}

func isBody(b *doc.Binding) bool {
	return b.Kind == doc.BindingEntity || b.Kind == doc.BindingSpawnable
}

func canBeCast(b *doc.Binding) bool { return b.Rebindable && isBody(b) }

func (s Source) isCharacter(b *doc.Binding) bool {
	if b.Model == "" {
		return b.StandIn == doc.StandInFigure || b.StandIn == "" && strings.HasPrefix(b.EntityID, "Actor.")
	}
	model, _ := s.model(b.Model, b.Joints)
	if model == nil { // it is missing or loading, so its use has to tell
		return len(b.Clips) > 0
	}
	_, err := model.Humanoid()
	return err == nil || s.Project != nil &&
		slices.ContainsFunc(s.Project.Characters, func(c project.Character) bool { return s.Project.ModelFrom(s.Path, &c) == b.Model })
}

// Languages lists a Variant's choices of language, of which the first is the empty one.
func (s Source) Languages() []string {
	return append([]string{""}, s.Project.Translated()...)
}

// Variants returns every variant that a filter leaves, lazily, and their number, which stops at math.MaxInt.
//
// They are each of the roster in each of Parts, on both sides, in each language; a character may meet itself.
// With no roster the cast is as authored, and a sequence with no project has one variant.
func (s Source) Variants(only Filter) (iter.Seq[Variant], int) {
	sides, languages, roster := []bool{false, true}, s.Languages(), s.Project.CharacterIDs()
	if only.Mirrored.Set || s.Project == nil {
		sides = []bool{only.Mirrored.Value}
	}
	if only.Language.Set {
		languages = []string{only.Language.Value}
		if s.Project != nil && slices.Index(s.Project.Languages, only.Language.Value) == 0 {
			languages = []string{""}
		}
	}
	var open []string
	if len(roster) > 0 {
		open = slices.DeleteFunc(s.Parts(), func(id string) bool {
			_, fixed := only.Cast[id]
			return fixed
		})
	}
	count := len(sides) * len(languages)
	for range open {
		if count > math.MaxInt/len(roster) {
			count = math.MaxInt
			break
		}
		count *= len(roster)
	}
	return func(yield func(Variant) bool) {
		for cast := range casts(only.Cast, open, roster) {
			for _, mirrored := range sides {
				for _, language := range languages {
					if !yield(Variant{maps.Clone(cast), mirrored, language}) {
						return
					}
				}
			}
		}
	}, count
}

// casts yields one map again and again, with each choice of characters for the open parts.
func casts(fixed map[string]string, open, roster []string) iter.Seq[map[string]string] {
	return func(yield func(map[string]string) bool) {
		cast := map[string]string{}
		maps.Copy(cast, fixed)
		maps.DeleteFunc(cast, func(_, character string) bool { return character == "" })
		var choose func(part int) bool
		choose = func(part int) bool {
			if part == len(open) {
				return yield(cast)
			}
			for _, character := range roster {
				if cast[open[part]] = character; !choose(part + 1) {
					return false
				}
			}
			return true
		}
		choose(0)
	}
}

// Possible returns v without the bindings, characters and language that the source does not have.
func (s Source) Possible(v Variant) Variant {
	v.Cast = maps.Clone(v.Cast)
	maps.DeleteFunc(v.Cast, func(bindingID, characterID string) bool {
		i := s.Document.BindingIndex(bindingID)
		return i < 0 || !canBeCast(&s.Document.Bindings[i]) || s.Project.Character(characterID) == nil
	})
	if !slices.Contains(s.Languages(), v.Language) {
		v.Language = ""
	}
	return v
}
