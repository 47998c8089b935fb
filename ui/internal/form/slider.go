package form

import (
	"cmp"
	"fmt"
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"cueline/internal/view/words"
	"cueline/ui/internal/look"
	"cueline/ui/internal/shell"
)

// Range is what a slider can give.
type Range struct {
	Min, Max float64
	// Step is a hundredth of the range if it is 0.
	Step float64
	Unit Unit
}

// Slider returns a slider with a field for its number. Both call set as they change, so that a preview can follow.
func (f *Form) Slider(r Range, get func() float64, set func(float64) error) fyne.CanvasObject {
	report := f.Reporter()
	bar := NewSliderBar(f.shell, r)
	bar.Value = get()
	show := func() {
		if value := min(max(get(), r.Min), r.Max); bar.Value != value {
			bar.Value = value
			bar.Refresh()
		}
	}
	field := f.Measure(r.Unit, get, func(value float64) error {
		if value < r.Min || value > r.Max {
			return fmt.Errorf("this goes from %s to %s", words.Short(r.Min, 7), words.Short(r.Max, 7))
		}
		defer show()
		return set(value)
	})
	field.number.size = cmp.Or(r.Step, math.Pow10(int(math.Round(math.Log10(bar.Step)))))
	bar.OnChanged = func(value float64) {
		if f.shell.Canvas.Focused() == field {
			f.shell.Canvas.Unfocus()
		}
		report(set(value))
		f.Refresh(true)
	}
	field.OnChanged = func(text string) {
		// Half a number, or a change such as *=2, waits for Enter.
		change, err := ParseChange(text, r.Unit, f.shell.Editor.Session.Document().Rate)
		if err != nil || f.shell.Canvas.Focused() != field {
			return
		}
		if value := change(math.NaN()); value >= r.Min && value <= r.Max && value != get() {
			report(set(value))
			show()
		}
	}
	f.Watch(show)
	return container.NewBorder(nil, nil, nil, look.WithWidth(62, field), bar)
}

// SliderBar is a slider with no field. It keeps only the arrow keys.
type SliderBar struct {
	widget.Slider
	shell *shell.Shell
}

// NewSliderBar returns a slider that belongs to no form.
func NewSliderBar(s *shell.Shell, r Range) *SliderBar {
	bar := &SliderBar{shell: s}
	bar.Min, bar.Max = r.Min, r.Max
	bar.Step = cmp.Or(r.Step, (r.Max-r.Min)/100)
	bar.ExtendBaseWidget(bar)
	return bar
}

// CreateRenderer is part of fyne.Widget.
func (s *SliderBar) CreateRenderer() fyne.WidgetRenderer {
	return look.VisibleTrack(s.Slider.CreateRenderer())
}

// TypedKey is part of fyne.Focusable.
func (s *SliderBar) TypedKey(event *fyne.KeyEvent) {
	if event.Name == fyne.KeyLeft || event.Name == fyne.KeyRight {
		s.Slider.TypedKey(event)
	} else {
		passOn(s.shell, event)
	}
}
