package edit

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/model/fit"
	"cueline/internal/model/metric"
	"cueline/internal/model/query"
	"cueline/internal/sys/parallel"
)

// Deviation is a track, a clip or a rig that does not play its old motion after a time edit.
type Deviation struct {
	BindingID string
	// One of TrackID, ClipID and RigID is set.
	TrackID, ClipID, RigID string
	// Frame is the new frame where a track is furthest off, or where a clip or a rig starts to differ.
	Frame float64
	// Until is the new frame from which a Frame rig, or the feet of a walk, are as they were. It is 0 for all else.
	Until float64
	// Amount is how far a track is off, in its Unit: "cm", "°", or empty for plain numbers.
	Amount float64
	Unit   string
	// stride is set if the clip matches its stride.
	stride bool
}

// String describes what changed, for people.
func (d Deviation) String() string {
	switch binding := doc.BindingLabel(d.BindingID); {
	case d.Until > 0 && d.RigID != "":
		return fmt.Sprintf("the rig %q of %s may frame its subjects differently on frames %.8g to %.8g", d.RigID, binding, d.Frame, d.Until)
	case d.Until > 0:
		return fmt.Sprintf("%s may plant its feet elsewhere on frames %.8g to %.8g", binding, d.Frame, d.Until)
	case d.stride:
		return fmt.Sprintf("%s may be at another point of the stride of %q from frame %.8g on", binding, d.ClipID, d.Frame)
	case d.ClipID != "":
		return fmt.Sprintf("%s goes on from where it is on frame %.8g, without the removed root motion of %q", binding, d.Frame, d.ClipID)
	case d.RigID != "":
		return fmt.Sprintf("the rig %q of %s moves it differently from frame %.8g on", d.RigID, binding, d.Frame)
	}
	return fmt.Sprintf("%q of %s is %s off its old motion on frame %.8g", d.TrackID,
		doc.BindingLabel(d.BindingID), metric.Unit(d.Unit).Format(d.Amount), d.Frame)
}

// measure plays the result against the old motion, and returns the tracks that break the tolerance.
func (r *retiming) measure(ctx context.Context, out *doc.Document) (deviations []Deviation, err error) {
	before, after := engine.NewResolver(r.old), engine.NewResolver(out)
	residuals, units := make([]fit.MaxError, len(out.Tracks)), make([]metric.Unit, len(out.Tracks))
	err = parallel.Try(ctx, len(r.old.Tracks), func(i int) error {
		t, line := r.old.Tracks[i], r.timelineOf(r.old.Tracks[i])
		if r.rewritten[i] || !query.HasCurve(t) || t.ValueType().ChannelCount() == 0 {
			return nil
		}
		old, now := before.Compile(t), after.Compile(out.Tracks[i])
		motion, sampler := fit.Of(r.tolerance, old), now.Sampler()
		oldAt := motion.At
		motion.At, motion.MostSamples = func(frame float64) doc.Channels { return oldAt(line.source(frame)) }, longSegment
		from, to := line.touched(old)
		for _, frame := range plus(now.Frames(), float64(to)) {
			if next := min(int(frame), to); next > from {
				residuals[i], from = residuals[i].Worse(motion.Measure(from, next, fit.ByFrame(sampler.Channels))), next
			}
		}
		units[i] = motion.Metric.Unit
		return nil
	})
	order := slices.DeleteFunc(allTracks(out), func(i int) bool { return residuals[i].Within() })
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(residuals[b].Ratio, residuals[a].Ratio) })
	for _, i := range order {
		t := out.Tracks[i]
		deviations = append(deviations, Deviation{BindingID: t.BindingID, TrackID: t.ID, Frame: residuals[i].Frame,
			Amount: residuals[i].Amount, Unit: string(units[i])})
	}
	return deviations, err
}

// touched returns the new frames outside which a track has only been shifted.
func (l timeline) touched(t *engine.Track) (from, to int) {
	from, to = 0, l.end()
	if len(l.maps) != 1 || l.maps[0].scalesAll() || t.Extrapolates() {
		return from, to
	}
	m, frames := l.maps[0], t.Frames()
	if i, _ := slices.BinarySearch(frames, float64(m.from)); i > 0 {
		from = max(from, int(frames[i-1]))
	}
	if i, _ := slices.BinarySearch(frames, float64(m.to+1)); i < len(frames) {
		to = min(to, m.place(int(frames[i])))
	}
	return from, to
}
