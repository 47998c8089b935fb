package testkit

import "cueline/doc"

// Walking returns a scene of 120 frames at 30 fps in which a model eases along a curved Path, from frame 10 to frame 100.
// It loops an animation that matches its stride.
func Walking(model, animation string) *doc.Document {
	walk := doc.NewClip("Walk", animation, 0, 120)
	walk.Loop, walk.MatchStride = true, true
	path := doc.NewRig("Path", doc.RigPath)
	path.FaceForward = true
	path.Points = []doc.Vector{{X: -380, Y: -260}, {X: -310, Y: -90}, {X: -180, Y: -8}, {X: -62, Y: -2}}
	hero := doc.NewBinding("Hero", doc.BindingEntity, "Hero")
	hero.Model, hero.Clips, hero.Rigs = model, []doc.Clip{walk}, []doc.Rig{path}

	d := doc.New(doc.NewSequence("Walking", "", 30, 120))
	d.Bindings = []doc.Binding{hero}
	d.Tracks = []*doc.Track{doc.NewTrack("Progress", "", doc.TrackProperty, "Hero", doc.RigPropertyPath("Path", "progress"),
		doc.Keyframe{ID: "A", Frame: 10, Value: doc.FloatValue(0), InterpolationID: doc.SpecEaseInOut},
		doc.Keyframe{ID: "B", Frame: 100, Value: doc.FloatValue(1), InterpolationID: doc.SpecLinear})}
	return d
}
