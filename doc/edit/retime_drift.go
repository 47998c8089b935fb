package edit

import (
	"cmp"
	"fmt"
	"slices"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/model/fit"
	"cueline/internal/model/gauge"
	"cueline/internal/sys/parallel"
)

// Drift is a track or a clip that does not play its old motion after a time edit.
type Drift struct {
	BindingID string
	// One of TrackID and ClipID is set.
	TrackID, ClipID string
	// Frame is the new frame where a track is furthest off, or where a clip starts to differ.
	Frame float64
	// Amount is how far a track is off, in its Unit: "cm", "°", or empty for plain numbers.
	Amount float64
	Unit   string
}

// String says what changed, for people.
func (d Drift) String() string {
	if d.TrackID == "" {
		return fmt.Sprintf("the clip %q of %s cannot keep its poses when it is cut on frame %.8g", d.ClipID, doc.BindingLabel(d.BindingID), d.Frame)
	}
	return fmt.Sprintf("%q of %s is %s off its old motion on frame %.8g", d.TrackID, doc.BindingLabel(d.BindingID), gauge.Unit(d.Unit).Format(d.Amount), d.Frame)
}

// measure plays the result against the old motion, and returns the tracks that break the tolerance.
func (r *retiming) measure(out *doc.Document) (drifts []Drift) {
	before, after := engine.NewResolver(r.old), engine.NewResolver(out)
	misses, units := make([]fit.Miss, len(out.Tracks)), make([]gauge.Unit, len(out.Tracks))
	parallel.Each(len(out.Tracks), func(i int) {
		t, line := r.old.Tracks[i], r.timelineOf(r.old.Tracks[i])
		if !hasCurve(t) || t.ValueType().ChannelCount() == 0 {
			return
		}
		old, now := before.Compile(t), after.Compile(out.Tracks[i])
		motion, sampler := fit.Of(r.tolerance, old), now.Sampler()
		oldAt := motion.At
		motion.At, motion.MostSamples = func(frame float64) doc.Channels { return oldAt(line.source(frame)) }, longSegment
		from, to := line.touched(old)
		for _, frame := range plus(now.Frames(), float64(to)) {
			if next := min(int(frame), to); next > from {
				misses[i], from = misses[i].Worse(motion.Measure(from, next, fit.ByFrame(sampler.Channels))), next
			}
		}
		units[i] = motion.Gauge.Unit
	})
	order := slices.DeleteFunc(allTracks(out), func(i int) bool { return misses[i].Within() })
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(misses[b].Ratio, misses[a].Ratio) })
	for _, i := range order {
		t := out.Tracks[i]
		drifts = append(drifts, Drift{BindingID: t.BindingID, TrackID: t.ID, Frame: misses[i].Frame, Amount: misses[i].Amount, Unit: string(units[i])})
	}
	return drifts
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
