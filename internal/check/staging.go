package check

import (
	"context"
	"iter"
	"slices"

	"cueline/internal/variant"
)

// Staging is the findings of one cast and side, in each language. It serves a caller that chooses the order of the work.
type Staging struct {
	variants []variant.Variant
	outcomes []outcome
}

// Staging checks the cast and side of v in one or more languages. Its only error is the context's.
func (c *Checker) Staging(ctx context.Context, v variant.Variant, languages ...string) (*Staging, error) {
	s := &Staging{}
	for _, v.Language = range languages {
		s.variants = append(s.variants, v)
	}
	s.outcomes = c.checkLanguages(ctx, s.variants)
	return s, ctx.Err()
}

// In returns the findings of a language, or else of the first. Where only the lines cannot be checked, the others come with the error.
func (s *Staging) In(language string) ([]Finding, error) {
	o := s.outcomes[max(slices.IndexFunc(s.variants, func(v variant.Variant) bool { return v.Language == language }), 0)]
	return o.findings, o.err
}

// All yields that for each language.
func (s *Staging) All() iter.Seq2[[]Finding, error] {
	return func(yield func([]Finding, error) bool) {
		for _, o := range s.outcomes {
			if !yield(o.findings, o.err) {
				return
			}
		}
	}
}

// Summarise returns what All does, from the Staging of every cast and side in every language.
func (c *Checker) Summarise(stagings []*Staging) *Result {
	s := &summary{checker: c, faults: map[Identity]*Fault{}, waivers: map[string]bool{}}
	for _, staging := range stagings {
		for i, v := range staging.variants {
			_ = s.add(v, staging.outcomes[i]) // only its each can fail
		}
	}
	return s.finish()
}
