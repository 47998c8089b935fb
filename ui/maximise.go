package ui

import (
	"errors"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"cueline/ui/internal/command"
	"cueline/widgets"
)

func maximiseCommands(e *editor) []command.Command {
	return []command.Command{{
		ID: "view.maximise", Label: "Maximise Panel", Keys: "Ctrl+Space",
		Checked: func() bool { return e.layout != nil && e.layout.panels.alone != nil },
		Run: func() error {
			p := &e.layout.panels
			if p.alone != nil {
				p.show(nil)
				return nil
			}
			i := slices.IndexFunc(p.all, func(panel *fyne.Container) bool {
				at := e.shell.Input.Pointer.Subtract(e.app.Driver().AbsolutePositionForObject(panel))
				size := panel.Size()
				return at.X >= 0 && at.Y >= 0 && at.X < size.Width && at.Y < size.Height
			})
			if i < 0 {
				return errors.New("point at the panel to maximise, and press " + e.context.KeyFor("view.maximise"))
			}
			p.show(p.all[i])
			e.SetStatus(e.context.KeyFor("view.maximise") + " brings the other panels back.")
			return nil
		},
	}}
}

// panels is the parts of the window that can fill it.
type panels struct {
	// holder shows whole, or else the content of the panel that is alone.
	holder *fyne.Container
	whole  fyne.CanvasObject
	all    []*fyne.Container
	alone  *fyne.Container
}

// add returns a place for a panel, which follows the pointer also where its content does not.
func (p *panels) add(e *editor, content fyne.CanvasObject) fyne.CanvasObject {
	p.all = append(p.all, container.NewStack(content))
	return container.NewStack(newPointerWatch(e.shell.Input), p.all[len(p.all)-1])
}

func (p *panels) show(alone *fyne.Container) {
	if p.alone != nil {
		p.alone.Objects = p.holder.Objects
		p.holder.Objects = []fyne.CanvasObject{p.whole}
	}
	p.alone = alone
	if alone != nil {
		p.holder.Objects, alone.Objects = alone.Objects, nil
	}
	p.holder.Refresh()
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
func (w *pointerWatch) MouseIn(e *desktop.MouseEvent)    { w.MouseMoved(e) }
func (w *pointerWatch) MouseMoved(e *desktop.MouseEvent) { w.input.Pointer = e.AbsolutePosition }
func (w *pointerWatch) MouseOut()                        {}
