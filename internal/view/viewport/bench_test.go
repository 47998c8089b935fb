package viewport

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"cueline/assets"
	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/dev/bench/fixture"
	"cueline/internal/dev/testkit"
	"cueline/internal/editor/session"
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
	h, v := viewtest.New(d, 1140, 359, New)
	h.SetModels(pose.Files(""))
	v.Stage.Fit()
	h.Draw()
	for frame := 0; b.Loop(); frame++ {
		h.Session.Transport().Seek(float64(frame%300) / 2)
		h.Draw()
	}
}

// duel shows the example with its crane selected, as it opens.
func duel(b *testing.B, width, height int) (*viewtest.Simulator, *View) {
	d, err := assets.Example("duel")
	require.NoError(b, err)
	h, v := viewtest.New(d, width, height, New)
	h.SetModels(pose.Files(""))
	h.Session.SelectTrack(0, false)
	v.Stage.Fit()
	return h, v
}

// BenchmarkPlaybackOfTheDuel draws the camera's picture as large as in Direct, and as the whole window.
func BenchmarkPlaybackOfTheDuel(b *testing.B) {
	for _, size := range [...]struct{ width, height, scale int }{{765, 485, 1}, {1280, 720, 1}, {765, 485, 2}, {1280, 720, 2}} {
		b.Run(fmt.Sprintf("%dx%d at %d", size.width, size.height, size.scale), func(b *testing.B) {
			h, v := duel(b, size.width*size.scale, size.height*size.scale)
			v.ThroughCamera, v.Clean = true, true
			for frame := 0; b.Loop(); frame++ {
				h.Session.Transport().Seek(float64(frame * 7 % 300))
				v.Draw(h.Image, float64(size.scale))
			}
		})
	}
}

// BenchmarkKeyDragInTheDuel changes a key of the crane, whose motion path shows.
func BenchmarkKeyDragInTheDuel(b *testing.B) {
	h, _ := duel(b, 980, 276)
	t := h.Session.Track()
	keys := doc.NewKeySet(doc.KeyRef{Track: t.ID, Key: t.Keys.At(1).ID})
	for step := 0; b.Loop(); step++ {
		by := edit.Offset{Values: map[string]doc.Channels{t.ID: {float64(1 + step%20)}}}
		require.NoError(b, h.Session.Preview(session.Plain(func(d *doc.Document) (*doc.Document, error) {
			return edit.MoveKeys(d, keys, by, edit.Refuse)
		})))
		h.Draw()
	}
}
