package check

import (
	"context"
	"fmt"
	"iter"
	"maps"
	"math"
	"runtime"
	"slices"

	"cueline/doc"
	"cueline/internal/sys/parallel"
	"cueline/internal/variant"
)

// MaxVariants is the most variants of one sequence that are checked at once.
const MaxVariants = 100_000

// ErrTooManyVariants is the refusal of more than MaxVariants.
var ErrTooManyVariants = fmt.Errorf("it has over %d variants, which is the most that are checked at once", MaxVariants)

// Result is what checking many variants has found.
type Result struct {
	Variants int
	// Faults are in the order of the edit. A finding that is waived is in none.
	Faults []*Fault
	// Waivers accept at least one finding. StaleWaivers match none, which is known only if no variant was left out.
	Waivers, StaleWaivers []doc.Waiver
	// Failures say why some variants could not be checked. With any, the sequence has not passed.
	Failures []*Failure
}

// Summary says in a few words how it went, such as "2 faults in 32 variants".
func (r *Result) Summary() string {
	failed := 0
	for _, f := range r.Failures {
		failed += f.Variants
	}
	text := count(len(r.Faults), "fault") + " in " + count(r.Variants, "variant")
	switch {
	case failed == r.Variants && len(r.Faults) == 0:
		return "not checked"
	case failed > 0:
		text += fmt.Sprintf(", of which %d could not be checked", failed)
	case len(r.Faults) == 0:
		text = "no faults in " + count(r.Variants, "variant")
	}
	if len(r.Waivers) > 0 {
		text += ", with " + count(len(r.Waivers), "waiver")
	}
	return text
}

// Failure is one reason why some variants could not be checked.
type Failure struct {
	Cause    error
	Variants int
	// where names the variants, unless they are all of them.
	where string
}

func (f *Failure) Error() string { return f.where + f.Cause.Error() }

func (f *Failure) Unwrap() error { return f.Cause }

// All checks the variants that a filter leaves, on all cores, and reports its progress to the context.
// It gives each finding that is not waived to each, which may be nil, in the order of the variants.
func (c *Checker) All(ctx context.Context, only variant.Filter, each func(f *Finding) error) (*Result, error) {
	variants, total := c.source.Variants(only)
	if total > MaxVariants {
		return nil, ErrTooManyVariants
	}
	_, unfiltered := c.source.Variants(variant.Filter{})
	s := &summary{checker: c, each: each, narrowed: total < unfiltered, faults: map[Identity]*Fault{}, waivers: map[string]bool{}}
	for batch := range batches(variants, 16*runtime.GOMAXPROCS(0)) {
		outcomes := make([][]outcome, len(batch))
		parallel.Each(len(batch), func(i int) { outcomes[i] = c.checkLanguages(ctx, batch[i]) })
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		for i := range batch {
			for n, v := range batch[i] {
				if err := s.add(v, outcomes[i][n]); err != nil {
					return nil, err
				}
			}
		}
		parallel.Report(ctx, float64(s.Variants)/float64(total))
	}
	return s.finish(), nil
}

// batches yields some stagings at a time. A staging is the variants that differ only in their language.
func batches(variants iter.Seq[variant.Variant], size int) iter.Seq[[][]variant.Variant] {
	return func(yield func([][]variant.Variant) bool) {
		var batch [][]variant.Variant
		for v := range variants {
			if last := len(batch) - 1; last >= 0 && batch[last][0].Mirrored == v.Mirrored && maps.Equal(batch[last][0].Cast, v.Cast) {
				batch[last] = append(batch[last], v)
				continue
			}
			if len(batch) == size {
				if !yield(batch) {
					return
				}
				batch = nil
			}
			batch = append(batch, []variant.Variant{v})
		}
		yield(batch)
	}
}

// checkLanguages plays a staging once, for all of its languages.
func (c *Checker) checkLanguages(ctx context.Context, staging []variant.Variant) (outcomes []outcome) {
	if err := ctx.Err(); err != nil {
		return nil
	}
	staged := c.checkStage(ctx, staging[0], 0, math.MaxInt)
	for _, v := range staging {
		if staged.err != nil {
			outcomes = append(outcomes, staged)
		} else {
			outcomes = append(outcomes, c.withLines(ctx, v, staged.findings))
		}
	}
	return outcomes
}

// summary gathers a Result. It keeps counts and no variants, so it does not grow with their number.
type summary struct {
	Result
	checker  *Checker
	each     func(*Finding) error
	narrowed bool

	checked tally
	faults  map[Identity]*Fault
	// waivers holds the ids that matched a finding, and whether they accepted any.
	waivers  map[string]bool
	failures map[string]*failed
}

type failed struct {
	*Failure
	tally
}

func (s *summary) add(v variant.Variant, o outcome) error {
	s.Variants++
	choices := s.checker.choicesOf(v)
	s.checked.add(choices)
	if o.err != nil {
		s.addFailure(choices, o.err)
	}
	for i := range o.findings {
		f := &o.findings[i]
		s.waivers[f.WaiverID] = s.waivers[f.WaiverID] || f.Waived
		if f.Waived {
			continue
		}
		if s.faults[f.Identity] == nil {
			s.faults[f.Identity] = &Fault{Worst: *f, Frames: f.Frames()}
			s.Faults = append(s.Faults, s.faults[f.Identity])
		}
		s.faults[f.Identity].add(f, choices)
		if s.each != nil {
			if err := s.each(f); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *summary) addFailure(choices []choice, err error) {
	if s.failures == nil {
		s.failures = map[string]*failed{}
	}
	f := s.failures[err.Error()]
	if f == nil {
		f = &failed{Failure: &Failure{Cause: err}}
		s.failures[err.Error()], s.Failures = f, append(s.Failures, f.Failure)
	}
	f.Variants++
	f.add(choices)
}

func (s *summary) finish() *Result {
	words := wording{project: s.checker.source.Project, checked: &s.checked, narrowed: s.narrowed}
	for _, f := range s.Faults {
		f.When = words.describe(&f.tally)
	}
	slices.SortStableFunc(s.Faults, func(a, b *Fault) int { return a.Frames[0] - b.Frames[0] })
	for _, f := range s.failures {
		if f.Variants < s.Variants {
			f.where = words.describe(&f.tally) + ": "
		}
	}
	for _, w := range s.checker.source.Document.Waivers {
		if accepts, matches := s.waivers[w.ID]; accepts {
			s.Waivers = append(s.Waivers, w)
		} else if !matches && !s.narrowed && len(s.Failures) == 0 {
			s.StaleWaivers = append(s.StaleWaivers, w)
		}
	}
	return &s.Result
}
