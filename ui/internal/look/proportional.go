package look

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
)

// Proportional lays objects out in a row, whose width they divide in these proportions.
type Proportional []float32

// MinSize is part of fyne.Layout.
func (p Proportional) MinSize(objects []fyne.CanvasObject) (size fyne.Size) {
	for _, object := range objects {
		size = fyne.NewSize(size.Width+object.MinSize().Width, max(size.Height, object.MinSize().Height))
	}
	return size
}

// Layout is part of fyne.Layout.
func (p Proportional) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	var total, x float32
	for _, part := range p {
		total += part
	}
	room := size.Width - theme.Padding()*float32(len(p)-1)
	for i, object := range objects {
		width := float32(int(room * p[i] / total)) // whole, so that a raster stays sharp
		object.Move(fyne.NewPos(x, 0))
		object.Resize(fyne.NewSize(width, size.Height))
		x += width + theme.Padding()
	}
}
