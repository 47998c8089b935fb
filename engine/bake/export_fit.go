package bake

import (
	"context"
	"errors"
	"fmt"
	"math"

	"cueline/doc"
	"cueline/internal/export/flatten"
	"cueline/internal/model/fit"
	"cueline/internal/model/metric"
	"cueline/internal/pose"
	"cueline/internal/sys/parallel"
)

// fitter fits the tracks of one plan with the runtime's keys.
type fitter struct {
	plan     *flatten.Plan
	scene    *pose.Scene
	settings doc.ExportSettings
	format   fit.Format
}

// fittedTrack is a track's keys before the export's tick rate is known.
type fittedTrack struct {
	header *doc.Track
	// keys are on the format's ticks, and stride divides them all. With none, the header's own are exported.
	keys   []fittedKey
	stride int
	// stepped and omitted come from flattening.
	stepped, omitted bool

	unit            metric.Unit
	worst, exceeded fit.MaxError
	beforeJump      bool

	written *writtenTrack
}

type fittedKey struct {
	doc.Keyframe
	// ease is nil where the key's own spec serves.
	ease *doc.Spec
}

// fitAll fills in the jobs that have no tracks yet.
func (f *fitter) fitAll(ctx context.Context, byJob [][]*fittedTrack) ([][]*fittedTrack, error) {
	batches := f.plan.Batches(func(job int) bool { return byJob[job] == nil })
	return byJob, parallel.Try(ctx, len(batches), func(i int) error { return f.fitBatch(ctx, batches[i], byJob) })
}

// pending is a track whose signal waits for its keys.
type pending struct {
	flatten.Track
	out *fittedTrack
}

func (f *fitter) fitBatch(ctx context.Context, jobs []int, byJob [][]*fittedTrack) error {
	var waiting []pending
	var signals []*fit.Signal
	poser := f.scene.Poser()
	for _, i := range jobs {
		tracks, err := f.open(&f.plan.Jobs[i], poser)
		if err != nil {
			return &RefusedError{err}
		}
		for _, t := range tracks {
			out := &fittedTrack{header: t.Track, stride: f.format.Ticks}
			byJob[i] = append(byJob[i], out)
			if t.Signal != nil {
				waiting, signals = append(waiting, pending{t, out}), append(signals, t.Signal)
			} else if t.Steps != nil {
				f.placeSteps(out, t.Steps)
			}
		}
	}
	if signals == nil {
		return nil
	}
	results, err := fit.Signals(ctx, signals, f.format)
	for _, t := range waiting { // first, since it may be why the fit failed
		if t.Shear != nil && t.Shear.Amount > f.settings.Tolerance.MaxAngle.Or(metric.DefaultMaxAngle) {
			return f.refuseShear(t.Track)
		}
	}
	if failed, ok := errors.AsType[*fit.SignalError](err); ok {
		return refusal(waiting[failed.Signal].Track.Track, failed)
	} else if err != nil {
		return err
	}
	for i, t := range waiting {
		f.take(t, &results[i])
	}
	return nil
}

// open returns a job's tracks. One that has its authored keys gets a signal only where the runtime lacks their shape.
func (f *fitter) open(job *flatten.Job, poser *pose.Poser) ([]flatten.Track, error) {
	if !job.Tracks[0].Verbatim {
		return job.Open(poser)
	}
	spans, anchors := f.unportable(job.Tracks[0].Track)
	if spans == nil {
		return job.Tracks, nil
	}
	tracks, err := job.Open(poser)
	if err == nil {
		tracks[0].Signal.Spans, tracks[0].Signal.Anchors = spans, anchors
	}
	return tracks, err
}

// unportable returns the segments whose shape the runtime's modes cannot represent, and the frames of their keys.
func (f *fitter) unportable(t *doc.Track) (spans []fit.Span, anchors []int) {
	resolver := f.scene.Program().Resolver()
	var from *doc.Keyframe
	var spec doc.Spec
	for i, to := range t.Keys.All() {
		if from != nil {
			mayDiffer := spec.Mode == doc.ModeCustomCurve || from.Tangents != nil || to.Tangents != nil
			if mayDiffer && !resolver.Segment(t, i-1).Portable || spec.Mode != doc.ModeStep && turnsHalfway(from.Value, to.Value) {
				if len(anchors) == 0 || anchors[len(anchors)-1] != from.Frame {
					anchors = append(anchors, from.Frame)
				}
				spans, anchors = append(spans, fit.Span{First: from.Frame, Last: to.Frame}), append(anchors, to.Frame)
			}
		}
		if from == nil || to.InterpolationID != from.InterpolationID {
			spec = resolver.Spec(to.InterpolationID, t.Path)
		}
		from = to
	}
	return spans, anchors
}

// turnsHalfway reports whether a rotator axis turns by 180° or more, where a runtime would go the short way round.
func turnsHalfway(from, to doc.Value) bool {
	a, b := from.Channels(), to.Channels()
	return from.Type() == doc.TypeRotator && max(math.Abs(b[0]-a[0]), math.Abs(b[1]-a[1]), math.Abs(b[2]-a[2])) >= 180
}

func (f *fitter) refuseShear(t flatten.Track) error {
	remedy := "scale the parent evenly"
	if f.settings.Space != doc.SpaceLocal {
		remedy += ", or export in local space (--space local) for a game that has the same hierarchy"
	}
	const message = "%s has a shear of %s on frame %.8g, from a parent's uneven scale, and no track can represent that; %s"
	return &RefusedError{fmt.Errorf(message, flatten.Name(t.Track), metric.Degrees.Format(t.Shear.Amount), t.Shear.Frame, remedy)}
}
