package form

import (
	"cmp"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"cueline/internal/view/style"
	"cueline/ui/internal/look"
)

// CreateRenderer is part of fyne.Widget.
func (en *Entry) CreateRenderer() fyne.WidgetRenderer {
	return &markedRenderer{
		WidgetRenderer: look.RasterBackground(en.Entry.CreateRenderer()), entry: en,
		outline: canvas.Rectangle{StrokeWidth: 2, CornerRadius: 4}, unit: canvas.Text{TextSize: style.SmallText},
	}
}

// markedRenderer outlines a refused entry; Fyne marks none while it has the focus. It shows the unit too.
type markedRenderer struct {
	fyne.WidgetRenderer
	entry   *Entry
	outline canvas.Rectangle
	unit    canvas.Text
	clip    container.Clip
	wheel   wheelArea
	drag    dragArea
}

func (r *markedRenderer) Objects() []fyne.CanvasObject {
	en := r.entry
	objects := r.directInput(slices.Clone(r.WidgetRenderer.Objects()))
	if en.unit != Plain {
		r.unit.Text = en.unit.label()
		r.unit.Color = en.shell.Editor.Palette.Dim
		size := r.unit.MinSize()
		at := fyne.NewPos(en.Size().Width-size.Width-6, (en.Size().Height-size.Height)/2)
		if fyne.MeasureText(cmp.Or(en.Text, en.PlaceHolder), theme.TextSize(), en.TextStyle).Width+8 < at.X {
			r.unit.Resize(size)
			r.unit.Move(at)
			objects = append(objects, &r.unit)
		}
	}
	if en.err != nil {
		r.outline.StrokeColor = en.shell.Editor.Palette.Error
		r.outline.Resize(en.Size())
		objects = append(objects, &r.outline)
	}
	return objects
}

// directInput lets the wheel through to the page, where the scroller of Fyne's entry would swallow it. It gives a number its input.
func (r *markedRenderer) directInput(objects []fyne.CanvasObject) []fyne.CanvasObject {
	en := r.entry
	for i, object := range objects {
		// Only typing needs the scroller, to keep the caret in view.
		if scroll, ok := object.(*container.Scroll); ok && (!en.focused() || en.number != nil && !en.typed) {
			r.clip.Content = scroll.Content
			r.clip.ExtendBaseWidget(&r.clip)
			if r.clip.Position() != scroll.Position() {
				r.clip.Move(scroll.Position())
			}
			r.clip.Resize(scroll.Size())
			objects[i] = &r.clip
		}
	}
	if n := en.number; n != nil && n.takesWheel() {
		objects = append(objects, r.wheel.cover(n, &r.wheel))
	}
	if n := en.number; n != nil && n.scrubs() {
		objects = append(objects, r.drag.cover(n, &r.drag))
	}
	return objects
}
