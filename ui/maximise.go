package ui

import (
	"errors"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"cueline/internal/render/paint"
	"cueline/internal/view/layouts"
	"cueline/ui/internal/command"
	"cueline/widgets"
)

func maximiseCommands(e *editor) []command.Command {
	return []command.Command{{
		ID: "view.maximise", Label: "Maximise Panel", Keys: "Ctrl+Space",
		Checked: e.layout.dock.Maximised,
		Run: func() error {
			l := e.layout
			defer l.rearrange()
			if l.dock.Maximised() {
				l.dock.Restore()
				return nil
			}
			pointed, found := pointedPanel(e)
			if !found {
				return errors.New("point at the panel to maximise, and press " + e.context.KeyFor("view.maximise"))
			}
			l.dock.Maximise(pointed, l.dock.content)
			e.SetStatus(e.context.KeyFor("view.maximise") + " brings the other panels back.")
			return nil
		},
	}}
}

// pointedPanel returns the panel of the main window that the pointer is on.
func pointedPanel(e *editor) (layouts.Panel, bool) {
	d := &e.layout.dock
	at := e.shell.Input.Pointer.Subtract(e.app.Driver().AbsolutePositionForObject(d.object))
	point := paint.Pt(float64(at.X), float64(at.Y))
	if e.shell.PointedCanvas() != e.shell.Canvas {
		return 0, false
	}
	if d.placed.Transport.Contains(point) {
		return layouts.Timeline, true
	}
	i := slices.IndexFunc(d.placed.Panels[:], func(box paint.Rect) bool { return box.W > 0 && box.Contains(point) })
	return layouts.Panel(i), i >= 0
}

// pointerWatch lies behind a panel of Fyne's own widgets, which tell nobody where the pointer is.
type pointerWatch struct {
	widget.BaseWidget
	input *widgets.Input
}

func newPointerWatch(input *widgets.Input) *pointerWatch {
	w := &pointerWatch{input: input}
	w.ExtendBaseWidget(w)
	return w
}

func (w *pointerWatch) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(container.NewWithoutLayout())
}
func (w *pointerWatch) MouseIn(e *desktop.MouseEvent) { w.MouseMoved(e) }
func (w *pointerWatch) MouseMoved(e *desktop.MouseEvent) {
	w.input.Pointer, w.input.Canvas = e.AbsolutePosition, nil
}
func (w *pointerWatch) MouseOut() {}
