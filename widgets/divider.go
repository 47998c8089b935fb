package widgets

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// Divider is the bar between two panels, which is dragged to resize them.
type Divider struct {
	widget.BaseWidget
	upright bool
	// begin starts a drag, and returns what is told how far it has gone.
	begin func() (move func(by float64))

	bar     canvas.Rectangle
	hovered bool
	from    fyne.Position
	move    func(by float64)
}

// NewDivider returns a divider. Each drag calls begin, and then tells its result how far the pointer has gone, right or down.
func NewDivider(upright bool, begin func() (move func(by float64))) *Divider {
	d := &Divider{upright: upright, begin: begin}
	d.ExtendBaseWidget(d)
	return d
}

// CreateRenderer is part of fyne.Widget.
func (d *Divider) CreateRenderer() fyne.WidgetRenderer {
	d.colour()
	return widget.NewSimpleRenderer(&d.bar)
}

// Refresh is part of fyne.Widget.
func (d *Divider) Refresh() {
	d.colour()
	d.BaseWidget.Refresh()
}

func (d *Divider) colour() {
	d.bar.FillColor = theme.Color(theme.ColorNameShadow)
	if d.hovered || d.move != nil {
		d.bar.FillColor = theme.Color(theme.ColorNameFocus)
	}
}

// Dragged is part of fyne.Draggable.
func (d *Divider) Dragged(e *fyne.DragEvent) {
	if d.move == nil {
		d.from = e.AbsolutePosition.Subtract(e.Dragged)
		d.move = d.begin()
	}
	if by := e.AbsolutePosition.Subtract(d.from); d.upright {
		d.move(float64(by.X))
	} else {
		d.move(float64(by.Y))
	}
}

// DragEnd is part of fyne.Draggable.
func (d *Divider) DragEnd() {
	d.move = nil
	d.Refresh()
}

// Cursor is part of desktop.Cursorable.
func (d *Divider) Cursor() desktop.Cursor {
	if d.upright {
		return desktop.HResizeCursor
	}
	return desktop.VResizeCursor
}

// MouseIn is part of desktop.Hoverable.
func (d *Divider) MouseIn(*desktop.MouseEvent) {
	d.hovered = true
	d.Refresh()
}

// MouseMoved is part of desktop.Hoverable.
func (d *Divider) MouseMoved(*desktop.MouseEvent) {}

// MouseOut is part of desktop.Hoverable.
func (d *Divider) MouseOut() {
	d.hovered = false
	d.Refresh()
}
