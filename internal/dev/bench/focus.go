package main

import (
	"fmt"
	"image"
	"slices"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/pose"
	"cueline/internal/render/stage"
)

// depthOfField draws a fight through a long lens, so that one character passes blurred in front of the other.
func (b *bench) depthOfField() {
	const frames = 10
	sharp := b.character.Fight(1, 600)
	camera := &sharp.Bindings[sharp.BindingIndex("Camera.0")]
	camera.Rest = new(doc.DefaultPose())
	camera.Rest.FieldOfView = 20
	focused := sharp.Clone()
	focused.Bindings = slices.Clone(sharp.Bindings)
	camera = &focused.Bindings[sharp.BindingIndex("Camera.0")]
	camera.FocusBindingID, camera.FocusNode = "Actor.A0", "@head"
	focused.Tracks = append(slices.Clip(sharp.Tracks), doc.NewTrack("Aperture", "", doc.TrackCamera, camera.ID, doc.PathAperture,
		doc.Keyframe{ID: "A", Value: doc.FloatValue(1.4)}))
	drawing := func(d *doc.Document) func() float64 {
		scene, img := pose.Compile(engine.Compile(d), b.models), image.NewRGBA(image.Rect(0, 0, 1280, 720))
		s := stage.New(scene.Program())
		s.SetScene(scene)
		s.ThroughCamera, s.NoLabels, s.NoOverlays = true, true, true
		// Each round is one run, since a run is many frames already.
		return func() float64 {
			return once(func() {
				for frame := range frames {
					s.Draw(img, 1, float64(60*frame))
				}
			})
		}
	}
	ours, without := inTurns(drawing(focused), drawing(sharp))
	atMost(fmt.Sprintf("A frame of two %ss with depth of field", b.character.Name), duration(ours/frames),
		"without, "+duration(without/frames), ours/without, 4)
}
