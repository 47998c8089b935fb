package form

import (
	"errors"
	"math"
	"strconv"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/test"
	"github.com/stretchr/testify/assert"
	"pgregory.net/rapid"

	"cueline/doc"
	"cueline/internal/dev/testkit"
	"cueline/ui/internal/look"
	"cueline/ui/internal/shelltest"
)

func shown(t *testing.T, field func(*shelltest.Harness, *Form) *Entry) (*shelltest.Harness, *Entry) {
	b := shelltest.New(t, testkit.Floats(0, 1))
	f := New(b.Shell)
	en := field(b, f)
	f.Row("Value", en)
	b.Window.SetContent(f.Object)
	return b, en
}

// durationField edits the document, from 100 frames, and refuses fewer than 90.
func durationField(b *shelltest.Harness, f *Form) *Entry {
	s := b.Editor.Session
	d := *s.Document()
	d.Duration = 100
	s.Open(s.Program().Update(&d))
	return f.Whole(func() int { return s.Document().Duration }, func(frames int) error {
		if frames < 90 {
			return errors.New("too short")
		}
		return s.Change("Duration", func(d *doc.Document) (*doc.Document, error) {
			out := *d
			out.Duration = frames
			return &out, nil
		})
	})
}

// dragThrough presses the button at 0, and moves through positions to the right of that.
func dragThrough(en *Entry, xs ...float32) {
	en.MouseDown(&desktop.MouseEvent{Button: desktop.MouseButtonPrimary})
	for _, x := range xs {
		(&dragArea{inputArea{number: en.number}}).Dragged(&fyne.DragEvent{PointEvent: fyne.PointEvent{AbsolutePosition: fyne.NewPos(x, 0)}})
	}
}

func release(en *Entry) { en.MouseUp(&desktop.MouseEvent{Button: desktop.MouseButtonPrimary}) }

func TestADragIsOneUndoStepAndStopsAtTheLimit(t *testing.T) {
	b, en := shown(t, durationField)
	s := b.Editor.Session
	dragThrough(en, 20, 40)
	assert.Equal(t, 110, s.Document().Duration)
	assert.Equal(t, "110", en.Text)
	assert.False(t, s.Dirty())
	b.Editor.CancelDrag()
	release(en)
	assert.Equal(t, "100", en.Text)

	dragThrough(en, 20, -900)
	assert.Equal(t, "Too short.", b.Status)
	release(en)
	assert.Equal(t, 90, s.Committed().Duration)
	assert.Nil(t, b.Canvas.Focused(), "Space plays")
	steps, _ := s.Steps()
	assert.Equal(t, 2, steps)
}

func TestAShakyClickTypesAndADragThenSelects(t *testing.T) {
	b, en := shown(t, durationField)
	assert.Equal(t, desktop.HResizeCursor, en.Cursor())
	dragThrough(en, 3)
	release(en)
	assert.Equal(t, "100", en.SelectedText())
	assert.Equal(t, desktop.TextCursor, en.Cursor())
	dragThrough(en, 40)
	release(en)
	assert.Equal(t, 100, b.Editor.Session.Document().Duration)
}

func TestACancelledDragRestoresADialogsValue(t *testing.T) {
	weight := 0.125
	b, en := shown(t, func(_ *shelltest.Harness, f *Form) *Entry { return f.Number(Var(&weight)) })
	dragThrough(en, 10, 30)
	assert.Equal(t, 0.425, weight)
	b.Editor.CancelDrag()
	assert.Equal(t, 0.125, weight)
}

func TestARunOfArrowsIsOneUndoStep(t *testing.T) {
	b, en := shown(t, durationField)
	s := b.Editor.Session
	for range 2 {
		b.Canvas.Focus(en)
		en.TypedKey(&fyne.KeyEvent{Name: fyne.KeyDown})
		en.TypedShortcut(&desktop.CustomShortcut{KeyName: fyne.KeyDown, Modifier: fyne.KeyModifierControl})
		b.Canvas.Unfocus()
	}
	assert.Equal(t, 96, s.Document().Duration)
	en.number.step(-1, fyne.KeyModifierShift)
	assert.Equal(t, "90", en.Text, "as far as the limit")
	en.number.step(-1, 0)
	assert.Equal(t, "too short", b.Status)
	for _, want := range []int{96, 98, 100} {
		s.Undo()
		assert.Equal(t, want, s.Document().Duration)
	}
}

func TestStepsSuitTheUnit(t *testing.T) {
	for _, c := range []struct {
		unit       Unit
		held       fyne.KeyModifier
		from, want float64
	}{
		{Plain, 0, 0.2, 0.3}, {Plain, 0, -0.1, 0}, {Plain, 0, 40, 41}, {Seconds, 0, 12, 12.1}, {Frames, 0, 0.5, 1.5},
		{Degrees, fyne.KeyModifierShift, 5, 15}, {Centimetres, fyne.KeyModifierControl, 0.7, 0.8},
	} {
		value := c.from
		get, set := Var(&value)
		_, en := shown(t, func(_ *shelltest.Harness, f *Form) *Entry { return f.Measure(c.unit, get, set) })
		en.number.step(1, c.held)
		assert.Equal(t, c.want, value, "%+v", c)
	}
}

func TestMixedValuesEachMoveByTheStep(t *testing.T) {
	values := []float64{1, 5}
	_, en := shown(t, func(_ *shelltest.Harness, f *Form) *Entry {
		return f.Adjust(Degrees, math.NaN, func(change func(float64) float64) error {
			values = []float64{change(values[0]), change(values[1])}
			return nil
		})
	})
	dragThrough(en, 10, 30)
	release(en)
	en.number.step(1, 0)
	assert.Equal(t, []float64{32, 36}, values)
}

func TestTheWheelScrollsThePagePastAFieldUntilThatIsClicked(t *testing.T) {
	b, en := shown(t, durationField)
	page := container.NewVScroll(look.WithHeight(3000, container.NewVBox(en)))
	b.Window.SetContent(page)
	over := fyne.NewPos(40, 15)
	test.MoveMouse(b.Canvas, over)
	test.Scroll(b.Canvas, over, 0, -25)
	assert.Equal(t, "100", en.Text)
	assert.EqualValues(t, 25, page.Offset.Y)

	page.ScrollToTop()
	b.Canvas.Focus(en)
	test.Scroll(b.Canvas, over, 0, -25)
	assert.Equal(t, "99", en.Text)
	assert.Zero(t, page.Offset.Y)

	en.MouseOut()
	test.Scroll(b.Canvas, over, 0, -25)
	assert.Equal(t, "99", en.Text, "the field came to the pointer")
}

func TestSumsOfHundredthsHaveNoNoise(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		from, by := rapid.IntRange(-1e9, 1e9).Draw(t, "from"), rapid.IntRange(-1e4, 1e4).Draw(t, "by")
		assert.Equal(t, strconv.FormatFloat(float64(from+by)/100, 'f', -1, 64), changeText(float64(from)/100, float64(by)*0.01, 0))
	})
}

func TestUndoIsTheSequencesUnlessTheFieldHasTypedText(t *testing.T) {
	b, en := shown(t, durationField)
	control := &fyne.KeyEvent{Name: desktop.KeyControlLeft} // the window sends this before the shortcut
	b.Canvas.Focus(en)
	en.TypedKey(&fyne.KeyEvent{Name: fyne.KeyUp})
	en.TypedKey(control)
	assert.False(t, en.Takes(&fyne.ShortcutUndo{}))
	assert.False(t, en.Takes(&fyne.ShortcutRedo{}))
	test.Type(en, "1019")
	assert.True(t, en.Takes(&fyne.ShortcutUndo{}))
	en.TypedKey(&fyne.KeyEvent{Name: fyne.KeyBackspace})
	assert.False(t, en.Takes(&fyne.ShortcutUndo{}), "it shows 101 again")
}
