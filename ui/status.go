package ui

import (
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"cueline/internal/plot"
)

// statusBar sums up the document, and shows the latest message.
type statusBar struct {
	editor           *editor
	object           fyne.CanvasObject
	summary, message *widget.Label
}

func newStatusBar(e *editor) *statusBar {
	b := &statusBar{editor: e, summary: caption(""), message: widget.NewLabel("")}
	b.message.Truncation = fyne.TextTruncateEllipsis
	b.object = stacked(widget.NewSeparator(), container.NewBorder(nil, nil, b.summary, nil, b.message))
	return b
}

func setLabel(label *widget.Label, text string, importance widget.Importance) {
	if label.Text != text || label.Importance != importance {
		label.Importance = importance
		label.SetText(text)
	}
}

// oneLine keeps a message that quotes a user's text from growing the bar.
func oneLine(text string) string {
	const most = 300
	if len(text) > most {
		text = strings.ToValidUTF8(text[:most], "") + "…"
	}
	return strings.Join(strings.Fields(text), " ")
}

func (b *statusBar) say(text string)  { setLabel(b.message, oneLine(text), widget.MediumImportance) }
func (b *statusBar) warn(text string) { setLabel(b.message, oneLine(text), widget.DangerImportance) }

func (b *statusBar) summarise() {
	s := b.editor.session
	d, state := s.Document(), "valid"
	if errors := s.Program().Report().Errors(); errors > 0 {
		state = plot.Count(errors, "error")
	}
	parts := []string{state, plot.Count(len(d.Tracks), "track"), plot.Count(d.CountKeyframes(), "key"), d.Rate.String() + " fps"}
	if n := s.Selection().Keys.Len(); n > 0 {
		parts = append(parts, plot.Count(n, "key")+" selected")
	}
	setLabel(b.summary, strings.Join(parts, " · "), widget.LowImportance)
}

// tooltip floats over the window on a layer that takes no input; Fyne has none of its own.
type tooltip struct {
	editor *editor
	layer  *fyne.Container
	box    *fyne.Container
	back   *canvas.Rectangle
	label  *widget.Label
	wanted int // counts requests, so that an outdated one does nothing
}

func newTooltip(e *editor) *tooltip {
	t := &tooltip{editor: e, back: &canvas.Rectangle{CornerRadius: 4, StrokeWidth: 1}, label: widget.NewLabel("")}
	t.box = container.NewStack(t.back, t.label)
	t.box.Hide()
	t.layer = container.NewWithoutLayout(t.box)
	return t
}

func (t *tooltip) show(text string, at fyne.Position) {
	const delay = 550 * time.Millisecond
	if t.wanted++; t.box.Visible() {
		t.box.Hide()
	}
	if wanted := t.wanted; text != "" {
		time.AfterFunc(delay, func() {
			t.editor.post(func() {
				if wanted == t.wanted && !t.editor.desk.Dragging() {
					t.place(oneLine(text), at)
				}
			})
		})
	}
}

func (t *tooltip) place(text string, pointer fyne.Position) {
	const widest = 380
	t.back.FillColor, t.back.StrokeColor = t.editor.desk.Palette.Raised, t.editor.desk.Palette.GridStrong
	t.label.Wrapping = fyne.TextWrapOff
	t.label.SetText(text)
	size := t.label.MinSize()
	if size.Width > widest {
		t.label.Wrapping = fyne.TextWrapWord
		t.label.Resize(fyne.NewSize(widest, size.Height))
		t.label.Refresh()
		size = fyne.NewSize(widest, t.label.MinSize().Height)
	}
	at, room := pointer.Subtract(t.editor.app.Driver().AbsolutePositionForObject(t.layer)).AddXY(10, 18), t.layer.Size()
	if at.Y+size.Height > room.Height {
		at.Y -= size.Height + 26
	}
	t.box.Move(fyne.NewPos(max(min(at.X, room.Width-size.Width-2), 0), at.Y))
	t.box.Resize(size)
	t.box.Show()
	t.box.Refresh()
}
