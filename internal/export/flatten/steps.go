package flatten

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/model/fit"
	"cueline/internal/model/kinds"
	"cueline/internal/pose"
)

// Step is a value that holds from a frame of the edit until the next step. The first also holds before it, or is on frame 0.
type Step struct {
	Frame float64
	Value doc.Value
	// Key is the authored key in effect, if any. Named marks the one step that takes its id.
	Key   *doc.Keyframe
	Named bool
}

// justAfter is the frames between a value that lasts for an instant, as a cycle's last key does, and the next.
const justAfter = 1.0 / (1 << 20)

// StepsOf returns what a track of values that do not blend shows in the edit.
func (t *Timeline) StepsOf(track int) ([]Step, error) {
	source, sampler := t.scene.Program().Document().Tracks[track], t.scene.Program().Track(track).Sampler()
	changes := t.scene.Changes(&pose.PropertyTracks{Whole: track, Channels: noChannels})
	first, blankUntil := float64(source.Keys.At(0).Frame), math.Inf(-1)
	changes = changes.With(first - 1).With(first)
	if kinds.Of(source).Has(kinds.BlankBefore) {
		blankUntil = first
	}
	if source.OnEdit {
		changes = changes.With(math.Inf(-1)).With(math.Inf(1))
	}
	return t.steps(source, changes, track, func(at pose.Time) doc.Value {
		if at.On(source) < blankUntil {
			return doc.ZeroValue(source.ValueType())
		}
		return sampler.Sample(at.On(source)).Value
	})
}

// Visibility returns whether a binding shows in the edit, with all that it inherits.
func (t *Timeline) Visibility(poser *pose.Poser, binding int) ([]Step, error) {
	id := t.scene.Program().Document().Bindings[binding].ID
	named := doc.NewTrack(doc.PathVisibility, "", doc.TrackProperty, id, doc.PathVisibility)
	return t.steps(named, t.scene.Moves(binding), t.scene.PropertyTracks(binding, doc.PathVisibility).Whole, func(at pose.Time) doc.Value {
		return doc.BoolValue(poser.Pose(binding, at).Visible)
	})
}

// steps follows a value that changes only on whole frames of the scene or the edit. Authored is a track, or None.
func (t *Timeline) steps(named *doc.Track, changes engine.Extent, authored int, at func(pose.Time) doc.Value) ([]Step, error) {
	spans := t.Whole().Spans(changes)
	if fit.Frames(spans) > fit.MaxFrames {
		return nil, fmt.Errorf("%s %w", Name(named), fit.ErrTooLong)
	}
	var steps []Step
	var own []bool // the step is on its key's frame
	keyOn := t.keyInEffect(authored)
	look := func(now pose.Time, frame float64) {
		step := Step{Frame: frame, Value: at(now)}
		var onKey bool
		step.Key, onKey = keyOn(now)
		n := len(steps) - 1
		if n < 0 || step.Value != steps[n].Value || step.Key != steps[n].Key || onKey && !own[n] && frame > steps[n].Frame {
			steps, own = append(steps, step), append(own, onKey)
		}
	}
	for _, span := range spans {
		times := t.wholeFrames(span)
		for i, now := range times {
			look(now, now.Edit)
			if i+1 < len(times) {
				look(t.edit.At((now.Edit+times[i+1].Edit)/2), now.Edit+justAfter)
			}
		}
	}
	return nameSteps(steps, own, !kinds.Of(named).Has(kinds.BlankBefore)), nil
}

// wholeFrames lists the times in a span at which either clock is on a whole frame.
func (t *Timeline) wholeFrames(span fit.Span) (times []pose.Time) {
	for frame := span.First; frame <= span.Last; frame++ {
		times = append(times, t.edit.At(float64(frame)))
	}
	w := t.windowOf(times[0].Shot)
	if w.Shifts() || span.First == span.Last {
		return times
	}
	for frame := math.Floor(times[0].Scene) + 1; frame < float64(w.Out) && w.Apply(frame) < float64(span.Last); frame++ {
		if place := w.Apply(frame); place != math.Trunc(place) {
			times = append(times, pose.Time{Scene: frame, Edit: place, Shot: w.shot})
		}
	}
	for _, k := range w.Knots() { // the end of a hold, where an instant's value gives way
		if k.Speed == 0 && k.Frame != math.Trunc(k.Frame) && k.Frame > float64(span.First) && k.Frame < float64(span.Last) {
			times = append(times, pose.Time{Scene: k.Source, Edit: k.Frame, Shot: w.shot})
		}
	}
	slices.SortFunc(times, func(a, b pose.Time) int { return cmp.Compare(a.Edit, b.Edit) })
	return slices.Compact(times)
}

// keyInEffect returns a function that gives the key whose value a track has at a time, and whether that is its own frame.
func (t *Timeline) keyInEffect(track int) func(pose.Time) (*doc.Keyframe, bool) {
	if track == pose.None {
		return func(pose.Time) (*doc.Keyframe, bool) { return nil, false }
	}
	source, sampler := t.scene.Program().Document().Tracks[track], t.scene.Program().Track(track).Sampler()
	blankBefore := kinds.Of(source).Has(kinds.BlankBefore)
	keys := make(map[string]*doc.Keyframe, source.Keys.Len())
	for _, k := range source.Keys.All() {
		keys[k.ID] = k
	}
	return func(at pose.Time) (*doc.Keyframe, bool) {
		frame := at.On(source)
		if blankBefore && frame < float64(pose.KeyAt(source, 0).Frame) {
			return nil, false
		}
		k := keys[sampler.Sample(frame).SourceKeyframeID]
		return k, float64(k.Frame) == frame
	}
}

// nameSteps gives each key's id to the first step on its own frame, or else to its first. It drops the steps that add
// nothing, as the first does if the next has its value and holds before its frame.
func nameSteps(steps []Step, own []bool, holdsBefore bool) (kept []Step) {
	named := map[*doc.Keyframe]bool{nil: true}
	for _, onlyOwn := range [...]bool{true, false} {
		for i := range steps {
			if s := &steps[i]; !named[s.Key] && (own[i] || !onlyOwn) {
				s.Named, named[s.Key] = true, true
			}
		}
	}
	for _, s := range steps {
		switch n := len(kept) - 1; {
		case n == 0 && s.Named && holdsBefore && !kept[0].Named && kept[0].Value == s.Value:
			kept[0] = s
		case n < 0 || s.Named || s.Value != kept[n].Value:
			kept = append(kept, s)
		}
	}
	return kept
}

// Ticks puts frames that are in order on ticks that rise: each on the first that is not before it and is still free.
// Those that the end leaves no room for come earlier, and the first are dropped, as -1, if even that fails.
func (t *Timeline) Ticks(count int, frame func(i int) float64, ticksPerFrame int) []int {
	ticks := make([]int, count)
	for i := range ticks {
		ticks[i] = int(math.Ceil(frame(i)*float64(ticksPerFrame) - 1e-7))
		if i > 0 {
			ticks[i] = max(ticks[i], ticks[i-1]+1)
		}
	}
	for i, last := count-1, t.length*ticksPerFrame; i >= 0 && ticks[i] > last; i, last = i-1, last-1 {
		ticks[i] = max(last, -1)
	}
	return ticks
}
