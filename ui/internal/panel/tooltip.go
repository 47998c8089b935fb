package panel

import (
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"cueline/ui/internal/look"
	"cueline/ui/internal/shell"
)

// Tooltip floats over the window on a layer that takes no input; Fyne has none of its own.
type Tooltip struct {
	shell  *shell.Shell
	window fyne.Canvas
	Layer  *fyne.Container
	box    *fyne.Container
	back   *canvas.Rectangle
	label  *widget.Label
	wanted int // counts requests, so that an outdated one does nothing
}

// NewTooltip returns a hidden tooltip, which shows only while the pointer is in that window.
func NewTooltip(s *shell.Shell, window fyne.Canvas) *Tooltip {
	t := &Tooltip{shell: s, window: window, back: &canvas.Rectangle{CornerRadius: 4, StrokeWidth: 1}, label: widget.NewLabel("")}
	t.box = container.NewStack(t.back, t.label)
	t.box.Hide()
	t.Layer = container.NewWithoutLayout(t.box)
	return t
}

// Show shows a text after a moment, or hides it for none.
func (t *Tooltip) Show(text string, at fyne.Position) {
	const delay = 550 * time.Millisecond
	t.wanted++
	if t.box.Visible() {
		t.box.Hide()
	}
	if wanted := t.wanted; text != "" && t.shell.PointedCanvas() == t.window {
		time.AfterFunc(delay, func() {
			t.shell.Post(func() {
				if wanted == t.wanted && !t.shell.Editor.Dragging() {
					t.place(look.OneLine(text), at)
				}
			})
		})
	}
}

func (t *Tooltip) place(text string, pointer fyne.Position) {
	const widest = 380
	t.back.FillColor, t.back.StrokeColor = t.shell.Editor.Palette.Raised, t.shell.Editor.Palette.GridStrong
	t.label.Wrapping = fyne.TextWrapOff
	t.label.SetText(text)
	size := t.label.MinSize()
	if size.Width > widest {
		t.label.Wrapping = fyne.TextWrapWord
		t.label.Resize(fyne.NewSize(widest, size.Height))
		t.label.Refresh()
		size = fyne.NewSize(widest, t.label.MinSize().Height)
	}
	at := pointer.Subtract(fyne.CurrentApp().Driver().AbsolutePositionForObject(t.Layer)).AddXY(10, 18)
	room := t.Layer.Size()
	if at.Y+size.Height > room.Height {
		at.Y -= size.Height + 26
	}
	t.box.Move(fyne.NewPos(max(min(at.X, room.Width-size.Width-2), 0), at.Y))
	t.box.Resize(size)
	t.box.Show()
	t.window.Refresh(t.Layer) // Fyne does not know the canvas of a box that it has never drawn
}
