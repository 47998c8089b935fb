package check

import (
	"context"
	"runtime"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"cueline/doc"
	"cueline/internal/model/euler"
	"cueline/internal/pose"
	"cueline/internal/sys/parallel"
	"cueline/internal/variant"
)

// Fix is an edit that removes a finding from its variant, and adds none to any variant.
type Fix struct {
	// Label says what it does and for whom, such as "Widen the shot for Golem".
	Label string
	// Document replaces the source's.
	Document *doc.Document
}

// remedy is one way in which a finding may be fixed. The zero remedy is none.
type remedy struct {
	label string
	// edit changes the document as the variant shows it, or with authored set as the file has it.
	edit     func(d *doc.Document, strength float64) (*doc.Document, error)
	authored bool
	// strengths are tried in turn.
	strengths []float64
	// forBinding is the part whose character the edit is an override for, if one is cast.
	forBinding string
}

var once = []float64{1}

// fixing is a finding, and its variant on its worst frame.
type fixing struct {
	*Finding
	threshold float64
	poser     *pose.Poser
	time      pose.Time
}

// inSceneAxes returns a direction of the world as it is before the scene's origin.
func (f *fixing) inSceneAxes(v mgl64.Vec3) mgl64.Vec3 {
	return euler.Axes(f.poser.Scene().Program().Document().Origin.Rotation).Transpose().Mul3x1(v)
}

// Fixes returns those of a finding, each of which it has checked. Overrides for one character come before edits of every variant.
// It reports its progress to the context.
func (c *Checker) Fixes(ctx context.Context, f *Finding) ([]Fix, error) {
	if f.Type.remedies == nil {
		return nil, nil
	}
	before, err := c.Variant(ctx, f.Variant)
	if err != nil || !has(before, f.Identity) {
		return nil, err
	}
	staging := variant.Variant{Cast: f.Variant.Cast, Mirrored: f.Variant.Mirrored}
	shown, err := c.source.Show(staging, nil)
	if err != nil {
		return nil, err
	}
	scene, err := c.source.Scene(staging)
	if err != nil {
		return nil, err
	}
	t := trial{Checker: c, finding: f, before: before, shown: shown}
	var overrides, edits []Fix
	remedies := f.Type.remedies(&fixing{f, c.thresholds[f.Type], scene.Poser(), scene.EditFrame(float64(f.Frame))})
	for i, r := range remedies {
		// An edit of every variant takes nearly all of the time.
		counted := parallel.WithProgress(ctx, func(done float64) { parallel.Report(ctx, (float64(i)+done)/float64(len(remedies))) })
		if character := f.Variant.Cast[r.forBinding]; character != "" {
			part := doc.Casting{BindingID: r.forBinding, CharacterID: character}
			if d := t.first(parallel.Quiet(ctx), r, part); d != nil {
				overrides = append(overrides, Fix{r.label + " for " + characterName(c.source.Project, character), d})
			}
		}
		if d := t.first(counted, r, doc.Casting{}); d != nil {
			if len(f.Variant.Cast) > 0 {
				r.label += " in every variant"
			}
			edits = append(edits, Fix{r.label, d})
		}
	}
	return append(overrides, edits...), ctx.Err()
}

func has(findings []Finding, id Identity) bool {
	return slices.ContainsFunc(findings, func(f Finding) bool { return f.Identity == id })
}

// trial tries remedies for one finding.
type trial struct {
	*Checker
	finding *Finding
	before  []Finding
	shown   *variant.Shown
}

// first returns the document with the weakest form of a remedy that works, or nil. With a part, that is an override for it.
// An edit that is refused, as one of a locked track is, is no fix.
func (t *trial) first(ctx context.Context, r remedy, part doc.Casting) *doc.Document {
	for _, strength := range r.strengths {
		if d, err := t.apply(r, strength, part); err == nil && t.works(ctx, d, part) {
			return d
		}
	}
	return nil
}

func (t *trial) apply(r remedy, strength float64, part doc.Casting) (*doc.Document, error) {
	if r.authored {
		return r.edit(t.source.Document, strength)
	}
	d, err := r.edit(t.shown.Document, strength)
	if err != nil {
		return nil, err
	}
	if d, _, err = t.shown.Lift(d); err != nil || part.CharacterID == "" {
		return d, err
	}
	return asOverrides(t.source.Document, d, t.finding.Variant.Cast, part)
}

func (t *trial) works(ctx context.Context, d *doc.Document, part doc.Casting) bool {
	if d == t.source.Document {
		return false
	}
	source := t.source
	source.Document = d
	fixed, err := New(source)
	if err != nil {
		return false
	}
	after, err := fixed.Variant(ctx, t.finding.Variant)
	return err == nil && !has(after, t.finding.Identity) && !addsTo(t.before, after) && t.harmsNoOther(ctx, fixed, part)
}

func addsTo(before, after []Finding) bool {
	return slices.ContainsFunc(after, func(f Finding) bool {
		return !f.Waived && !slices.ContainsFunc(before, func(old Finding) bool { return old.Identity == f.Identity && !old.Waived })
	})
}

// harmsNoOther reports whether a fix adds no finding to the variants that it touches: those with a part's character, or else all.
func (t *trial) harmsNoOther(ctx context.Context, fixed *Checker, part doc.Casting) bool {
	var touched variant.Filter
	if part.CharacterID != "" {
		touched.Cast = map[string]string{part.BindingID: part.CharacterID}
	}
	variants, total := t.source.Variants(touched)
	if total > MaxVariants {
		return false
	}
	done := 0
	for batch := range batches(variants, runtime.GOMAXPROCS(0)) {
		harmed := make([]bool, len(batch))
		parallel.Each(len(batch), func(i int) { harmed[i] = t.harms(ctx, fixed, batch[i]) })
		if ctx.Err() != nil || slices.Contains(harmed, true) {
			return false
		}
		done += len(slices.Concat(batch...))
		parallel.Report(ctx, float64(done)/float64(total))
	}
	return true
}

// harms reports whether a fix adds a finding to a staging, in any of its languages. One that is clean now is not played as it was.
func (t *trial) harms(ctx context.Context, fixed *Checker, staging []variant.Variant) bool {
	check := func(c *Checker) (outcomes []outcome) {
		if !t.finding.Type.IsOfLine() {
			return c.checkLanguages(ctx, staging)
		}
		for _, v := range staging { // the fix of a line moves nothing on the stage
			outcomes = append(outcomes, c.withLines(ctx, v, nil))
		}
		return outcomes
	}
	after := check(fixed)
	if !slices.ContainsFunc(after, func(o outcome) bool { return o.err != nil || addsTo(nil, o.findings) }) {
		return false
	}
	return !slices.EqualFunc(check(t.Checker), after, func(was, is outcome) bool {
		return was.err != nil || is.err == nil && !addsTo(was.findings, is.findings)
	})
}
