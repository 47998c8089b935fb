package viewport

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/internal/character/builtin"
	"cueline/internal/pose"
	"cueline/internal/view/viewtest"
)

func TestTheViewIsFramedAgainWhenAModelLoads(t *testing.T) {
	open := func() (*viewtest.Simulator, *View) {
		d := doc.New(doc.NewSequence("S", "", 30, 100))
		d.Bindings = []doc.Binding{doc.NewBinding("Sword", doc.BindingEntity, "Prop.Sword")}
		d.Bindings[0].Model = builtin.Prefix + "sword"
		return viewtest.New(d, 640, 360, New)
	}
	load := func(h *viewtest.Simulator, v *View) {
		models := pose.Files("")
		h.SetModels(models)
		v.SetModels(models)
		h.Draw()
		require.NotNil(t, h.Scene().Model(0))
	}
	// The stand-in is a figure 180 cm tall, and the sword is smaller.
	t.Run("untouched", func(t *testing.T) {
		h, v := open()
		before := v.Viewpoint()
		load(h, v)
		assert.Less(t, v.Viewpoint().Target.Z, before.Target.Z-20, "its middle is lower")
	})
	t.Run("framed on the binding", func(t *testing.T) {
		h, v := open()
		h.Session.SelectBinding(0)
		v.Fit()
		h.Draw()
		before := v.Viewpoint()
		load(h, v)
		assert.Less(t, v.Viewpoint().Distance, 0.9*before.Distance)
	})
	t.Run("moved by the user", func(t *testing.T) {
		h, v := open()
		v.Scroll(viewtest.At(100, 100), 0, 25)
		before := v.Viewpoint()
		load(h, v)
		assert.Equal(t, before, v.Viewpoint())
	})
}

func TestASmallPropHasRoomToMoveAndFitTakesInItsPath(t *testing.T) {
	ball := thing("Ball", doc.BindingEntity, 0, 0, 0)
	ball.StandIn = doc.StandInSphere
	_, v := viewtest.New(scene(ball), 800, 300, New)
	shows := func(p vec) bool {
		at, _, inFront := v.Lens().Project(p)
		return inFront && v.Lens().Window().Contains(at)
	}
	assert.True(t, shows(vec{0, 0, 150}) && shows(vec{0, 300, 0}) && shows(vec{0, -300, 0}))

	d := scene(ball)
	keyed(d, "Ball", doc.PathLocation, doc.VectorValue(0, 0, 0), doc.VectorValue(0, 2000, 0))
	h, v := viewtest.New(d, 800, 300, New)
	h.Session.SelectBinding(0)
	v.Fit()
	h.Draw()
	assert.True(t, shows(vec{0, 0, 0}) && shows(vec{0, 2000, 0}))
}
