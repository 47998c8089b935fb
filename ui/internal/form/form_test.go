package form

import (
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"
	"github.com/stretchr/testify/assert"

	"cueline/internal/dev/testkit"
	"cueline/ui/internal/shelltest"
)

func TestARefusedEntryShowsItsErrorUntilFixed(t *testing.T) {
	b := shelltest.New(t, testkit.Floats(0, 1))
	count := 3
	f := New(b.Shell)
	field := f.Whole(Var(&count))
	f.Row("Count", field)
	b.Window.SetContent(f.Object)

	b.Enter(field, "1,5")
	assert.Contains(t, shelltest.Texts(f.Object), "Write a number with a point and no commas, such as 1200.5.")
	assert.False(t, f.Commit())
	assert.Equal(t, 3, count)

	b.Enter(field, " −12 ")
	assert.Equal(t, []string{"Count"}, shelltest.Texts(f.Object))
	assert.Equal(t, -12, count)
	assert.Equal(t, "-12", field.Text)
}

func TestADiscardedFormDropsWhatWasTyped(t *testing.T) {
	b := shelltest.New(t, testkit.Floats(0, 1))
	name := "old"
	f := New(b.Shell)
	field := f.Text(Var(&name))
	f.Row("Name", field)
	b.Window.SetContent(f.Object)
	b.Canvas.Focus(field)
	test.Type(field, "new")
	f.Discard()
	b.Until(func() bool { return b.Canvas.Focused() == nil })
	assert.Equal(t, "old", name)
}

func TestAFractionalFrameTakesSeconds(t *testing.T) {
	b := shelltest.New(t, testkit.Floats(0, 1))
	frame := 0.0
	f := New(b.Shell)
	field := f.FractionalFrame(Var(&frame))
	f.Row("Frame", field)
	b.Window.SetContent(f.Object)
	b.Enter(field, "0.25s")
	assert.InDelta(t, 7.5, frame, 1e-9)
}

func TestASliderFollowsANumberAsItIsTyped(t *testing.T) {
	b := shelltest.New(t, testkit.Floats(0, 1))
	amount := 50.0
	f := New(b.Shell)
	get, set := Var(&amount)
	row := f.Slider(Range{Max: 100}, get, set)
	f.Row("Strength", row)
	b.Window.SetContent(f.Object)
	field := f.Entries()[0]
	bar := row.(*fyne.Container).Objects[0].(*SliderBar)
	b.Canvas.Focus(field)
	test.Type(field, "80")
	assert.Equal(t, []float64{80, 80}, []float64{amount, bar.Value})
	field.TypedRune('0')
	assert.Equal(t, 80.0, amount, "800 is out of range")
	field.SelectAll()
	test.Type(field, "/=20")
	assert.True(t, f.Commit())
	assert.Equal(t, []float64{4, 4}, []float64{amount, bar.Value}, "a change applies once")
}
