package edit

import (
	"context"
	"fmt"
	"slices"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/model/metric"
	"cueline/internal/sys/parallel"
)

// Timing is a change of a sequence's time: a new Rate, or with the zero rate, frames From..To made to last Length.
type Timing struct {
	From, To, Length int
	Rate             doc.FrameRate
	// KeepMotion adds and refits keys so that the old motion plays under the new timing, and inserted
	// time holds the pose. Keys of a curve may then share a frame; stepped values, events and sounds still collide.
	KeepMotion bool
	Tolerance  doc.Tolerance
}

// ChangeTiming stretches a range and ripples all that follows, or moves everything to the nearest frame of a new rate.
// With From equal to To, it inserts time after that frame. Frames round half up. It also returns, worst
// first, the clips, rigs and tracks that no longer play what they did, within the tolerance.
func ChangeTiming(d *doc.Document, timing Timing, policy OnCollision) (*doc.Document, []Deviation, error) {
	return ChangeTimingContext(context.Background(), d, timing, policy)
}

// ChangeTimingContext is ChangeTiming that stops when the context is cancelled.
func ChangeTimingContext(ctx context.Context, d *doc.Document, timing Timing, policy OnCollision) (*doc.Document, []Deviation, error) {
	m, err := rangeMap(d, timing.From, timing.To, timing.Length)
	if timing.Rate != (doc.FrameRate{}) {
		m, err = rateMap(d, timing.Rate)
	}
	if err != nil {
		return nil, nil, err
	}
	if err := metric.Check(timing.Tolerance); err != nil {
		return nil, nil, err
	}
	r := retiming{old: d, timeMap: m, rate: timing.Rate, policy: policy, keepMotion: timing.KeepMotion, tolerance: timing.Tolerance}
	out, err := r.run(ctx)
	if err != nil {
		return nil, nil, err
	}
	measured, err := r.measure(parallel.Quiet(ctx), out)
	if err != nil {
		return nil, nil, err
	}
	return out, append(r.deviations, measured...), nil
}

// DeleteTime cuts out all that lies from frame from up to frame to, which takes its place. What is
// left plays as it did; where a value jumps at the seam, the frame before it steps. A track that loses all its keys goes too.
// It also returns the clips and rigs whose later motion depended on that time.
func DeleteTime(d *doc.Document, from, to int) (*doc.Document, []Deviation, error) {
	return DeleteTimeContext(context.Background(), d, from, to)
}

// DeleteTimeContext is DeleteTime that stops when the context is cancelled.
func DeleteTimeContext(ctx context.Context, d *doc.Document, from, to int) (*doc.Document, []Deviation, error) {
	if from < 0 || to <= from || to > d.Duration {
		return nil, nil, fmt.Errorf("cannot delete frames %d to %d: the range must run forwards, within 0 to %d", from, to, d.Duration)
	}
	r := retiming{old: d, timeMap: timeMap{from: from, to: to, deletes: true}, policy: Replace, keepMotion: true}
	out, err := r.run(ctx)
	if err != nil {
		return nil, nil, err
	}
	var emptied []int
	for i, t := range d.Tracks {
		if t.Keys.Len() > 0 && out.Tracks[i].Keys.Len() == 0 {
			emptied = append(emptied, i)
		}
	}
	out, err = DeleteTracks(out, emptied)
	return out, r.deviations, err
}

// retiming is one time edit of a whole document.
type retiming struct {
	timeMap
	old        *doc.Document
	rate       doc.FrameRate
	policy     OnCollision
	keepMotion bool
	tolerance  doc.Tolerance

	edit       timeline // of the tracks that are on the edit
	deviations []Deviation
	// rewritten holds the positions of the tracks whose values change on purpose: the offsets of rigs' clocks.
	rewritten map[int]bool
}

func (r *retiming) timelineOf(t *doc.Track) timeline {
	if t.OnEdit && r.old.HasEdit() {
		return r.edit
	}
	return timeline{[]timeMap{r.timeMap}, r.old.Duration}
}

func (r *retiming) run(ctx context.Context) (*doc.Document, error) {
	d, duration := r.old, r.end(r.old.Duration)
	shots, err := r.shots()
	if err != nil {
		return nil, err
	}
	if duration > doc.MaxFrame || duration <= 0 && d.Duration > 0 {
		return nil, fmt.Errorf("the sequence would last %d frames; it must last from 1 to %d", duration, doc.MaxFrame)
	}
	out, err := r.tracks(ctx)
	if err != nil {
		return nil, err
	}
	out = withoutUnusedSpecs(d, out).Clone()
	if out.Bindings, err = r.bindings(); err != nil {
		return nil, err
	}
	if r.scalesAll() {
		out.Rate = r.rate
	}
	out.Duration, out.Shots, out.BlendOutFrames = duration, shots, r.blendOut()
	out.Markers = slices.DeleteFunc(slices.Clone(d.Markers), func(m doc.Marker) bool { return r.deleted(m.Frame) })
	for i, m := range out.Markers {
		out.Markers[i] = r.marker(m)
	}
	out.PlayRange = rangeWithin(doc.FrameRange{Start: r.place(d.PlayRange.Start), End: r.place(d.PlayRange.End)}, duration)
	r.deviations = append(r.deviations, r.replanned()...)
	r.rewritten = map[int]bool{}
	if err := r.keepRigClocks(out); err != nil {
		return nil, err
	}
	return withinEdit(d, out)
}

func (m timeMap) deleted(frame int) bool { return m.deletes && frame >= m.from && frame < m.to }

// marker moves a marker, and the start of its loop. A loop stays one, however short it becomes.
func (m timeMap) marker(marker doc.Marker) doc.Marker {
	start, loops := m.placeInFile(marker.LoopStart()), marker.LoopStart() < marker.Frame
	marker.Frame = m.placeInFile(marker.Frame)
	if loops {
		marker.LoopFrames = max(marker.Frame-start, 1)
	}
	return marker
}

func (m timeMap) placeInFile(frame int) int {
	return min(max(m.place(frame), -doc.MaxFrame), doc.MaxFrame)
}

func (r *retiming) tracks(ctx context.Context) (*doc.Document, error) {
	d := r.old
	if !r.keepMotion {
		return changeTracks(d, allTracks(d), func(t *doc.Track) ([]doc.Keyframe, error) {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			return placed(t, r.timelineOf(t).place, r.policy)
		})
	}
	specs, problems := newSpecTable(d), engine.Validate(d)
	tracks, errs := slices.Clone(d.Tracks), make([]error, len(d.Tracks))
	for i, t := range d.Tracks {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		parallel.Report(ctx, float64(i)/float64(len(d.Tracks)))
		line := r.timelineOf(t)
		k := keeper{specs: specs, tolerance: r.tolerance, policy: r.policy, duration: line.duration}
		for _, k.timeMap = range line.maps {
			tracks[i], errs[i] = k.retimed(tracks[i], problems.TrackValid(i))
			if errs[i] != nil {
				break
			}
			k.duration = k.end(k.duration)
		}
		if t.Locked && tracks[i] != t {
			errs[i] = lockedError(t)
		}
	}
	if err := gather(errs); err != nil {
		return nil, err
	}
	out := specs.addedTo(d).Clone()
	out.Tracks = tracks
	return out, nil
}

// placed moves all keys of a track, and each segment keeps its shape.
func placed(t *doc.Track, place func(frame int) int, policy OnCollision) ([]doc.Keyframe, error) {
	return reshape(t, func(*doc.Keyframe) bool { return true }, policy,
		func(k doc.Keyframe) doc.Keyframe { return atFrame(k, place(k.Frame)) })
}
