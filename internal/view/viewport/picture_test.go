package viewport

import (
	"image"
	"image/color"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"cueline/internal/render/paint"
	"cueline/internal/render/stage"
	"cueline/internal/view"
)

func TestACleanPictureHasNothingOverIt(t *testing.T) {
	h, v := throughCamera(walking)
	h.Session.SelectBinding(1)
	rendered, s := image.NewRGBA(h.Image.Rect), stage.New(h.Session.Program())
	s.ThroughCamera, s.NoLabels, s.NoOverlays, s.NoAxes = true, true, true, true
	s.Draw(rendered, 1, 0)
	clean := func() bool {
		h.Draw()
		return slices.Equal(rendered.Pix, h.Image.Pix)
	}
	assert.False(t, clean())
	v.Clean = true
	assert.True(t, clean())

	assert.NotEqual(t, v.Hover(view.Nowhere), v.Hover(view.Pointer{Point: paint.Pt(20, 20)}), "entering draws the view again")
	assert.False(t, clean(), "the selection's gizmo shows under the pointer")
	v.Hover(view.Nowhere)
	assert.True(t, clean())
	v.Thirds = true
	assert.False(t, clean(), "the user asked for this guide")
}

func TestThePanelsColourSurroundsThePicture(t *testing.T) {
	h, v := throughCamera(nil)
	h.Image = image.NewRGBA(image.Rect(0, 0, 800, 360))
	h.Draw()
	assert.Equal(t, paint.Box(80, 0, 640, 360), v.PictureIn(800, 360))
	assert.Equal(t, v.PictureIn(800, 360), v.Lens().Window())
	assert.Equal(t, color.RGBA(h.Palette.Panel), h.Image.RGBAAt(40, 180))
}
