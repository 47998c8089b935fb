package form

import (
	"errors"
	"math"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"

	"cueline/internal/view/style"
	"cueline/internal/view/words"
	"cueline/ui/internal/look"
)

// Adjust returns a field for the numbers of several things at once: *=2 doubles each. Where they differ, get returns NaN.
func (f *Form) Adjust(unit Unit, get func() float64, set func(change func(old float64) float64) error) *Entry {
	en := f.Text(func() string {
		if number := get(); !math.IsNaN(number) {
			return words.Short(number, 7)
		}
		return ""
	}, func(text string) error {
		change, err := ParseChange(text, unit, f.shell.Editor.Session.Document().Rate)
		if err != nil {
			return err
		}
		if math.IsInf(change(get()), 0) {
			return errors.New("the result is too large")
		}
		return set(change)
	}).Steps(unit)
	en.unit = unit
	f.ShowMixed(en, func() bool { return math.IsNaN(get()) })
	return en
}

// ShowMixed makes an empty field show "mixed" while the values that it edits differ.
func (f *Form) ShowMixed(en *Entry, differ func() bool) {
	f.Watch(func() {
		if hint := map[bool]string{true: "mixed"}[differ()]; hint != en.PlaceHolder && (hint != "" || en.PlaceHolder == "mixed") {
			en.SetPlaceHolder(hint)
		}
	})
}

// Measure returns a field for a number with its unit. Where several things differ, get returns NaN.
func (f *Form) Measure(unit Unit, get func() float64, set func(float64) error) *Entry {
	return f.Adjust(unit, get, func(change func(float64) float64) error {
		number := change(get())
		if math.IsNaN(number) {
			return errors.New("the values differ, so type the one that they should all have")
		}
		return set(number)
	})
}

// Number returns a field for a finite number.
func (f *Form) Number(get func() float64, set func(float64) error) *Entry {
	return f.Measure(Plain, get, set)
}

// FractionalFrame returns a field for a frame that need not be whole. It takes a time such as 2s, and leaves naming the unit to its label.
func (f *Form) FractionalFrame(get func() float64, set func(float64) error) *Entry {
	en := f.Measure(Frames, get, set)
	en.unit = Plain
	return en
}

// Whole returns a field for a whole number. A time such as 2s gives the nearest number of frames.
func (f *Form) Whole(get func() int, set func(int) error) *Entry {
	return f.Text(func() string { return strconv.Itoa(get()) }, func(text string) error {
		change, err := ParseChange(text, Frames, f.shell.Editor.Session.Document().Rate)
		if err != nil {
			return err
		}
		number := change(float64(get()))
		if strings.ContainsAny(text, "sS*/") {
			number = math.Round(number)
		}
		return Parsed(ParseWhole, set)(strconv.FormatFloat(number, 'g', -1, 64))
	}).WholeSteps()
}

// FrameCount is Whole with its unit on show.
func (f *Form) FrameCount(get func() int, set func(int) error) *Entry {
	en := f.Whole(get, set)
	en.unit = Frames
	return en
}

// Channels adds a row with a field for each named channel, in that channel's colour, and returns the fields.
func (f *Form) Channels(label string, channels []string, field func(channel int) *Entry) (entries []*Entry) {
	names := container.NewGridWithColumns(len(channels))
	fields := []fyne.CanvasObject{}
	for c, channel := range channels {
		en := field(c)
		name := &canvas.Text{Text: " " + channel, TextSize: style.SmallText, TextStyle: fyne.TextStyle{Bold: true}}
		unit := &canvas.Text{Text: en.unit.label(), TextSize: style.SmallText}
		colour := func() {
			if p := f.shell.Editor.Palette; name.Color != p.Channels[c] {
				name.Color, unit.Color = p.Channels[c], p.Dim
				names.Refresh()
			}
		}
		colour()
		f.Watch(colour)
		en.unit = Plain // the field is too narrow for it
		names.Add(container.NewHBox(name, unit))
		entries, fields = append(entries, en), append(fields, en)
	}
	f.Add(container.New(layout.NewCustomPaddedLayout(0, -3, 0, 0),
		container.NewBorder(nil, nil, look.WithWidth(labelWidth, &canvas.Rectangle{}), nil, names)))
	f.Row(label, fields...)
	return entries
}
