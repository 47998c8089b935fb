package flatten

import (
	"context"
	"math"
	"slices"

	"cueline/doc"
	"cueline/engine"
	"cueline/engine/pose"
	"cueline/internal/model/kinds"
)

// addSteps plans a track of values that do not blend, which cycles or is seen through shots.
func (l *lowering) addSteps(i int) {
	source := l.source.Tracks[i]
	changes := l.scene.Changes(&pose.Drivers{Whole: i, Channels: noChannels})
	blankUntil := math.Inf(-1)
	if kinds.Of(source).Has(kinds.BlankBefore) {
		blankUntil = float64(source.Keys.At(0).Frame)
		changes = changes.With(blankUntil - 1).With(blankUntil)
	}
	l.add(func(context.Context) ([]Track, error) {
		sampler := l.scene.Program().Track(i).Sampler()
		t, err := l.steps(l.copyOf(i), changes, []*doc.Track{source}, func(at pose.Time) doc.Value {
			frame := at.On(source)
			if frame < blankUntil {
				return doc.ZeroValue(source.ValueType())
			}
			return sampler.Sample(frame).Value
		})
		return []Track{t}, err
	})
}

// steps returns t with a key wherever the value differs from the frame before, and wherever an authored key shows.
func (l *lowering) steps(t Track, changes engine.Extent, authored []*doc.Track, at func(pose.Time) doc.Value) (Track, error) {
	stretches := l.clock.showing(changes)
	if frames := framesIn(stretches); frames > MaxFrames {
		return t, tooLong(t, frames)
	}
	var keys []doc.Keyframe
	look := func(k doc.Keyframe) {
		k.Value = at(l.clock.time(float64(k.Frame)))
		if k.ID != "" || keys == nil || k.Value != keys[len(keys)-1].Value {
			keys = append(keys, k)
		}
	}
	anchors := l.anchors(authored, nil, changes)
	for i, k := range anchors {
		look(k)
		for len(stretches) > 0 && stretches[0].last <= k.Frame {
			stretches = stretches[1:]
		}
		for frame := k.Frame + 1; len(stretches) > 0 && stretches[0].first <= k.Frame && frame < anchors[i+1].Frame; frame++ {
			look(doc.Keyframe{Frame: frame})
		}
	}
	return t.with(doc.NewKeys(keys...)), nil
}

// blankBefore gives a track such as a subtitle's an empty key on frame 0, since a runtime holds the first value before it.
func (l *lowering) blankBefore(t Track) Track {
	if !kinds.Of(t.Track).Has(kinds.BlankBefore) || t.Keys.At(0).Frame == 0 || t.Keys.At(0).Value == doc.ZeroValue(t.ValueType()) {
		return t
	}
	return t.with(doc.NewKeys(slices.Insert(t.Keys.Slice(), 0, doc.Keyframe{Value: doc.ZeroValue(t.ValueType())})...))
}

func (l *lowering) addEvents(i int) { l.addReady(l.copyOf(i).with(l.source.Tracks[i].Keys)) }

// addCuts makes the CameraCut track from the shots, in place of any that the scene has.
func (l *lowering) addCuts() {
	if !l.scene.HasEdit() {
		return
	}
	var track Track
	for i, t := range slices.Backward(l.source.Tracks) {
		if kinds.Of(t).Has(kinds.NamesCamera) && !t.Muted {
			track, l.taken[i] = l.copyOf(i), true
		}
	}
	if track.Track == nil {
		track = l.newTrack(l.globalBinding(), kinds.CameraCut.Label, kinds.CameraCut.Type, kinds.CameraCut.Path)
	}
	keys := make([]doc.Keyframe, len(l.source.Shots))
	for i, shot := range l.source.Shots {
		keys[i] = doc.Keyframe{ID: "Key.Shot." + shot.ID, Frame: l.clock.windows[i].start, Value: doc.NameValue(shot.CameraBindingID)}
		l.cuts = append(l.cuts, keys[i].Frame)
	}
	l.addReady(track.with(doc.NewKeys(keys...)))
}

// globalBinding returns the export's first Global binding, which it adds if there is none.
func (l *lowering) globalBinding() *doc.Binding {
	out := l.plan.Document
	i := slices.IndexFunc(out.Bindings, func(b doc.Binding) bool { return b.Kind == doc.BindingGlobal })
	if i < 0 {
		id := doc.UniqueID("Binding.Global.Cinematic", func(id string) bool { return l.scene.Find(id) != pose.None })
		i, out.Bindings = len(out.Bindings), append(out.Bindings, doc.NewBinding(id, doc.BindingGlobal, ""))
	}
	return &out.Bindings[i]
}
