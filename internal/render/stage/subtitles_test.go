package stage

import (
	"image"
	"image/color"
	"testing"

	"github.com/stretchr/testify/assert"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/pose"
	"cueline/internal/render/paint"
)

func TestTheCameraViewHasTheSequencesAspect(t *testing.T) {
	d := sceneOf(at("Cam", "", 0, 0, 100))
	d.AspectRatio = 2.5
	s, _ := drawnThroughCamera(d)
	assert.Equal(t, paint.Box(0, 52, 640, 256), s.Lens().Window())
}

func brightest(img *image.RGBA, box image.Rectangle) (most uint8) {
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			most = max(most, img.RGBAAt(x, y).B)
		}
	}
	return most
}

func TestAFadeDarkensAllButTheSubtitles(t *testing.T) {
	d := sceneOf(at("Cam", "", 0, 0, 100), at("Actor.A", "", 400, 0, 0), doc.NewBinding("G", doc.BindingGlobal, ""))
	animate(d, "G", doc.PathFade, doc.FloatValue(0), doc.FloatValue(1))
	animate(d, "Actor.A", doc.PathSubtitle, doc.StringValue(""), doc.StringValue("Hello"), doc.StringValue(""))
	s, unfaded := drawnThroughCamera(d)
	s.NoLabels, s.NoOverlays = true, true
	assert.InDelta(t, float64(unfaded.RGBAAt(600, 20).B)/2, picture(s, 640, 360, 5).RGBAAt(600, 20).B, 1)
	speaking := picture(s, 640, 360, 10)
	assert.Zero(t, brightest(speaking, image.Rect(0, 0, 640, 280)))
	assert.Greater(t, brightest(speaking, image.Rect(280, 300, 360, 350)), uint8(240))
	assert.Zero(t, brightest(picture(s, 640, 360, 20), speaking.Rect))
}

func TestAnOrthographicViewShowsOneSizeAtAnyDepth(t *testing.T) {
	ball := func(id string, x, y float64) doc.Binding {
		b := at(id, "", x, y, 0)
		b.StandIn = doc.StandInSphere
		return b
	}
	s := New(engine.Compile(sceneOf(ball("near", -3000, -100), ball("far", 3000, 100), ball("hidden", 0, -100))))
	s.SetViewpoint(Viewpoint{Distance: 792, Orthographic: true})
	img := picture(s, 640, 360, 0)
	for node, middle := range []float64{220, 420} {
		for aside, want := range map[float64]int{-22: none, -18: node, 18: node, 22: none} {
			assert.Equal(t, want, s.solids.nodeAt(paint.Pt(middle+aside, 180)), "a ball's radius is 20")
		}
	}
	assert.Greater(t, color.GrayModel.Convert(img.At(420, 166)).(color.Gray).Y,
		color.GrayModel.Convert(img.At(420, 194)).(color.Gray).Y, "lit from above")
}

func TestACastLendsItsModels(t *testing.T) {
	d := sceneOf(at("a", "", 0, 0, 0))
	d.Bindings[0].Model = "cueline:figure"
	s := New(engine.Compile(sceneOf(at("a", "", 500, 0, 0))))
	picture(s, 200, 200, 0)
	assert.Empty(t, s.Joints("a"))
	s.Source = pose.Compile(engine.Compile(d), pose.Files("")).Poser()
	picture(s, 200, 200, 0)
	assert.NotEmpty(t, s.Joints("a"))
	assert.Equal(t, vec{500, 0, 0}, s.poses[0].Origin)
}
