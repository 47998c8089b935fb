package look

import (
	"image"
	"image/color"
	"math"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"

	"cueline/internal/render/paint"
)

// Plated shows the rounded box behind a field, and its border, as one picture. Under software
// OpenGL, Fyne's shader for rounded boxes costs several times as much on every frame.
func Plated(field fyne.WidgetRenderer) fyne.WidgetRenderer {
	p := &plated{WidgetRenderer: field}
	for _, object := range field.Objects() {
		box, isBox := object.(*canvas.Rectangle)
		if !isBox || box.CornerRadius == 0 {
			break
		}
		p.boxes = append(p.boxes, box)
	}
	p.plate = &canvas.Raster{Generator: p.draw, ScaleMode: canvas.ImageScalePixels}
	return p
}

type plated struct {
	fyne.WidgetRenderer
	// boxes are the first of the field's objects, which it keeps in the colours of its state.
	boxes []*canvas.Rectangle
	plate *canvas.Raster
}

func (p *plated) Objects() []fyne.CanvasObject {
	return append([]fyne.CanvasObject{p.plate}, p.WidgetRenderer.Objects()[len(p.boxes):]...)
}

func (p *plated) Layout(size fyne.Size) {
	p.WidgetRenderer.Layout(size)
	p.plate.Resize(fyne.NewSize(float32(math.Round(float64(size.Width))), float32(math.Round(float64(size.Height)))))
}

func (p *plated) Refresh() {
	p.WidgetRenderer.Refresh()
	p.plate.Refresh()
}

func (p *plated) draw(width, height int) image.Image {
	img := image.NewRGBA(image.Rect(0, 0, max(width, 1), max(height, 1)))
	c := paint.New(img, float64(img.Rect.Dx())/max(float64(p.plate.Size().Width), 1))
	inside := c.Bounds()
	// A border is a larger box under the one that it goes round.
	for _, box := range slices.Backward(p.boxes) {
		radius, ink := float64(box.CornerRadius)-inside.X, box.FillColor
		if box.StrokeWidth > 0 {
			ink = box.StrokeColor
		}
		c.FillRoundRect(inside, radius, color.NRGBAModel.Convert(ink).(color.NRGBA))
		inside = inside.Inset(float64(box.StrokeWidth))
	}
	return img
}
