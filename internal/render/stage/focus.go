package stage

import (
	"image"

	"cueline/internal/pose"
	"cueline/internal/render/raster"
)

// farConfusion returns a thin lens's circle of confusion for what is infinitely far, as a fraction of the picture's width.
func farConfusion(camera *pose.Camera) float64 {
	const millimetresPerCentimetre = 10
	if !(camera.Aperture > 0 && camera.FocusDistance > 0) {
		return 0
	}
	focal := Millimetres(camera.FieldOfView)
	// A lens cannot focus as near as its focal length; this stops at life size.
	beyondFocal := max(camera.FocusDistance*millimetresPerCentimetre-focal, focal)
	return focal * focal / (camera.Aperture * beyondFocal) / filmWidth
}

// defocus gives a camera's picture its depth of field, if it has any.
func (s *drawing) defocus(img *image.RGBA, scale float64) {
	if confusion := farConfusion(&s.eye); s.throughCamera && confusion > 0 {
		s.solids.Defocus(img, raster.Focus{Distance: s.eye.FocusDistance, FarDiameter: confusion * s.lens.window.W * scale})
	}
}
