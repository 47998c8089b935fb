package cli

import (
	"fmt"
	"strings"

	"cueline/doc"
	"cueline/internal/pose"
	"cueline/internal/project"
	"cueline/internal/variant"
)

// variantFlags choose a variant, or for a command that goes through them all, rule the others out.
type variantFlags struct {
	Cast     []string `sep:"none" placeholder:"BINDING=CHARACTER" help:"Have a character of the project play a binding; repeat it for more."`
	Mirror   *bool    `negatable:"" help:"Play the scene from the other side: reflected in x = 0, with left and right swapped."`
	Language *string  `placeholder:"CODE" help:"Take the lines from one of the project's languages."`
}

// needsProject reports whether the flags name anything that only a project has.
func (f *variantFlags) needsProject() bool { return f.Cast != nil || f.Language != nil }

// sourceOf returns what the variants of the sequence at a path are made from.
func sourceOf(d *doc.Document, path string, withProject bool) (source variant.Source, err error) {
	source = variant.Source{Document: d, Path: path, Models: pose.Files(path)}
	if withProject {
		source.Project, err = project.Find(path)
	}
	return source, err
}

// openVariants reads a sequence and its project, and returns the filter that the flags make of its variants.
func (e *env) openVariants(path string, f *variantFlags) (variant.Source, variant.Filter, error) {
	return e.openSource(path, f, true)
}

func (e *env) openSource(path string, f *variantFlags, withProject bool) (source variant.Source, only variant.Filter, err error) {
	d, err := e.open(path)
	if err != nil {
		return source, only, err
	}
	if source, err = sourceOf(d, path, withProject); err != nil {
		return source, only, err
	}
	only, err = f.filter(source)
	return source, only, err
}

// chosen is the one variant of a sequence that the flags ask for.
type chosen struct {
	document *doc.Document
	models   pose.Models
	// label is what an export's manifest says of it.
	label *doc.Variant
}

// openVariant reads a sequence, as it is in the variant of the flags.
func (e *env) openVariant(path string, f *variantFlags) (chosen, error) {
	source, only, err := e.openSource(path, f, f.needsProject())
	if err != nil {
		return chosen{}, err
	}
	c, err := choose(source, only)
	if err == nil && c.document != source.Document {
		e.guard.ProtectUsed(c.document, path)
	}
	return c, err
}

// choose returns the variant that a filter fixes, with all else as authored.
func choose(source variant.Source, only variant.Filter) (chosen, error) {
	v := variant.Variant{Cast: only.Cast, Mirrored: only.Mirrored.Value, Language: only.Language.Value}
	d, err := source.Apply(v)
	if err != nil {
		return chosen{}, refusal{fmt.Errorf("%s: %w", source.Path, err)}
	}
	return chosen{d, source.Models, v.Label()}, nil
}

// filter returns what the flags fix. It refuses a name that the source lacks.
func (f *variantFlags) filter(source variant.Source) (only variant.Filter, err error) {
	for _, pair := range f.Cast {
		part, character, _ := strings.Cut(pair, "=")
		if part == "" || character == "" {
			return only, misuse{fmt.Errorf("--cast %q needs a binding and a character; write BINDING=CHARACTER", pair)}
		}
		id, err := source.FindPart(part)
		if err == nil {
			err = source.CheckCast(id, character)
		}
		if err != nil {
			return only, refusal{fmt.Errorf("%s: %w", source.Path, err)}
		}
		if only.Cast[id] != "" {
			return only, misuse{fmt.Errorf("--cast names the binding %q twice", id)}
		}
		only.Cast = variant.Variant{Cast: only.Cast}.With(id, character).Cast
	}
	if f.Mirror != nil {
		only.Mirrored = doc.Some(*f.Mirror)
	}
	if f.Language != nil {
		language, err := source.FindLanguage(*f.Language)
		if err != nil {
			return only, refusal{fmt.Errorf("%s: %w", source.Path, err)}
		}
		only.Language = doc.Some(language)
	}
	return only, nil
}
