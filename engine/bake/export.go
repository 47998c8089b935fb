package bake

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"cueline/doc"
	"cueline/engine"
	"cueline/engine/pose"
	"cueline/internal/export/flatten"
	"cueline/internal/model/gauge"
	"cueline/internal/sys/parallel"
)

// InvalidError is the refusal to export a sequence with errors.
type InvalidError struct{ Report *engine.Report }

// Error counts the errors, and gives the first.
func (e *InvalidError) Error() string {
	for issue := range e.Report.All() {
		if issue.Severity() == engine.SeverityError {
			return fmt.Sprintf("a sequence with errors cannot be exported; the first of %d: %s", e.Report.Errors(), issue.Message)
		}
	}
	return "a sequence with errors cannot be exported"
}

// ErrNothingToExport is the refusal of a scene that lowers to no track, which a runtime would refuse in turn.
var ErrNothingToExport = errors.New("nothing in the sequence gives the game a track to play; add a track, a clip or a rig")

// MissingError is the refusal to export a scene in which a binding's place depends on what is not there.
type MissingError struct{ pose.Missing }

// Error names what is missing.
func (e *MissingError) Error() string {
	return "the export would put a binding in the wrong place. " + e.Message
}

// Result is an export, and what there is to say of it. Its frames are those of the export, less the oversampling.
type Result struct {
	Document *doc.Document
	Report   Report
	// Strays lists the tracks that break the tolerance, since keys on whole frames cannot say their motion.
	Strays []Stray
}

// Stray is a track that breaks the tolerance, at its worst.
type Stray struct {
	Deviation
	Cause Cause
}

// Cause is the reason why a runtime cannot play a track as the editor shows it.
type Cause uint8

// The causes. Oversampling lessens all but the last.
const (
	// Swift is a motion that bends or turns too much between two frames.
	Swift Cause = iota
	// Jump is a motion that is held for the frame before it jumps.
	Jump
	// Shear is a binding that its parent's uneven scale leans over.
	Shear
)

// Export is ExportScene for a document's own settings, but with a tolerance that is
// a share of each channel's range alone. It looks for models from the working directory.
func Export(ctx context.Context, d *doc.Document, tolerance float64) (*doc.Document, Report, error) {
	settings := d.Export
	settings.Tolerance = doc.Tolerance{Share: doc.Some(tolerance)}
	result, err := ExportScene(ctx, pose.Compile(engine.Compile(d), pose.Files("")), settings)
	if err != nil {
		return nil, Report{}, err
	}
	return result.Document, result.Report, nil
}

// ExportScene returns a scene as the runtime's contract can play it: it is lowered to plain
// tracks, every key names a spec made for its track's path, other shapes are baked into
// extra keys, and editor data is left out.
func ExportScene(ctx context.Context, scene *pose.Scene, settings doc.ExportSettings) (*Result, error) {
	if err := checkExport(scene, settings); err != nil {
		return nil, err
	}
	plan, err := flatten.Lower(scene, settings)
	if err != nil {
		return nil, err
	}
	resolver, byJob := scene.Program().Resolver(), make([][]*trackExport, len(plan.Jobs))
	err = parallel.Try(ctx, len(plan.Jobs), func(i int) error {
		tracks, err := plan.Jobs[i](ctx)
		byJob[i] = make([]*trackExport, len(tracks))
		for j := 0; err == nil && j < len(tracks); j++ {
			byJob[i][j], err = exportTrack(ctx, tracks[j], resolver, settings.Tolerance)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	tracks := slices.Concat(byJob...)
	if len(tracks) == 0 {
		return nil, ErrNothingToExport
	}
	slices.SortStableFunc(tracks, func(a, b *trackExport) int { return cmp.Compare(a.rank, b.rank) })
	result := &Result{Document: assemble(plan.Document, tracks, resolver)}
	change := result.Document.CountKeyframes() - scene.Program().Document().CountKeyframes()
	result.Report.KeysAdded, result.Report.KeysRemoved = max(change, 0), max(-change, 0)
	for _, t := range tracks {
		result.include(t, float64(max(settings.Oversample, 1)), settings.Tolerance.MaxAngle.Or(gauge.DefaultMaxAngle))
	}
	return result, nil
}

func checkExport(scene *pose.Scene, settings doc.ExportSettings) error {
	if report := scene.Program().Report(); !report.Valid() {
		return &InvalidError{report}
	}
	for _, missing := range scene.Missing() {
		if missing.Needed {
			return &MissingError{missing}
		}
	}
	return gauge.Check(settings.Tolerance)
}

// rounding is what the last digits of a worked-out value are off by.
const rounding = 1e-8

func (r *Result) include(t *trackExport, oversample, maxAngle float64) {
	if t.worst.Amount > rounding {
		r.Report.LargestError = max(r.Report.LargestError, t.worst.Share)
		r.Report.Worst.Include(deviationOf(t.source, t.unit, t.worst.Frame/oversample, t.worst.Miss))
	}
	if !t.broken.Within() {
		stray := Stray{deviationOf(t.source, t.unit, t.broken.Frame/oversample, t.broken.Miss), Swift}
		if t.jumps {
			stray.Cause = Jump
		}
		r.Strays = append(r.Strays, stray)
	}
	if t.shear > maxAngle {
		r.Strays = append(r.Strays, Stray{deviationOf(t.source, gauge.Degrees, t.shearFrame/oversample, gauge.Miss{Amount: t.shear, Ratio: t.shear / maxAngle}), Shear})
	}
}

// assemble puts the tracks and their specs into the lowered document, and takes all editor data out.
func assemble(lowered *doc.Document, tracks []*trackExport, resolver *engine.Resolver) *doc.Document {
	out := &doc.Document{Sequence: lowered.Sequence, FileUnknown: forRuntime(lowered.FileUnknown)}
	out.Unknown, out.Tracks = forRuntime(out.Unknown), make([]*doc.Track, len(tracks))
	for i, b := range out.Bindings {
		out.Bindings[i] = doc.Binding{
			ID: b.ID, Kind: b.Kind, EntityID: b.EntityID, ComponentID: b.ComponentID, ClassPath: b.ClassPath, Path: b.Path,
			Rebindable: b.Rebindable, Unknown: forRuntime(b.Unknown),
		}
	}
	added := specList{existing: resolver}
	for i, t := range tracks {
		out.Tracks[i] = t.join(&added)
	}
	usesNoPath := slices.ContainsFunc(out.Tracks, func(t *doc.Track) bool { return t.Path == "" })
	for _, spec := range slices.Concat(lowered.Specs, added.specs) {
		if !spec.Own() || usesNoPath { // else its copy has taken its place
			spec.Unknown = forRuntime(spec.Unknown)
			out.Specs = append(out.Specs, spec)
		}
	}
	return out
}

// forRuntime returns the unknown members that stand outside editor data.
func forRuntime(members []doc.Member) (kept []doc.Member) {
	for _, m := range members {
		if !strings.HasPrefix(m.In, "editor") && !strings.EqualFold(m.Name, "editor") {
			kept = append(kept, m)
		}
	}
	return kept
}

// specList holds the specs that export adds to the document's.
type specList struct {
	existing *engine.Resolver
	specs    []doc.Spec
	byID     map[string]int
}

// add returns the id of a spec like this one: its own, unless a different spec has that.
func (l *specList) add(spec doc.Spec) string {
	present := false
	spec.ID = doc.UniqueID(spec.ID, func(id string) bool {
		other, taken := l.existing.Named(id)
		if i, ok := l.byID[id]; ok {
			other, taken = l.specs[i], true
		}
		present = taken && other.Path == spec.Path && other.SameEase(spec)
		return taken && !present
	})
	if !present {
		if l.byID == nil {
			l.byID = map[string]int{}
		}
		l.byID[spec.ID], l.specs = len(l.specs), append(l.specs, spec)
	}
	return spec.ID
}
