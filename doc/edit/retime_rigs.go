package edit

import (
	"cmp"
	"math"
	"slices"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/model/fit"
	"cueline/internal/model/kinds"
	"cueline/internal/model/metric"
	"cueline/internal/model/naming"
	"cueline/internal/model/query"
	"cueline/internal/pose"
	"cueline/internal/rigs"
)

// rigs returns a binding's rigs with its attachments on the new frames.
func (r *retiming) rigs(b *doc.Binding) []doc.Rig {
	rigs := slices.Clone(b.Rigs)
	landed := map[int][]int{} // the positions of the attachments on each new frame
	for n, rig := range rigs {
		if rig.Kind != doc.RigAttach {
			continue
		}
		rigs[n].StartFrame = r.placeInFile(rig.StartFrame)
		rigs[n].BlendFrames = r.blendFrames(b, &rig)
		landed[rigs[n].StartFrame] = append(landed[rigs[n].StartFrame], n)
		if r.removes() && rig.KeepPose && rig.StartFrame >= r.from && rig.StartFrame < r.to {
			r.deviations = append(r.deviations, Deviation{BindingID: b.ID, RigID: rig.ID, Frame: float64(r.from)})
		}
	}
	// Of attachments on one frame the last in the list holds, and that must be the one that started last.
	placed := slices.Clone(rigs)
	for _, positions := range landed {
		byStart := slices.Clone(positions)
		slices.SortStableFunc(byStart, func(x, y int) int { return cmp.Compare(b.Rigs[x].StartFrame, b.Rigs[y].StartFrame) })
		for n, position := range positions {
			rigs[position] = placed[byStart[n]]
		}
	}
	return rigs
}

// blendFrames returns how long an attachment eases in after the edit.
func (r *retiming) blendFrames(b *doc.Binding, rig *doc.Rig) int {
	start, end := rig.StartFrame, rig.StartFrame+rig.BlendFrames
	if rig.BlendFrames <= 0 || end <= r.from {
		return rig.BlendFrames
	}
	// One ease cannot follow a change of pace within it.
	splits := func(frame int) bool { return frame > start && frame < end }
	if r.keepMotion && !r.scalesAll() && !r.changesNothing() && (splits(r.from) || splits(r.to) || r.removes() && start == r.to) {
		r.deviations = append(r.deviations, Deviation{BindingID: b.ID, RigID: rig.ID, Frame: float64(r.placeInFile(start))})
	}
	return max(r.placeInFile(end)-r.placeInFile(start), 0)
}

// rigClock is what a rig counts as time passes, and the number that is added to the count.
type rigClock struct {
	offset *rigs.Number
	// pace is the track that sets how fast it counts, or nil.
	pace          *doc.Track
	before, after func(frame float64) float64
}

// keepRigClocks offsets the clocks of shakes and damping, so that they run as the old frames do. It writes to out.
func (r *retiming) keepRigClocks(out *doc.Document) error {
	if !r.keepMotion || r.scalesAll() || r.changesNothing() || !out.Rate.Valid() {
		return nil
	}
	k := clockKeeper{retiming: r, out: out, specs: newSpecTable(out), oldSpecs: newSpecTable(r.old), propertyTracks: map[[2]string]int{}}
	problems := engine.Validate(r.old)
	for i, t := range slices.Backward(r.old.Tracks) {
		if !t.Muted && t.ValueType() == doc.TypeFloat && problems.TrackValid(i) {
			k.propertyTracks[[2]string{t.BindingID, t.Path}] = i
		}
	}
	for _, b := range out.Bindings {
		for n := range b.Rigs {
			if err := k.keep(b.ID, &b.Rigs[n]); err != nil {
				return err
			}
		}
	}
	out.Specs = k.specs.addedTo(out).Specs
	return nil
}

type clockKeeper struct {
	*retiming
	out             *doc.Document
	specs, oldSpecs *specTable
	propertyTracks  map[[2]string]int // the position of the track on each binding's path
}

// track returns the track that animates a rig's member, before and after the edit, and its position.
func (k *clockKeeper) track(bindingID string, rig *doc.Rig, member string) (before, after *doc.Track, i int) {
	i, animated := k.propertyTracks[[2]string{bindingID, doc.RigPropertyPath(rig.ID, member)}]
	if !animated {
		return nil, nil, pose.None
	}
	return k.old.Tracks[i], k.out.Tracks[i], i
}

// clock returns the clock of a rig, if it has one that the edit disturbs.
func (k *clockKeeper) clock(bindingID string, rig *doc.Rig) (c rigClock, ok bool) {
	switch kind := rigs.Of(rig.Kind); rig.Kind {
	case doc.RigShake:
		cycles := func(specs *specTable, t *doc.Track) func(float64) float64 {
			var frequency *engine.Track
			if t != nil {
				frequency = specs.resolver.Compile(t)
			}
			at := pose.ShakeCycles(k.old.Rate, rig.Frequency, frequency)
			return func(frame float64) float64 { return at(pose.Time{Scene: frame, Edit: frame}) }
		}
		before, after, _ := k.track(bindingID, rig, "frequency")
		return rigClock{kind.Number("phase"), before, cycles(k.oldSpecs, before), cycles(k.specs, after)}, true
	case doc.RigLookAt, doc.RigFrame:
		// The lag is carried over removed time, and there is none yet on frame 0.
		damping, _, _ := k.track(bindingID, rig, "dampingSeconds")
		ok = (damping != nil || rig.DampingSeconds > 0) && !k.removes() && k.to > 0
		return rigClock{kind.Number("timeOffset"), nil, k.old.Rate.Seconds, k.old.Rate.Seconds}, ok
	}
	return c, false
}

func (k *clockKeeper) keep(bindingID string, rig *doc.Rig) error {
	clock, ok := k.clock(bindingID, rig)
	if !ok || k.weightless(bindingID, rig, k.from, math.MaxInt) {
		return nil
	}
	old, t, i := k.track(bindingID, rig, clock.offset.Member)
	onEdit := clock.pace != nil && query.FollowsShots(k.old, clock.pace)
	if old != nil && query.FollowsShots(k.old, old) != onEdit {
		k.deviations = append(k.deviations, Deviation{BindingID: bindingID, RigID: rig.ID, Frame: float64(k.from)})
		return nil
	}
	own := clock.offset.Get(rig)
	offset := func(float64) float64 { return own }
	if old != nil {
		offset = new(k.oldSpecs.resolver.Compile(old).Sampler()).Float
	} else {
		path := doc.RigPropertyPath(rig.ID, clock.offset.Member)
		name := kinds.RigTrackName(path)
		t = doc.NewTrack(naming.FreeTrackID(k.out, "Track."+naming.LastPart(bindingID)+"."+naming.IDPart(name)),
			name, doc.TrackProperty, bindingID, path)
		t.OnEdit = onEdit
	}
	line := k.timelineOf(t)
	wanted := func(frame float64) float64 {
		source := line.source(frame)
		return offset(source) + (clock.before(source) - clock.after(frame))
	}
	switch {
	case old == nil && clock.pace == nil && rig.Kind == doc.RigShake && k.weightless(bindingID, rig, 0, k.to):
		clock.offset.Set(rig, wanted(float64(k.from+k.length))) // only the phase after the range ever shows
	case old == nil:
		t = k.following(t, line, wanted)
		if t.Keys.Len() > 1 || t.Keys.At(0).Value.Float() != own {
			k.out.Tracks = plus(k.out.Tracks, t)
		}
	case t.Locked:
		return lockedError(t)
	default:
		k.out.Tracks, k.rewritten[i] = withItem(k.out.Tracks, i, k.following(t, line, wanted)), true
	}
	return nil
}

// weightless reports whether a rig's weight is 0 on all of the old frames from..to.
func (k *clockKeeper) weightless(bindingID string, rig *doc.Rig, from, to int) bool {
	t, _, _ := k.track(bindingID, rig, "weight")
	if t == nil || goesOn(t) || query.FollowsShots(k.old, t) {
		return false
	}
	next, _ := t.Keys.Search(from + 1)
	for i, key := range t.Keys.From(max(next-1, 0)) {
		last := i+1 == t.Keys.Len() || key.Frame >= to
		if key.Value.Float() != 0 || !last && !k.oldSpecs.rests(t, i) {
			return false
		}
		if last || t.Keys.At(i+1).Frame > to {
			break
		}
	}
	return true
}

// following returns t with keys that follow a function over the new frames. Its keys keep their ids and frames.
func (k *clockKeeper) following(t *doc.Track, line timeline, at func(frame float64) float64) *doc.Track {
	const instant, leastJump = 1e-7, 1e-3
	ids, frames := map[int]string{}, append(line.edges(), 0, line.end())
	for _, key := range t.Keys.All() {
		ids[key.Frame], frames = key.ID, append(frames, key.Frame)
	}
	frames = slices.DeleteFunc(frames, func(frame int) bool { return frame > line.end() })
	steps := map[int]bool{}
	for _, frame := range frames {
		if frame > 0 && math.Abs(at(float64(frame))-at(float64(frame)-instant)) > leastJump {
			steps[frame-1], frames = true, append(frames, frame-1)
		}
	}
	slices.Sort(frames)
	frames = slices.Compact(frames)
	list, exact := make([]doc.Keyframe, len(frames)), make([]bool, len(frames))
	for n, frame := range frames {
		ease := linearEase
		exact[n] = steps[frame]
		if exact[n] {
			ease = stepEase
		}
		list[n] = k.specs.leaving(t, doc.Keyframe{ID: ids[frame], Frame: frame, Value: doc.FloatValue(at(float64(frame)))}, ease)
	}
	t = holding(t)
	t.Before, t.After = doc.ExtrapolateHold, doc.ExtrapolateHold
	// An offset grows with the edit, so its tolerance is that of a tenth of a cycle or a second, and not of its own range.
	g := metric.New(k.tolerance, t.Path, doc.TypeFloat)
	g.Widen([]doc.Channels{{0}, {0.1}})
	list, _ = k.specs.refit(t, list, fit.Motion{At: func(frame float64) doc.Channels { return doc.Channels{at(frame)} }, Metric: &g}, exact)
	level := func(end, next doc.Keyframe) bool {
		return end.ID == "" && end.Tangents == nil && math.Abs(end.Value.Float()-next.Value.Float()) < 1e-9
	}
	if n := len(list); n > 1 && level(list[n-1], list[n-2]) {
		list = list[:n-1]
	}
	if len(list) > 1 && level(list[0], list[1]) {
		list = list[1:]
	}
	return holding(t, named(list)...)
}
