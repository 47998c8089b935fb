package stage

import (
	"image"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/character/builtin"
	"cueline/internal/dev/testkit"
	"cueline/internal/pose"
	"cueline/internal/render/paint"
)

// facingCamera has a model face a camera from 320 away, where a centimetre is a pixel and a height of 100 is in the middle.
func facingCamera(model string, change func(*doc.Binding)) *doc.Document {
	hero := at("hero", "", 320, 0, 0, turned(0, 180, 0))
	hero.Model, hero.StandIn = model, doc.StandInBox
	change(&hero)
	return sceneOf(hero, at("Cam", "", 0, 0, 100, seeing(90)))
}

func asItIs(*doc.Binding) {}

func drawnWithModels(d *doc.Document, frame float64) (*Stage, *image.RGBA) {
	s := New(engine.Compile(d))
	s.ThroughCamera = true
	s.SetModels(pose.Files("shot.json"))
	return s, picture(s, 640, 360, frame)
}

func TestAModelShowsInItsOwnColoursOrAsItsStandIn(t *testing.T) {
	const chest, ground = 155, 298
	s, img := drawnWithModels(facingCamera(builtin.Figure, asItIs), 0)
	assert.Equal(t, []string{"hero", ""}, []string{picked(s, 320, chest), picked(s, 320, ground)})
	tunic, face := img.RGBAAt(320, chest), img.RGBAAt(320, 121)
	assert.Greater(t, tunic.B, tunic.R)
	assert.Greater(t, face.R, face.B)

	s, _ = drawnWithModels(facingCamera("gone.glb", asItIs), 0)
	assert.Equal(t, []string{"", "hero"}, []string{picked(s, 320, chest), picked(s, 320, ground)})

	s, _ = drawnWithModels(facingCamera(builtin.Figure, func(b *doc.Binding) { b.HiddenNodes = []string{"Figure"} }), 0)
	assert.Equal(t, []string{"", ""}, []string{picked(s, 320, chest), picked(s, 320, ground)})
}

func TestAClipMovesWhatIsDrawn(t *testing.T) {
	d := facingCamera(builtin.Figure, func(b *doc.Binding) {
		b.Rest.Rotation.Yaw, b.Clips = 90, []doc.Clip{doc.NewClip("c", "WalkForward", 0, 30)}
	})
	s, _ := drawnWithModels(d, 30)
	assert.Equal(t, []string{"", "hero"}, []string{picked(s, 320, 155), picked(s, 440, 155)})
}

func TestTheNearestJointIsPicked(t *testing.T) {
	s, _ := drawnWithModels(facingCamera(builtin.Figure, asItIs), 0)
	// The right hand's slot is 25.5 aside and 82.5 up, and shows on the left.
	for _, pointer := range []paint.Point{{X: 294, Y: 199}, {X: 280, Y: 205}} {
		joint, found := s.PickJoint(pointer, "")
		require.True(t, found)
		assert.Equal(t, []string{"hero", "@rightGrip"}, []string{joint.BindingID, joint.Name})
		assert.InDeltaSlice(t, []float64{294.5, 197.5}, []float64{joint.At.X, joint.At.Y}, 1e-3)
	}
	_, found := s.PickJoint(paint.Point{X: 294, Y: 199}, "hero")
	assert.False(t, found)
	_, found = s.PickJoint(paint.Point{X: 200, Y: 199}, "")
	assert.False(t, found)
}

func TestIKTargetsAreNotOfferedAsJoints(t *testing.T) {
	s, _ := drawnWithModels(facingCamera(testkit.Shared(t, "models", "Knight.glb"), asItIs), 0)
	var names []string
	for _, joint := range s.Joints("hero") {
		names = append(names, joint.Name)
	}
	assert.Subset(t, names, []string{"@rightGrip", "@head", "@hips"})
	assert.NotContains(t, names, "handIK.r")
	assert.NotContains(t, names, "1H_Sword")
}

func TestLightTracksLightTheStage(t *testing.T) {
	d := facingCamera(builtin.Figure, asItIs)
	d.Bindings = append(d.Bindings, at("lamp", "", 150, 90, 150))
	animate(d, "lamp", doc.PathLightColor, doc.VectorValue(1, 0, 0))
	animate(d, "lamp", doc.PathLightIntensity, doc.FloatValue(0), doc.FloatValue(2))
	_, off := drawnWithModels(d, 0)
	_, on := drawnWithModels(d, 10)
	for _, y := range []int{155, 340} { // the chest, and the ground
		assert.Greater(t, on.RGBAAt(330, y).R, off.RGBAAt(330, y).R+20)
		assert.Equal(t, on.RGBAAt(330, y).B, off.RGBAAt(330, y).B)
	}
}

func BenchmarkDrawKnights(b *testing.B) {
	path := testkit.Shared(b, "cases", "scenes", "hand-over.json")
	s, img := New(engine.Compile(testkit.Open(b, path))), image.NewRGBA(image.Rect(0, 0, 1000, 450))
	s.SetModels(pose.Files(path))
	s.Draw(img, 1, 0)
	for frame := 0; b.Loop(); frame++ {
		s.Draw(img, 1, float64(frame%120))
	}
}
