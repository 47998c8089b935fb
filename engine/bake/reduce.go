package bake

import (
	"context"
	"slices"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/model/metric"
	"cueline/internal/sys/parallel"
)

// ReduceWithin removes keys while every quarter frame stays within the tolerance. It may
// remove only the keys in among, or any if that is nil. Extremes and sharp contacts stay.
// The keys that stay keep their ids, frames and values, and may get tangents. Event and
// Audio tracks, locked tracks and tracks with errors stay as they are.
func ReduceWithin(ctx context.Context, d *doc.Document, among doc.KeySet, tolerance doc.Tolerance) (*doc.Document, Report, error) {
	if err := metric.Check(tolerance); err != nil {
		return nil, Report{}, err
	}
	program, out := engine.Compile(d), d.Clone()
	problems := program.Report()
	out.Tracks = slices.Clone(d.Tracks)
	reports := make([]Report, len(d.Tracks))
	err := parallel.Try(ctx, len(d.Tracks), func(i int) (err error) {
		t := d.Tracks[i]
		if t.Locked || t.Type == doc.TrackEvent || t.Type == doc.TrackAudio || !problems.TrackValid(i) || among != nil && among[t.ID] == nil {
			return nil
		}
		r := reduction{track: t, resolver: program.Resolver(), keys: t.Keys.Slice(), among: among[t.ID]}
		var kept []doc.Keyframe
		if t.ValueType().ChannelCount() == 0 {
			kept = r.withoutRepeats()
		} else if kept, err = r.run(ctx, tolerance); err != nil {
			return err
		}
		if len(kept) < len(r.keys) {
			out.Tracks[i] = t.WithKeys(t.Keys.Replace(kept))
			reports[i] = Report{KeysRemoved: len(r.keys) - len(kept)}
			if r.worst.Amount > 0 {
				reports[i].Worst.Include(deviationOf(t, r.motion.Metric.Unit, r.worst.Frame, r.worst.Error))
			}
		}
		return nil
	})
	var report Report
	for _, r := range reports {
		report.include(r)
	}
	if err != nil || report.KeysRemoved == 0 {
		return d, Report{}, err
	}
	return out, report, nil
}

// withoutRepeats reduces values that do not blend. The last key of a cycle gives its length, and stays.
func (r *reduction) withoutRepeats() (kept []doc.Keyframe) {
	cycles := r.track.Before != doc.ExtrapolateHold || r.track.After != doc.ExtrapolateHold
	for i, k := range r.keys {
		if i == 0 || k.Value != r.keys[i-1].Value || !r.removable(i) || cycles && i == len(r.keys)-1 {
			kept = append(kept, k)
		}
	}
	return kept
}
