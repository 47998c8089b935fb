package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"

	"cueline/internal/view"
	"cueline/internal/view/layouts"
	"cueline/ui/internal/command"
	"cueline/ui/internal/look"
	"cueline/ui/internal/panel"
	"cueline/widgets"
)

const prefStageSize = "stageSize"

func stageWindowCommands(e *editor) []command.Command {
	w := &e.layout.stageWindow
	w.editor = e
	return []command.Command{{
		ID: "panel.stage-window", Label: "Stage in Its Own Window", Keys: "F8", Checked: w.isOpen,
		Run: command.Do(func() {
			if w.isOpen() {
				w.close()
			} else {
				w.open()
			}
		}),
	}}
}

// stageWindow is the second window. It has a surface of its own, since what OpenGL holds for one window is no use to another.
type stageWindow struct {
	editor *editor
	// window is made when it is first asked for, and then only hidden.
	window fyne.Window
	tips   *panel.Tooltip
	// surface is its own, and docked that of the main window.
	surface, docked *widgets.Surface
	shown           bool
}

func (w *stageWindow) isOpen() bool { return w.shown }

func (w *stageWindow) open() {
	e := w.editor
	if w.window == nil {
		w.build()
	}
	w.shown, e.shell.Second = true, w.window.Canvas()
	w.docked, e.layout.viewport = e.layout.viewport, w.surface
	e.layout.rearrange()
	w.window.Show()
	fitScreen(w.window)
}

// close brings the stage back to the main window.
func (w *stageWindow) close() {
	e := w.editor
	e.context.FinishDrag()
	overlays := w.window.Canvas().Overlays()
	for _, menu := range overlays.List() {
		overlays.Remove(menu)
	}
	w.window.Hide()
	w.shown, e.shell.Second, e.shell.Input.Over = false, nil, nil
	e.layout.viewport = w.docked
	e.layout.dock.Unfold(layouts.Stage)
	e.layout.rearrange()
	e.window.RequestFocus()
}

func (w *stageWindow) build() {
	e := w.editor
	w.window = newWindow(e.app)
	w.window.SetTitle("Stage – Cueline")
	canvas := w.window.Canvas()
	w.tips = panel.NewTooltip(e.shell, canvas)
	var stage fyne.CanvasObject
	stage, w.surface = e.shell.Surface(&distantStage{e.viewport, e}, 320, 180)
	buttons := container.NewHBox(layout.NewSpacer(), e.commands.bar(viewportButtons))
	w.window.SetPadded(false)
	w.window.SetContent(container.NewStack(look.Stacked(buttons, stage), w.tips.Layer))
	w.window.Resize(storedSize(e, prefStageSize, fyne.NewSize(960, 568)))
	w.window.SetCloseIntercept(w.close)
	w.window.SetOnDropped(func(_ fyne.Position, files []fyne.URI) { dropped(e, files) })
	e.commands.listenTo(canvas)
}

// raiseDialog brings the main window forward if a command from the second one has opened a dialog there.
func (w *stageWindow) raiseDialog() {
	if e := w.editor; w.shown && e.dialogs.Top() != nil {
		e.window.RequestFocus()
	}
}

// distantStage is the viewport in a window that the main one's dialogs do not cover.
type distantStage struct {
	view.ScrollingView
	editor *editor
}

func (s *distantStage) Guarded() view.View { return s.ScrollingView }

func (s *distantStage) Press(p view.Pointer) *view.Drag {
	e := s.editor
	if e.shell.Overlay() != nil {
		e.window.RequestFocus()
		return nil
	}
	e.shell.Canvas.Unfocus() // a field commits while its subject is still selected
	return s.ScrollingView.Press(p)
}
