package look_test

import (
	"image"
	"image/color"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/software"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
	"github.com/stretchr/testify/assert"

	"cueline/internal/render/paint"
	"cueline/internal/view/style"
	"cueline/internal/view/viewtest"
	"cueline/ui/internal/form"
	"cueline/ui/internal/look"
	"cueline/ui/internal/shelltest"
)

var palettes = map[string]*style.Palette{"dark": &style.Dark, "light": &style.Light}

func TestContrastIsThatOfWCAG(t *testing.T) {
	assert.InDelta(t, 21, viewtest.Contrast(color.Black, color.White), 1e-9)
	assert.InDelta(t, 4.54, viewtest.Contrast(paint.RGB(0x767676), color.White), 0.005, "the lightest grey that passes on white")
}

func TestTextCanBeReadOnEveryBackground(t *testing.T) {
	for name, p := range palettes {
		for _, background := range []color.NRGBA{p.Panel, p.Canvas, p.Raised, p.Outside} {
			for _, text := range []color.NRGBA{p.Text, p.Dim, p.Accent, p.Error, p.Warning, p.Success} {
				assert.GreaterOrEqual(t, viewtest.Contrast(text, background), viewtest.TextContrast, "%s: %v on %v", name, text, background)
			}
		}
		of := func(n fyne.ThemeColorName) color.Color { return look.Theme(p).Color(n, theme.VariantDark) }
		for text, background := range map[fyne.ThemeColorName]fyne.ThemeColorName{
			theme.ColorNameForegroundOnPrimary: theme.ColorNamePrimary, theme.ColorNameForegroundOnError: theme.ColorNameError,
			theme.ColorNameDisabled: theme.ColorNameDisabledButton, theme.ColorNamePlaceHolder: theme.ColorNameInputBackground,
		} {
			assert.GreaterOrEqual(t, viewtest.Contrast(of(text), of(background)), viewtest.TextContrast, "%s: %s", name, text)
		}
	}
}

// dropdown is drawn as the forms draw theirs.
type dropdown struct{ widget.Select }

func (d *dropdown) CreateRenderer() fyne.WidgetRenderer {
	return look.RasterBackground(d.Select.CreateRenderer())
}

func TestControlsStandOutAsFyneDrawsThem(t *testing.T) {
	shell := shelltest.New(t, viewtest.Rig()).Shell
	blank := func() fyne.CanvasObject { return canvas.NewRectangle(color.Transparent) }
	// Each has the part of a picture of 120×26 that shows the control alone, and how many pixels make its shape.
	controls := map[string]struct {
		create func() fyne.CanvasObject
		part   image.Rectangle
		pixels int
	}{
		"tick box":     {func() fyne.CanvasObject { return &widget.Check{} }, image.Rect(0, 0, 24, 26), 48},
		"ticked box":   {func() fyne.CanvasObject { return &widget.Check{Checked: true} }, image.Rect(0, 0, 24, 26), 120},
		"radio button": {func() fyne.CanvasObject { return &widget.RadioGroup{Options: []string{" "}} }, image.Rect(0, 0, 24, 26), 32},
		"field":        {func() fyne.CanvasObject { return form.NewEntry(shell) }, image.Rect(10, 0, 110, 3), 100},
		"slider track": {func() fyne.CanvasObject { return form.NewSliderBar(shell, form.Range{Max: 1}) }, image.Rect(40, 0, 100, 26), 60},
		"divider":      {func() fyne.CanvasObject { return container.NewHSplit(blank(), blank()) }, image.Rect(55, 0, 65, 26), 10},
		"scroll bar": {func() fyne.CanvasObject { return container.NewVScroll(look.WithHeight(40, blank())) },
			image.Rect(112, 0, 120, 16), 12},
		"menu tick": {func() fyne.CanvasObject {
			return widget.NewMenu(fyne.NewMenu("", &fyne.MenuItem{Label: " ", Checked: true}))
		},
			image.Rect(0, 0, 26, 26), 12},
		"dropdown": {func() fyne.CanvasObject {
			d := new(dropdown)
			d.ExtendBaseWidget(d)
			return d
		}, image.Rect(10, 0, 110, 3), 100},
	}
	for themeName, p := range palettes {
		fyne.CurrentApp().Settings().SetTheme(look.Theme(p))
		for name, control := range controls {
			c := software.NewCanvas()
			c.SetPadded(false)
			c.SetContent(control.create())
			c.Resize(fyne.NewSize(120, 26))
			shown := viewtest.Contrasting(c.Capture(), control.part, p.Panel, viewtest.ControlContrast)
			assert.GreaterOrEqual(t, len(shown), control.pixels, "%s in the %s theme", name, themeName)
		}
	}
}
