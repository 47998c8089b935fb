package cast

import (
	"testing"

	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/character/builtin"
	"cueline/internal/model/kinds"
	"cueline/internal/pose"
)

func TestDepthOfFieldStartsOnTheSubjectsHeadAndKeepsItsKeys(t *testing.T) {
	d := doc.New(doc.NewSequence("S", "", 30, 60))
	actor := doc.NewBinding("Actor", doc.BindingEntity, "Actor.A")
	actor.Model, actor.Rest = builtin.Figure, new(doc.DefaultPose())
	actor.Rest.Location.X = 500
	d.Bindings = []doc.Binding{doc.NewBinding("Camera", doc.BindingCamera, "Camera"), actor}
	after := func(d *doc.Document, err error) Stage {
		require.NoError(t, err)
		return Stage{Poser: pose.Compile(engine.Compile(d), pose.Files("")).Poser()}
	}
	lens := func(s Stage) []float64 {
		c := s.Poser.CameraOf(0, s.time())
		return []float64{c.FocusDistance, c.Aperture}
	}
	s := after(after(d, nil).SetDepthOfField(0, true))
	require.Equal(t, Target{"Actor", "@head"}, FocusOf(&s.document().Bindings[0]))
	s = after(after(s.SetLensNumber(0, kinds.Aperture, 8)).SetFocus(0, Target{}))
	require.InDeltaSlice(t, []float64{500, 8}, lens(s), 3, "it stays where the head was")
	off := after(s.SetDepthOfField(0, false))
	require.Equal(t, []float64{0, 0}, lens(off))
	require.Equal(t, lens(s), lens(after(off.SetDepthOfField(0, true))))
}
