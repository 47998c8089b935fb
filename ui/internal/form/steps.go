package form

import (
	"math"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"

	"cueline/doc"
)

// steps is how a number changes without typing.
type steps struct {
	// unit is the one that the field's text may end in.
	unit Unit
	// size is the step of an arrow key or a notch of the wheel. With 0 it suits the unit, or else the number.
	size  float64
	whole bool
}

// Steps lets a field that Text made change by dragging, the wheel and the arrow keys. Its text is a number, with or without the unit.
func (en *Entry) Steps(unit Unit) *Entry {
	en.number = &numberInput{entry: en, steps: steps{unit: unit}}
	return en
}

// WholeSteps is Steps for a whole number.
func (en *Entry) WholeSteps() *Entry {
	en.Steps(Plain).number.whole = true
	return en
}

// read returns the number that a field shows, or NaN for none: the values are mixed, or there is a default. A word counts as 0.
func (s steps) read(text string) float64 {
	if text == "" {
		return math.NaN()
	}
	change, err := ParseChange(strings.TrimSuffix(text, string(s.unit)), Plain, doc.FrameRate{})
	if err != nil {
		return 0
	}
	return change(0)
}

// at returns the step of a number, and how many units of the pointer's travel make one.
func (s steps) at(number float64) (size, travel float64) {
	switch {
	case s.size > 0:
		return s.size, 2
	case s.whole, s.unit == Frames, s.unit == "fps":
		return 1, 4
	case s.unit == Centimetres, s.unit == Degrees, s.unit == Percent, s.unit == "mm", s.unit != Seconds && math.Abs(number) >= 10:
		return 1, 1
	default:
		return 0.1, 10
	}
}

// grid returns the least change that a drag makes.
func (s steps) grid(size, travel, factor float64) float64 {
	if s.whole {
		return 1
	}
	if travel >= 10 {
		size /= 10
	}
	return size * min(factor, 1)
}

// factor returns how the keys held scale a change.
func factor(held fyne.KeyModifier) float64 {
	scale := 1.0
	if held&fyne.KeyModifierShift != 0 {
		scale *= 10
	}
	if held&(fyne.KeyModifierControl|fyne.KeyModifierSuper) != 0 {
		scale /= 10
	}
	return scale
}

// decimal writes a sum without the noise of binary fractions.
func decimal(number float64) string {
	// What FormatFloat writes always parses.
	number, _ = strconv.ParseFloat(strconv.FormatFloat(number, 'f', 9, 64), 64)
	number, _ = strconv.ParseFloat(strconv.FormatFloat(number, 'g', 15, 64), 64)
	if number == 0 {
		return "0"
	}
	return strconv.FormatFloat(number, 'f', -1, 64)
}

// furthest returns the offset nearest to want that try accepts, on a grid from good, which it is known to accept.
// A field's limits are known only to its setter, so they are found by bisection. The error is the refusal of want.
func furthest(good, want, grid float64, try func(offset float64) error) (float64, error) {
	refusal := try(want)
	if refusal == nil {
		return want, nil
	}
	for {
		half := math.Trunc(math.Round((want-good)/grid) / 2)
		middle := good + half*grid
		switch {
		case middle == good || middle == want:
			return good, refusal
		case try(middle) == nil:
			good = middle
		default:
			want = middle
		}
	}
}
