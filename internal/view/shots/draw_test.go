package shots

import (
	"image"
	"image/color"
	"image/draw"
	"testing"

	"github.com/stretchr/testify/assert"

	"cueline/doc"
)

func TestAThumbnailOfAnotherSizeIsNotCropped(t *testing.T) {
	red := color.RGBA{R: 255, A: 255}
	thumb, into := image.NewRGBA(image.Rect(0, 0, 160, 90)), image.NewRGBA(image.Rect(0, 0, 80, 45))
	draw.Draw(thumb, image.Rect(150, 80, 160, 90), image.NewUniform(red), image.Point{}, draw.Src)
	drawWhole(into, into.Rect, thumb)
	assert.Equal(t, red, into.RGBAAt(78, 43), "its corner is in the corner")
}

func TestASecondCameraKeepsItsWholeName(t *testing.T) {
	assert.Equal(t, "Camera.2", cameraName(doc.Shot{CameraBindingID: "Binding.Camera.2"}))
	assert.Equal(t, "Crane", cameraName(doc.Shot{CameraBindingID: "Binding.Camera.Crane"}))
}

func TestTheRulerLeavesOutANumberThatThePlayheadsLabelTouches(t *testing.T) {
	b := newBench(edited(t))
	inkAfter100 := func(playhead float64) (pixels int) {
		b.strip.transport().SeekEdit(playhead)
		b.Draw()
		for x := 3; x < 9; x++ {
			for y := 3; y < 14; y++ {
				if color.NRGBAModel.Convert(b.Image.At(int(b.strip.X(100))+x, y)) != b.Palette.Panel {
					pixels++
				}
			}
		}
		return pixels
	}
	assert.Positive(t, inkAfter100(50))
	assert.Zero(t, inkAfter100(97), "15 pixels before it")
}
