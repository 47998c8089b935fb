// Package lipsync keys a character's mouth to its lines of dialogue, for the editor and the command line.
package lipsync

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/engine"
	"cueline/internal/model/kinds"
	"cueline/internal/pose"
	"cueline/internal/sys/parallel"
)

// ErrNoMouth is in the error for a speaker that has nothing to move.
var ErrNoMouth = errors.New("has no mouth to move")

// Job is the lip sync of some lines of one speaker.
type Job struct {
	BindingID string
	// Only, if set, selects among the speaker's lines.
	Only func(edit.Line) bool
	// Path is the sequence's, from whose folder sounds are named.
	Path   string
	Models pose.Models
}

// JobsOf returns a job for each speaker of some lines.
func JobsOf(lines []edit.Line) (jobs []Job) {
	keys, seen := edit.KeysOfLines(lines), map[string]bool{}
	for _, l := range lines {
		if !seen[l.BindingID] {
			seen[l.BindingID] = true
			jobs = append(jobs, Job{BindingID: l.BindingID, Only: func(l edit.Line) bool { return keys.Has(l.TextKey) }})
		}
	}
	return jobs
}

// Report says what a job did.
type Report struct {
	// Mouth names what was keyed, such as "visemes".
	Speaker, Mouth string
	// FromSound, FromText and Still count the lines; the last are those in which nothing is spoken.
	FromSound, FromText, Still int
	Keys                       int
}

// String is a sentence or two for people.
func (r Report) String() string {
	count := func(n int, noun string) string {
		if n != 1 {
			noun += "s"
		}
		return fmt.Sprint(n, " ", noun)
	}
	source := fmt.Sprintf("%d from sound, %d from text", r.FromSound, r.FromText)
	if r.FromText == 0 {
		source = "from sound"
	} else if r.FromSound == 0 {
		source = "from text"
	}
	text := fmt.Sprintf("Synced %s of %s (%s): %s on %s.", count(r.FromSound+r.FromText, "line"),
		r.Speaker, source, count(r.Keys, "key"), r.Mouth)
	if r.Still > 0 {
		text += fmt.Sprintf(" Found no speech in %s.", count(r.Still, "line"))
	}
	return text
}

// Lines returns a binding's lines, in order of time.
func Lines(d *doc.Document, bindingID string) (lines []edit.Line) {
	var own []int
	for i, t := range d.Tracks {
		if t.BindingID == bindingID {
			own = append(own, i)
		}
	}
	for _, i := range own {
		t := d.Tracks[i]
		if kinds.Of(t) != kinds.Subtitle {
			continue
		}
		for key := range t.Keys.Len() {
			if l, ok := edit.LineAt(d, t, key, own); ok {
				lines = append(lines, l)
			}
		}
	}
	slices.SortStableFunc(lines, func(a, b edit.Line) int { return cmp.Compare(a.Start, b.Start) })
	return lines
}

// Run returns d with the lines' keys replaced. It reports its progress to the context.
func (j Job) Run(ctx context.Context, d *doc.Document) (*doc.Document, Report, error) {
	b, found := d.FindBinding(j.BindingID)
	lines := Lines(d, j.BindingID)
	switch {
	case !found:
		return nil, Report{}, fmt.Errorf("there is no binding with the id %q", j.BindingID)
	case !d.Rate.Valid():
		return nil, Report{}, errors.New("lip sync needs a frame rate above zero")
	case len(lines) == 0:
		return nil, Report{}, fmt.Errorf("%s has no lines", kinds.BindingName(b.ID))
	}
	m, err := j.mouth(&b)
	if err != nil {
		return nil, Report{}, err
	}
	report := Report{Speaker: kinds.BindingName(b.ID), Mouth: m.kind}
	s := speaker{d: d, path: j.Path, lines: lines, offsets: pose.SoundOffsets(engine.Compile(d))[b.ID]}
	var selected []int
	for i, l := range lines {
		if l.Sound != "" {
			s.voiced = append(s.voiced, i)
		}
		if j.Only == nil || j.Only(l) {
			selected = append(selected, i)
		}
	}
	syncs, synced := make([]edit.LipSync, len(selected)), make([]edit.Line, len(selected))
	for done, i := range selected {
		progress := func(fraction float64) { parallel.Report(ctx, (float64(done)+fraction)/float64(len(selected))) }
		progress(0)
		tracks, err := s.sync(parallel.WithProgress(ctx, progress), &m, i, &report)
		if err != nil || ctx.Err() != nil {
			return nil, Report{}, cmp.Or(ctx.Err(), fmt.Errorf("cannot sync the line of %s on frame %d: %w",
				kinds.BindingName(b.ID), lines[i].Start, err))
		}
		syncs[done], synced[done] = edit.LipSync{Line: lines[i], Tracks: tracks}, lines[i]
	}
	if d, err = edit.SetLipSync(d, syncs...); err != nil {
		return nil, Report{}, fmt.Errorf("cannot key the mouth of %s: %w", kinds.BindingName(b.ID), err)
	}
	for _, keys := range edit.LipSyncKeys(d, synced...) {
		report.Keys += keys.Len()
	}
	return d, report, nil
}

// HasMouth reports whether a model, which may be nil, has a mouth to move.
func HasMouth(model *pose.Model) bool {
	if model == nil {
		return false
	}
	_, found := mouthOf(model)
	return found
}

func (j Job) mouth(b *doc.Binding) (mouth, error) {
	if b.Model == "" {
		return mouth{}, fmt.Errorf("%s %w: it has no model", kinds.BindingName(b.ID), ErrNoMouth)
	}
	model, err := j.Models(b.Model)
	if err != nil {
		return mouth{}, fmt.Errorf("the model of %s cannot be read: %w", kinds.BindingName(b.ID), err)
	}
	m, found := mouthOf(model)
	if !found && b.Rebindable && b.Cast == nil {
		return castMouth(), nil
	}
	if !found {
		const lacks = "its model has no visemes, no jawOpen or mouthOpen morph target, and no jaw joint"
		return m, fmt.Errorf("%s %w: %s", kinds.BindingName(b.ID), ErrNoMouth, lacks)
	}
	return m, nil
}
