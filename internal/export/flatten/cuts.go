package flatten

import (
	"slices"

	"cueline/doc"
	"cueline/internal/model/kinds"
	"cueline/internal/pose"
)

// addCuts makes the CameraCut track from the shots, in place of any that the scene has. Blends show through the camera with that id.
func (l *planner) addCuts(blendCamera string) {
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
	var keys []doc.Keyframe
	for _, w := range l.windows {
		shot := l.source.Shots[w.shot]
		cut := doc.Keyframe{ID: "Key.Shot." + shot.ID, Frame: w.Start, Value: doc.NameValue(shot.CameraBindingID)}
		if blend, ok := l.scene.BlendInto(w.shot); ok {
			keys = append(keys, doc.Keyframe{ID: "Key.Blend." + shot.ID, Frame: w.Start, Value: doc.NameValue(blendCamera)})
			cut.Frame = blend.End
		}
		if cut.Frame < w.End || cut.Frame == l.length {
			keys = append(keys, cut)
		}
	}
	l.addReady(track.with(keys...))
}

// globalBinding returns the export's first Global binding, which it adds if there is none.
func (l *planner) globalBinding() *doc.Binding {
	out := l.Document
	i := slices.IndexFunc(out.Bindings, func(b doc.Binding) bool { return b.Kind == doc.BindingGlobal })
	if i < 0 {
		id := doc.UniqueID("Binding.Global.Cinematic", func(id string) bool { return l.scene.Find(id) != pose.None })
		i, out.Bindings = len(out.Bindings), append(out.Bindings, doc.NewBinding(id, doc.BindingGlobal, ""))
	}
	return &out.Bindings[i]
}
