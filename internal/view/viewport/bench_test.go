package viewport

import (
	"testing"

	"cueline/doc"
	"cueline/internal/dev/bench/fixture"
	"cueline/internal/dev/testkit"
	"cueline/internal/pose"
	"cueline/internal/render/paint"
	"cueline/internal/view/viewtest"
)

// BenchmarkDragStep moves one of two walking Knights, who holds a sword, and draws the stage and its inset.
func BenchmarkDragStep(b *testing.B) {
	d := scene(thing("A", doc.BindingEntity, 0, -150, 0), thing("B", doc.BindingEntity, 0, 150, 0),
		thing("Sword", doc.BindingEntity, 0, 0, 0), thing("Cam", doc.BindingCamera, -600, 0, 120))
	for i := range 2 {
		walk := doc.NewClip("walk", "Walking_A", 0, 100)
		walk.Loop = true
		d.Bindings[i].Model, d.Bindings[i].Clips = testkit.Shared(b, "models/Knight.glb"), []doc.Clip{walk}
	}
	d.Bindings[2].Model = "cueline:sword"
	d.Bindings[2].Rigs = []doc.Rig{{ID: "hold", Kind: doc.RigAttach, Weight: 1, TargetBindingID: "A", TargetNode: "handslot.r"}}
	keyed(d, "A", doc.PathLocation, doc.VectorValue(0, -150, 0), doc.VectorValue(200, -150, 0))
	h, v := viewtest.New(d, 976, 400, New)
	h.SetModels(pose.Files(""))
	h.Session.SelectBinding(0)
	h.Draw()
	if missing := h.Scene().Missing(); len(missing) > 0 {
		b.Fatal(missing)
	}
	at, _, _ := v.Lens().Project(vec{0, -150, 0})
	p := h.Hold(viewtest.At(at.X, at.Y))
	for step := 0; b.Loop(); step++ {
		p.Point = paint.Pt(at.X+10+float64(step%50), at.Y)
		h.Move(v, p)
		h.Draw()
	}
}

// BenchmarkPlayback draws the stage and its inset as the benchmark's real window does.
func BenchmarkPlayback(b *testing.B) {
	knight := fixture.Character{Model: testkit.Shared(b, "models/Knight.glb"), Walk: "Walking_A",
		Strike: "1H_Melee_Attack_Chop", Hand: "handslot.r"}
	d := knight.Fight(1, 600)
	d.Shots = nil
	h, v := viewtest.New(d, 1098, 287, New)
	h.SetModels(pose.Files(""))
	v.Stage.Fit()
	h.Draw()
	for frame := 0; b.Loop(); frame++ {
		h.Session.Transport().Seek(float64(frame%300) / 2)
		h.Draw()
	}
}
