package ui

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strconv"

	"fyne.io/fyne/v2"
)

const (
	prefScale = "scale"
	// scaleVariable is the only way to tell Fyne a scale. It reads it again with each change of theme.
	scaleVariable = "FYNE_SCALE"
)

// percent is a scale of the interface.
type percent int

func (p percent) String() string { return fmt.Sprint(int(p), "%") }

// scales go in tenths, to which Fyne rounds.
var scales = []percent{80, 90, 100, 110, 120, 130, 150, 180, 200}

// givenScale is what the program was started with, which the preference multiplies.
var givenScale = os.Getenv(scaleVariable)

func savedScale(e *editor) percent {
	if saved := percent(e.app.Preferences().Int(prefScale)); slices.Contains(scales, saved) {
		return saved
	}
	return 100
}

func setScale(e *editor, to percent) {
	text := givenScale
	if to != 100 {
		given, _ := strconv.ParseFloat(givenScale, 64) // none is 0
		text = fmt.Sprint(cmp.Or(given, float64(e.app.Settings().Scale()), 1) * float64(to) / 100)
	}
	_ = os.Setenv(scaleVariable, text) // only a malformed name or text fails
}

// changeScale keeps the window as large on the screen as it is, where its panels allow.
func changeScale(e *editor, to percent) {
	size, ratio := e.window.Canvas().Size(), float32(savedScale(e))/float32(to)
	e.app.Preferences().SetInt(prefScale, int(to))
	setScale(e, to)
	setTheme(e, e.context.Palette.Light)
	e.window.Resize(fyne.NewSize(size.Width*ratio, size.Height*ratio))
}
