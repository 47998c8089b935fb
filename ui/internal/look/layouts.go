package look

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
)

// Stacked puts top above rest, with no padding between.
func Stacked(top, rest fyne.CanvasObject) fyne.CanvasObject {
	return container.New(headed{}, top, rest)
}

type headed struct{}

func (headed) MinSize(objects []fyne.CanvasObject) fyne.Size {
	top := objects[0].MinSize()
	rest := objects[1].MinSize()
	return fyne.NewSize(max(top.Width, rest.Width), top.Height+rest.Height)
}

func (headed) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	height := objects[0].MinSize().Height
	objects[0].Resize(fyne.NewSize(size.Width, height))
	objects[1].Move(fyne.NewPos(0, height))
	objects[1].Resize(fyne.NewSize(size.Width, size.Height-height))
}

// Footed lays its first object over its second, which keeps its least height, with no padding between.
type Footed struct{ headed }

// Layout is part of fyne.Layout.
func (Footed) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	height := objects[1].MinSize().Height
	objects[0].Resize(fyne.NewSize(size.Width, size.Height-height))
	objects[1].Move(fyne.NewPos(0, size.Height-height))
	objects[1].Resize(fyne.NewSize(size.Width, height))
}

// sized gives its one object a least width or height of its own choosing; 0 leaves the object's.
type sized fyne.Size

// WithHeight gives an object a least height.
func WithHeight(height float32, object fyne.CanvasObject) fyne.CanvasObject {
	return container.New(sized{Height: height}, object)
}

// WithWidth gives an object a least width.
func WithWidth(width float32, object fyne.CanvasObject) fyne.CanvasObject {
	return container.New(sized{Width: width}, object)
}

func (s sized) MinSize(objects []fyne.CanvasObject) fyne.Size {
	size := objects[0].MinSize()
	if s.Width > 0 {
		size.Width = s.Width
	}
	if s.Height > 0 {
		size.Height = s.Height
	}
	return size
}

func (sized) Layout(objects []fyne.CanvasObject, size fyne.Size) { objects[0].Resize(size) }
