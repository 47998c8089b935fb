package review

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"cueline/doc"
	"cueline/internal/check"
	"cueline/internal/variant"
	"cueline/internal/view/words"
)

// every is the check of every variant.
type every struct {
	on    bool
	cells []*Cell
	// preferred are checked first.
	preferred []*Cell
	// listedFor names the parts and the roster of the cells.
	listedFor string
	// err says why there are no cells.
	err     error
	result  *check.Result
	version int
}

// Cell is one cast on one side. It lasts through edits, for as long as the roster has that cast.
type Cell struct {
	// Variant never changes, and has no language.
	Variant variant.Variant

	staging *check.Staging
	version int
	// score is that of its last check, in its worst language.
	score float64
}

// uncheckable is added to the score of a cell that could not be checked in full, which is worse than any finding.
const uncheckable = 1e6

func (c *Cell) keep(s *check.Staging, version int) {
	c.staging, c.version, c.score = s, version, 0
	failed := false
	for findings, err := range s.All() {
		c.score, failed = max(c.score, check.Score(findings)), failed || err != nil
	}
	c.score = math.Round(c.score*100) / 100 // so that the two sides of a cast stay in their order
	if failed {
		c.score += uncheckable
	}
}

// SetEvery says whether every variant is checked, or only the one that shows.
func (r *Review) SetEvery(on bool) {
	if on == r.every.on {
		return
	}
	r.stop()
	r.every.on = on
	r.listCells()
	r.start(0)
	r.host.Changed()
}

func (r *Review) listCells() {
	e := &r.every
	if !e.on {
		if e.version != r.version {
			e.result = nil // it would be a surprise when the check is next asked for
		}
		return
	}
	source := r.session.Source() // whose models are not waited for
	_, total := source.Variants(variant.Filter{})
	listedFor := fmt.Sprintf("%q %q %d", source.Parts(), source.Project.CharacterIDs(), total)
	if listedFor == e.listedFor {
		return
	}
	known := map[string]*Cell{}
	for _, c := range e.cells {
		known[c.Variant.Name()] = c
	}
	e.cells, e.listedFor, e.err = nil, listedFor, nil
	if total > check.MaxVariants {
		e.result, e.err = nil, check.ErrTooManyVariants
		return
	}
	variants, _ := source.Variants(variant.Filter{Language: doc.Some("")})
	for v := range variants {
		e.cells = append(e.cells, cmp.Or(known[v.Name()], &Cell{Variant: v}))
	}
}

// Cells returns every cast and side, worst first by their last check, while every variant is checked.
func (r *Review) Cells() []*Cell {
	return slices.SortedStableFunc(slices.Values(r.every.cells), func(a, b *Cell) int { return cmp.Compare(b.score, a.score) })
}

// Prefer has some cells checked before the others, such as those in view.
func (r *Review) Prefer(cells []*Cell) {
	if slices.Equal(cells, r.every.preferred) {
		return
	}
	r.every.preferred = cells
	if r.shown.version == r.version && slices.ContainsFunc(cells, func(c *Cell) bool { return c.version != r.version }) {
		r.stop()
		r.start(0)
	}
}

// pending returns the cells to check: the preferred, those of a new character, and then the worst, which an edit is likely meant to fix.
func (r *Review) pending() []*Cell {
	if !r.every.on {
		return nil
	}
	var preferred, unknown, others []*Cell
	for _, c := range r.Cells() {
		switch {
		case c.version == r.version:
		case slices.Contains(r.every.preferred, c):
			preferred = append(preferred, c)
		case c.staging == nil:
			unknown = append(unknown, c)
		default:
			others = append(others, c)
		}
	}
	return slices.Concat(preferred, unknown, others)
}

// Verdict is what is known of a cell.
type Verdict struct {
	// Findings are not waived. They are those of the language that shows, and the lines of the others.
	Findings []check.Finding
	// Err says why it could not be checked.
	Err error
	// Current is false until the document as it is now has been checked.
	Current bool
}

// Verdict returns what is known of a cell.
func (r *Review) Verdict(c *Cell) (v Verdict) {
	if r.refusal != nil {
		return Verdict{Err: r.refusal, Current: true}
	} else if c.staging == nil {
		return v
	}
	findings, _ := c.staging.In(r.shown.variant.Language)
	v = Verdict{Findings: unwaived(findings), Current: r.isCurrent(c.version)}
	for findings, err := range c.staging.All() {
		v.Err = cmp.Or(v.Err, err)
		for _, f := range unwaived(findings) {
			if !slices.ContainsFunc(v.Findings, func(known check.Finding) bool { return known.Identity == f.Identity }) {
				v.Findings = append(v.Findings, f)
			}
		}
	}
	return v
}

// Progress says how far the check of every variant has come, or how it went, and whether it is over.
func (r *Review) Progress() (text string, over bool) {
	e := &r.every
	if err := cmp.Or(r.refusal, e.err); err != nil {
		return "The scene was not checked: " + err.Error() + ".", true
	} else if e.result != nil && r.isCurrent(e.version) {
		return words.Sentence(e.result.Summary()), true
	}
	done := 0
	for _, c := range e.cells {
		if r.isCurrent(c.version) {
			done++
		}
	}
	total := words.Count(len(e.cells)*len(r.source.Languages()), "variant")
	return fmt.Sprintf("Checking %s: %d%%", total, 100*done/max(len(e.cells), 1)), false
}
