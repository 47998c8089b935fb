package look

import (
	"image"
	"image/color"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"

	"cueline/internal/render/paint"
	"cueline/widgets"
)

// RasterBackground shows the rounded box behind a field, and its border, as one picture. Under software
// OpenGL, Fyne's shader for rounded boxes costs several times as much on every frame.
func RasterBackground(field fyne.WidgetRenderer) fyne.WidgetRenderer {
	p := &rasterBackground{WidgetRenderer: field}
	for _, object := range field.Objects() {
		box, isBox := object.(*canvas.Rectangle)
		if !isBox || box.CornerRadius == 0 {
			break
		}
		p.boxes = append(p.boxes, box)
	}
	p.raster = &canvas.Raster{Generator: p.draw, ScaleMode: canvas.ImageScalePixels}
	return p
}

type rasterBackground struct {
	fyne.WidgetRenderer
	// boxes are the first of the field's objects, which it keeps in the colours of its state.
	boxes  []*canvas.Rectangle
	raster *canvas.Raster
}

func (p *rasterBackground) Objects() []fyne.CanvasObject {
	return append([]fyne.CanvasObject{p.raster}, p.WidgetRenderer.Objects()[len(p.boxes):]...)
}

func (p *rasterBackground) Layout(size fyne.Size) {
	p.WidgetRenderer.Layout(size)
	p.raster.Resize(widgets.WholePixels(size))
}

func (p *rasterBackground) Refresh() {
	p.WidgetRenderer.Refresh()
	p.raster.Refresh()
}

func (p *rasterBackground) draw(width, height int) image.Image {
	img := image.NewRGBA(image.Rect(0, 0, max(width, 1), max(height, 1)))
	c := paint.New(img, float64(img.Rect.Dx())/max(float64(p.raster.Size().Width), 1))
	inside := c.Bounds()
	fill := func(radius float32, colour color.Color) {
		c.FillRoundRect(inside, float64(radius)-inside.X, color.NRGBAModel.Convert(colour).(color.NRGBA))
	}
	// Fyne gives a dropdown no border.
	if len(p.boxes) > 0 && !slices.ContainsFunc(p.boxes, func(box *canvas.Rectangle) bool { return box.StrokeWidth > 0 }) {
		fill(p.boxes[0].CornerRadius, theme.Color(theme.ColorNameInputBorder))
		inside = inside.Inset(1)
		fill(p.boxes[0].CornerRadius, theme.Color(theme.ColorNameInputBackground))
	}
	// A border is a larger box under the one that it goes round.
	for _, box := range slices.Backward(p.boxes) {
		colour := box.FillColor
		if box.StrokeWidth > 0 {
			colour = box.StrokeColor
		}
		fill(box.CornerRadius, colour)
		inside = inside.Inset(float64(box.StrokeWidth))
	}
	return img
}
