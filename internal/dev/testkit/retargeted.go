package testkit

import (
	"testing"

	"cueline/doc"
)

// Retargeted returns a scene in which a public character plays the public animation library's clips: looped, mirrored,
// cross-faded, carried and on a layer. Its head is keyed and its hand holds a prop, both by their roles.
func Retargeted(t testing.TB, model string) *doc.Document {
	t.Helper()
	clip := func(animation string, start, end int) doc.Clip {
		c := doc.NewClip(animation, animation, start, end)
		c.Source = Shared(t, "models", "AnimationLibrary_Godot_Standard.gltf")
		return c
	}
	walk, roll, punch := clip("Walk_Loop", 0, 50), clip("Roll_RM", 44, 90), clip("Punch_Cross", 10, 36)
	walk.Loop = true
	roll.RootMotion, roll.Mirror = doc.RootCarry, true
	punch.Layer, punch.MaskNode, punch.FadeFrames, punch.Mirror = 1, "@chest", 4, true

	hero, prop := doc.NewBinding("Hero", doc.BindingEntity, "Hero"), doc.NewBinding("Prop", doc.BindingEntity, "Prop")
	hero.Model, hero.Clips = Shared(t, "models", model), []doc.Clip{walk, roll, punch}
	hold := doc.NewRig("hold", doc.RigAttach)
	hold.TargetBindingID, hold.TargetNode = "Hero", "@rightGrip"
	prop.Model, prop.Rigs = "cueline:sword", []doc.Rig{hold}

	d := doc.New(doc.NewSequence("Retargeted", "", 30, 90))
	d.Bindings = []doc.Binding{hero, prop}
	d.Tracks = []*doc.Track{doc.NewTrack("Head", "", doc.TrackProperty, "Hero", doc.JointPropertyPath("@head"),
		doc.Keyframe{ID: "A", Value: doc.RotatorValue(0, 0, 0)}, doc.Keyframe{ID: "B", Frame: 30, Value: doc.RotatorValue(10, 40, 0)})}
	return d
}
