package look

import (
	"image"
	"image/color"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"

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
	// A border is a larger box under the one that it goes round.
	for _, box := range slices.Backward(p.boxes) {
		radius := float64(box.CornerRadius) - inside.X
		colour := box.FillColor
		if box.StrokeWidth > 0 {
			colour = box.StrokeColor
		}
		c.FillRoundRect(inside, radius, color.NRGBAModel.Convert(colour).(color.NRGBA))
		inside = inside.Inset(float64(box.StrokeWidth))
	}
	return img
}
