package review

import (
	"context"
	"slices"

	"cueline/internal/check"
	"cueline/internal/sys/parallel"
	"cueline/internal/variant"
)

// Batch is the first fix of each fault that has one, made in turn.
type Batch struct {
	// Labels name the fixes, and Left counts the faults that remain after them.
	Labels []string
	Left   int

	of    *Remedies
	fixed *check.Checker
}

// Batch returns one for every variant of the document that these remedies are for. It is empty until Find.
func (m *Remedies) Batch() *Batch { return &Batch{of: m, fixed: m.checker} }

// Find works out the fixes, and reports its progress to the context. It may run on any goroutine.
// A fault is fixed in its worst variant, so one that several characters have takes a round for each.
func (b *Batch) Find(ctx context.Context) error {
	type attempt struct {
		check.Identity
		variant string
	}
	tried := map[attempt]bool{}
	quiet := parallel.Quiet(ctx)
	for made := -1; made < len(b.Labels); {
		result, err := b.fixed.All(quiet, variant.Filter{}, nil)
		if err != nil {
			return err
		}
		made, b.Left = len(b.Labels), len(result.Faults)
		for i, fault := range result.Faults {
			parallel.Report(ctx, float64(len(tried))/float64(len(tried)+len(result.Faults)-i))
			if a := (attempt{fault.Worst.Identity, fault.Worst.Variant.Name()}); !tried[a] {
				tried[a] = true
				if err := b.fix(quiet, &fault.Worst); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// fix makes the first fix of a finding. There is none if an earlier fix has removed it.
func (b *Batch) fix(ctx context.Context, f *check.Finding) error {
	findings, _ := b.fixed.Variant(ctx, f.Variant) // one that cannot be checked keeps no other from being fixed
	i := slices.IndexFunc(findings, func(now check.Finding) bool { return now.Identity == f.Identity && !now.Waived })
	if i < 0 {
		return ctx.Err()
	}
	fixes, err := b.fixed.Fixes(ctx, &findings[i])
	if err != nil || len(fixes) == 0 {
		return err
	}
	source := b.fixed.Source()
	source.Document, b.Labels = fixes[0].Document, append(b.Labels, fixes[0].Label+" ("+f.Place()+")")
	b.fixed, err = check.New(source)
	return err
}

// Apply makes the fixes, as one undo step.
func (b *Batch) Apply() error { return b.of.replace("Fix all faults", b.fixed.Source().Document) }
