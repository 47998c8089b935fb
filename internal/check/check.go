// Package check plays the edit of a sequence's variants, and finds what an audience would see go wrong.
//
// Each type of finding is one file, and one line in Types. A Checker checks one Variant, a Frame of one, or All of them,
// and there it reports one Fault for a finding that many variants have. Fixes and waivers are pure edits of the document.
package check

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"sync"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/character"
	"cueline/internal/pose"
	"cueline/internal/sys/spelling"
	"cueline/internal/variant"
)

// MaxFrames is the longest edit that is checked.
const MaxFrames = 1_000_000

// Checker checks the variants of one document, and computes once what they share. It is safe for concurrent use.
type Checker struct {
	source     variant.Source
	thresholds map[*Type]float64
	// overridden reads every key, so it waits for the goroutine that checks.
	overridden func() overridden

	colliders memo[colliderKey, *character.Collider]
	slides    memo[string, []pose.Contact]
	lines     memo[string, outcome]
}

// outcome is the findings of a variant, or why they are not known.
type outcome struct {
	findings []Finding
	err      error
}

// New returns a Checker of a source, whose Models must wait for a model to load. It refuses thresholds and waivers that mean nothing.
func New(source variant.Source) (*Checker, error) {
	c := &Checker{source: source, thresholds: map[*Type]float64{}}
	c.overridden = sync.OnceValue(func() overridden { return findOverridden(source.Document) })
	for _, t := range Types {
		c.thresholds[t] = t.Threshold
	}
	if err := errors.Join(c.readThresholds(), checkWaivers(source.Document)); err != nil {
		return nil, err
	}
	return c, nil
}

func (c *Checker) readThresholds() error {
	p := c.source.Project
	if p == nil {
		return nil
	}
	for _, name := range slices.Sorted(maps.Keys(p.Thresholds)) {
		t, err := typeNamed(name)
		if err != nil {
			return fmt.Errorf("%s: a threshold %w", p.Path, err)
		}
		if c.thresholds[t] = p.Thresholds[name]; !(c.thresholds[t] >= 0) {
			return fmt.Errorf("%s: the threshold of %s is %g, but must be 0 or more", p.Path, name, c.thresholds[t])
		}
	}
	return nil
}

// typeNamed returns the type with a name. Its error reads on from what gives that name.
func typeNamed(name string) (*Type, error) {
	var names []string
	for _, t := range Types {
		if t.Name == name {
			return t, nil
		}
		names = append(names, t.Name)
	}
	if nearest := spelling.Nearest(name, names); nearest != "" {
		return nil, fmt.Errorf("is for %.60q, which is no type of finding; did you mean %q?", name, nearest)
	}
	return nil, fmt.Errorf("is for %.60q, which is no type of finding; choose from %s", name, strings.Join(names, ", "))
}

// Source returns what the Checker checks.
func (c *Checker) Source() variant.Source { return c.source }

// Variant returns the findings of one variant in the order of the edit, with those that are waived.
// An invalid sequence, or a missing model or sound, is an error.
func (c *Checker) Variant(ctx context.Context, v variant.Variant) ([]Finding, error) {
	return c.between(ctx, v, 0, math.MaxInt)
}

// Frame returns the findings of a variant that show on one frame of the edit. It plays only the frames around that one,
// so their ranges and amounts may be less than those that Variant gives.
func (c *Checker) Frame(ctx context.Context, v variant.Variant, frame int) ([]Finding, error) {
	margin := int(min(max(c.thresholds[Occluded], c.thresholds[CameraInsideGeometry]), MaxFrames)) + 1
	findings, err := c.between(ctx, v, frame-margin, frame+margin)
	return slices.DeleteFunc(findings, func(f Finding) bool { return !f.Shows(frame) }), err
}

func (c *Checker) between(ctx context.Context, v variant.Variant, first, last int) ([]Finding, error) {
	staged := c.checkStage(ctx, v, first, last)
	if staged.err != nil {
		return nil, staged.err
	}
	all := c.withLines(ctx, v, staged.findings)
	if all.err != nil {
		return nil, all.err
	}
	return all.findings, nil
}

// checkStage finds all that does not depend on the language.
func (c *Checker) checkStage(ctx context.Context, v variant.Variant, first, last int) outcome {
	v.Language = ""
	scene, err := c.scene(v)
	if err != nil {
		return outcome{err: err}
	}
	findings, err := newPlay(c, scene, v).run(ctx, Types, first, last)
	return outcome{findings, err}
}

// withLines completes the findings of a variant's stage with those of its lines, and applies the waivers.
func (c *Checker) withLines(ctx context.Context, v variant.Variant, staged []Finding) outcome {
	lines := c.checkLines(ctx, v)
	findings := slices.Concat(staged, lines.findings)
	for i := range findings {
		findings[i].Variant = v
		applyWaivers(c.source.Document.Waivers, &findings[i], c.Language(v))
	}
	slices.SortStableFunc(findings, func(a, b Finding) int { return a.Frames()[0] - b.Frames()[0] })
	return outcome{findings, lines.err}
}

// Language returns the code of a variant's language. It is empty only if the project names none.
func (c *Checker) Language(v variant.Variant) string {
	if p := c.source.Project; v.Language == "" && p != nil && len(p.Languages) > 0 {
		return p.Languages[0]
	}
	return v.Language
}

// scene returns a variant, unless something is wrong or missing that would let a fault pass.
func (c *Checker) scene(v variant.Variant) (*pose.Scene, error) {
	scene, err := c.source.Scene(v)
	if err != nil {
		return nil, err
	}
	if blockers := scene.Blockers(); len(blockers) > 0 {
		return nil, issueError(blockers[0])
	}
	for _, missing := range scene.Missing() {
		if !missing.Harmless {
			return nil, issueError(missing.Issue)
		}
	}
	d := scene.Program().Document()
	for i := range d.Bindings {
		if err := c.checkLoaded(&d.Bindings[i]); err != nil {
			return nil, err
		}
	}
	if length := pose.EditLength(d); length > MaxFrames {
		return nil, fmt.Errorf("the edit lasts %d frames, and the check plays at most %d", length, MaxFrames)
	}
	return scene, nil
}

// InvalidError is an error in the sequence itself, and not a file that cannot be read.
type InvalidError struct{ engine.Issue }

func (e InvalidError) Error() string { return e.Message }

func issueError(issue engine.Issue) error {
	if issue.Type == engine.MissingModelFile {
		return errors.New(issue.Message)
	}
	return InvalidError{issue}
}

func (c *Checker) checkLoaded(b *doc.Binding) error {
	names := []string{b.Model}
	for i := range b.Clips {
		names = append(names, b.Clips[i].Source)
	}
	for _, name := range names {
		if name == "" {
			continue
		}
		if model, _ := c.source.Models(name); model == nil {
			return fmt.Errorf("the model %q has not loaded", name)
		}
	}
	return nil
}
