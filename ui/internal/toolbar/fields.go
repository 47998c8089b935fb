package toolbar

import (
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"cueline/internal/editor/tool"
	"cueline/ui/internal/form"
	"cueline/ui/internal/look"
	"cueline/ui/internal/shell"
)

const (
	sliderWidth = 230
	fieldWidth  = 68
)

// fields returns a label and a field for each parameter, and then the tool's buttons.
func fields(f *form.Form, s *shell.Shell, live *tool.Live) (objects []fyne.CanvasObject) {
	for i, p := range live.Parameters {
		get := func() float64 { return live.Value(i) }
		set := func(value float64) error { return live.Set(i, value) }
		objects = append(objects, look.Caption(p.Label))
		if p.Slider {
			slider := f.Slider(form.Range{Min: p.Min, Max: p.Max, Step: p.Step, Unit: form.Unit(p.Unit)}, get, set)
			objects = append(objects, look.WithWidth(sliderWidth, slider))
		} else {
			field := numberField(f, p, get, set)
			previewTyping(s, field, form.Unit(p.Unit), set)
			objects = append(objects, look.WithWidth(fieldWidth, field))
		}
	}
	for _, field := range f.Entries() {
		field.InToolBar = true
	}
	for _, b := range live.Buttons {
		objects = append(objects, newButton(s, b.Label, func() {
			s.Canvas.Unfocus() // what was typed counts
			live.Press(b)
			f.Refresh(true)
		}).outlined())
	}
	return objects
}

func numberField(f *form.Form, p tool.Parameter, get func() float64, set func(float64) error) *form.Entry {
	switch {
	case p.Whole:
		return f.Whole(func() int { return int(get()) }, func(value int) error { return set(float64(value)) })
	case p.Unit == tool.Frames:
		return f.FractionalFrame(get, set)
	default:
		return f.Measure(form.Unit(p.Unit), get, set)
	}
}

// previewTyping sets a parameter with each character. Half a number, or a change such as *=2, waits for Enter or Tab.
func previewTyping(s *shell.Shell, field *form.Entry, unit form.Unit, set func(float64) error) {
	field.OnChanged = func(text string) {
		change, err := form.ParseChange(text, unit, s.Editor.Session.Document().Rate)
		if err == nil && s.Canvas.Focused() == field {
			_ = set(change(math.NaN())) // the field gives the reason when it is committed
		}
	}
}

// button keeps only Space when it is reached with Tab, and leaves the other keys to the window.
type button struct {
	widget.Button
	shell *shell.Shell
}

func newButton(s *shell.Shell, label string, run func()) *button {
	b := &button{shell: s}
	b.Text, b.OnTapped = label, run
	b.ExtendBaseWidget(b)
	return b
}

// outlined sets the button off from the bar, whose tint is close to its own colour.
func (b *button) outlined() fyne.CanvasObject {
	radius := theme.Size(theme.SizeNameInputRadius)
	return container.NewStack(b, &canvas.Rectangle{StrokeColor: b.shell.Editor.Palette.Dim, StrokeWidth: 1, CornerRadius: radius})
}

func (b *button) TypedKey(event *fyne.KeyEvent) {
	if event.Name == fyne.KeySpace {
		b.Button.TypedKey(event)
	} else {
		b.shell.TypedKey(event)
	}
}
