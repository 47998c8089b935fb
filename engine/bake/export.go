package bake

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"cueline/doc"
	"cueline/engine/pose"
	"cueline/internal/export/flatten"
	"cueline/internal/model/fit"
	"cueline/internal/model/metric"
	evaluator "cueline/internal/pose"
	"cueline/internal/sys/parallel"
)

// Result is an export, and what there is to say of it. The frames of its errors are the edit's.
type Result struct {
	Document *doc.Document
	// Multiplier is the number of the export's ticks in a frame of the sequence.
	Multiplier int
	Report     Report
	// Exceeded lists the tracks that are beyond the tolerance. Only a fixed oversampling allows any.
	Exceeded []Excess
	// FileNames gives the export's name for each file, by the sequence's.
	FileNames map[string]string
	// ClipFiles hold the retargeted and mirrored clips, and belong in the export's folder.
	ClipFiles []ClipFile
}

// ClipFile is a .glb file of one character's animations.
type ClipFile struct {
	Name string
	Data []byte
}

// Excess is the largest error of a track that is beyond the tolerance.
type Excess struct {
	Deviation
	// BeforeJump means that it is a value held for the tick before it jumps, and not a motion that is undersampled.
	BeforeJump bool
}

// ExportScene returns a scene as the runtime's contract can play it: flattened to plain tracks, at a tick rate that
// holds the tolerance, with a manifest and no editor data. It looks for sounds from the working directory.
func ExportScene(ctx context.Context, scene *pose.Scene, settings doc.ExportSettings) (*Result, error) {
	return new(Exporter).Export(ctx, scene, settings)
}

// Exporter is ExportScene for a sequence at a path. Given the scenes of programs that were updated from one another, with the
// same model files, it fits only the tracks that changed. It is not safe for concurrent use.
type Exporter struct {
	// Path is the sequence's, from whose folder files are named.
	Path string
	// Output is the name of the export's file, after which its clip files are named. Without one they take the sequence's id.
	Output string
	// Variant, if not nil, says which variant of a sequence the scene is. The manifest repeats it.
	Variant *doc.Variant
	// Shared, if not nil, is the work that it has in common with the exporters of other variants.
	Shared *Shared

	plan *flatten.Plan
	// fitted holds the tracks of each of the plan's jobs.
	fitted [][]*fittedTrack
	files  fileList
	clips  *clipEncoder
}

// Export exports a scene.
func (x *Exporter) Export(ctx context.Context, compiled *pose.Scene, settings doc.ExportSettings) (*Result, error) {
	scene := (*evaluator.Scene)(compiled)
	if err := Check(compiled); err != nil {
		return nil, err
	}
	if settings.Oversample < 0 || settings.Oversample > MaxOversample {
		return nil, ErrOversample
	}
	if err := metric.Check(settings.Tolerance); err != nil {
		return nil, err
	}
	source := scene.Program().Document()
	shared := cmp.Or(x.Shared, new(Shared))
	x.files.update(source, x.Path, shared)
	files := x.files.forFlattening(ctx, x.Path, shared)
	files.Export, files.Variant = x.Output, x.Variant
	if x.Shared != nil {
		files.ClipFileName = x.Shared.clipFileName
	}
	plan := flatten.Scene(scene, settings, files)
	f := fitter{plan: plan, scene: scene, settings: settings, format: formatOf(settings)}
	byJob, err := f.fitAll(ctx, x.reusable(plan))
	if err != nil {
		return nil, err
	}
	x.plan, x.fitted = plan, byJob

	result, stride := &Result{FileNames: x.files.names}, f.format.Ticks
	for _, t := range slices.Concat(byJob...) {
		stride = min(stride, t.stride)
		result.include(t)
	}
	result.Multiplier = settings.Oversample
	if f.format.Coarsen {
		result.Multiplier = f.format.Ticks / stride
	}
	if ticks := plan.Document.Duration * result.Multiplier; ticks > doc.MaxFrame {
		const message = "at %d ticks a frame the export would last %d ticks, and a file holds %d; shorten it, or fix a lower oversampling"
		return nil, &RefusedError{fmt.Errorf(message, result.Multiplier, ticks, doc.MaxFrame)}
	}
	tracks := f.writeAll(byJob, result.Multiplier)
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if len(tracks) == 0 {
		return nil, ErrNothingToExport
	}
	result.Document = assemble(plan.Document, tracks, scene.Program().Resolver(), result.Multiplier)
	change := result.Document.CountKeyframes() - source.CountKeyframes()
	result.Report.KeysAdded, result.Report.KeysRemoved = max(change, 0), max(-change, 0)
	if result.ClipFiles, err = x.clipFiles(plan); err != nil {
		return nil, err
	}
	return result, addManifest(result.Document, plan.Manifest(result.Multiplier, x.files.needed(plan, result)))
}

func formatOf(settings doc.ExportSettings) fit.Format {
	fixed := settings.Oversample > 0
	return fit.Format{
		Ticks: cmp.Or(settings.Oversample, fit.FinestTicks), Coarsen: !fixed, Lenient: fixed, Bezier: true, Budget: new(fit.Budget),
	}
}

// reusable returns the tracks of each job that the last export has already fitted.
func (x *Exporter) reusable(plan *flatten.Plan) [][]*fittedTrack {
	byJob := make([][]*fittedTrack, len(plan.Jobs))
	for i, was := range plan.Unchanged(x.plan) {
		if was != pose.None {
			byJob[i] = x.fitted[was]
		}
	}
	return byJob
}

// writeAll returns the tracks as the file has them, in order.
func (f *fitter) writeAll(byJob [][]*fittedTrack, multiplier int) []*writtenTrack {
	type ranked struct {
		*fittedTrack
		rank int
		// scale turns the frames of verbatim keys into ticks.
		scale int
	}
	var all []ranked
	for i, tracks := range byJob {
		for n, t := range tracks {
			if !t.omitted {
				all = append(all, ranked{t, f.plan.Jobs[i].Tracks[n].Rank, multiplier})
			}
		}
	}
	for _, t := range f.plan.Triggers(multiplier) {
		all = append(all, ranked{&fittedTrack{header: t.Track, stepped: t.Stepped}, t.Rank, 1})
	}
	slices.SortStableFunc(all, func(a, b ranked) int { return cmp.Compare(a.rank, b.rank) })
	written, resolver := make([]*writtenTrack, len(all)), f.scene.Program().Resolver()
	parallel.Each(len(all), func(i int) { written[i] = all[i].write(resolver, all[i].scale, f.format.Ticks/multiplier) })
	return written
}

// rounding is what the last digits of a computed value are off by.
const rounding = 1e-8

func (r *Result) include(t *fittedTrack) {
	if t.worst.Amount > rounding && !t.omitted {
		r.Report.Worst.Include(deviationOf(t.header, t.unit, t.worst.Frame, t.worst.Error))
	}
	if !t.exceeded.Within() {
		r.Exceeded = append(r.Exceeded, Excess{deviationOf(t.header, t.unit, t.exceeded.Frame, t.exceeded.Error), t.beforeJump})
	}
}
