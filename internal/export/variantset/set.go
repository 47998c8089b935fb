// Package variantset exports every variant of a sequence: a plain export for each, the clip files that they share, and an index.
// Generate works them out for any destination, and Write puts them in a folder.
package variantset

import (
	"cmp"
	"fmt"
	"iter"
	"math"
	"path/filepath"
	"strings"

	"cueline/doc"
	"cueline/internal/export"
	"cueline/internal/export/flatten"
	"cueline/internal/variant"
	"cueline/internal/view/words"
)

// MaxVariants is the most variants in one set.
const MaxVariants = 20_000

// Set is the variants of a sequence that a filter leaves, in one format.
type Set struct {
	Source   variant.Source
	Only     variant.Filter
	Settings doc.ExportSettings
	// Extension picks the format, as that of an export's name does. It has its dot; empty means JSON.
	Extension string
}

// bySide returns a filter for each side. A sequence has two, even with no project.
func (s Set) bySide() []variant.Filter {
	if s.Only.Mirrored.Set {
		return []variant.Filter{s.Only}
	}
	plain, mirrored := s.Only, s.Only
	plain.Mirrored, mirrored.Mirrored = doc.Some(false), doc.Some(true)
	return []variant.Filter{plain, mirrored}
}

// Count returns the number of variants, which stops at math.MaxInt.
func (s Set) Count() int {
	sides := s.bySide()
	_, count := s.Source.Variants(sides[0])
	if count > math.MaxInt/len(sides) {
		return math.MaxInt
	}
	return count * len(sides)
}

// All yields the variants one side at a time, so that neighbours have the most in common.
func (s Set) All() iter.Seq2[int, variant.Variant] {
	return func(yield func(int, variant.Variant) bool) {
		i := 0
		for _, only := range s.bySide() {
			variants, _ := s.Source.Variants(only)
			for v := range variants {
				if !yield(i, v) {
					return
				}
				i++
			}
		}
	}
}

// TooManyError is the refusal of a set of over MaxVariants.
type TooManyError struct{ Count int }

func (e *TooManyError) Error() string {
	count := words.Grouped(e.Count)
	if e.Count == math.MaxInt {
		count = "over " + count
	}
	const message = "there are %s variants, and one export holds at most %s; fix a part's character, the side or the language"
	return fmt.Sprintf(message, count, words.Grouped(MaxVariants))
}

// Check refuses a set that is too large or has no format, without working on any variant.
func (s Set) Check() error {
	if count := s.Count(); count > MaxVariants {
		return &TooManyError{count}
	}
	_, err := export.FormatOf(s.extension())
	return err
}

func (s Set) extension() string { return cmp.Or(s.Extension, export.JSON.Extensions[0]) }

// stem starts the name of each file, so that several sequences can share a folder.
func (s Set) stem() string {
	const longest = 100 // bytes, which leaves room for a variant's name
	name := strings.TrimSuffix(filepath.Base(s.Source.Path), filepath.Ext(s.Source.Path))
	if s.Source.Path == "" || s.Source.Path == "-" || len(name) > longest || strings.ContainsAny(name, unsafeInName) || name == "" {
		name = flatten.SafeName(cmp.Or(s.Source.Document.ID, "export"))
	}
	return strings.ToValidUTF8(name[:min(len(name), longest)], "")
}

// unsafeInName has the characters that some file system refuses.
const unsafeInName = `<>:"/\|?*`

// FileName returns the name of a variant's export.
func (s Set) FileName(v variant.Variant) string { return s.stem() + "." + v.Name() + s.extension() }

// IndexName returns the name of the index. Each format has its own, so they can share a folder too.
func (s Set) IndexName() string {
	if extension := s.extension(); extension != export.JSON.Extensions[0] {
		return s.stem() + extension + indexSuffix
	}
	return s.stem() + indexSuffix
}

// Extensions lists those of all formats, the default first.
func Extensions() (extensions []string) {
	for _, format := range export.Formats {
		extensions = append(extensions, format.Extensions...)
	}
	return extensions
}
