package tests

import (
	"image"
	"testing"

	"github.com/stretchr/testify/assert"

	"cueline/internal/view/style"
)

func TestANumberChangesByArrowsDraggingAndTheWheel(t *testing.T) {
	d := newDesktop(t, 1)
	path := d.ramp()
	d.launch("a ramp", path)
	value := func() float64 { return d.saved(path).Tracks[0].Keys.At(1).Value.Float() }
	// A double click on a key puts the cursor in its value, whose outline tells where the field is.
	d.click(d.calibrate(1)(100, 100), 2)
	field := d.find(style.Dark.Accent, image.Rect(1200, 80, 1201, 220), image.Point{})
	d.snapshot("number")
	d.keys("Up", "Up", "shift+Up", "ctrl+Down")
	assert.Equal(t, 111.9, value())
	d.keys("ctrl+z")
	assert.Equal(t, 100.0, value(), "the run was one step")

	d.drag(field, field.Sub(image.Pt(60, 0)))
	assert.Equal(t, 40.0, value())
	d.keys("ctrl+z")
	assert.Equal(t, 100.0, value(), "the drag was one step")

	d.move(field)
	d.run("xdotool", "mousedown", "1")
	d.move(field.Sub(image.Pt(30, 0)))
	d.keys("Escape")
	d.move(field)
	d.run("xdotool", "mouseup", "1")
	const wheelUp = 4
	d.press(field, wheelUp)
	d.click(field, 1)
	d.press(field, wheelUp)
	assert.Equal(t, 101.0, value(), "Esc took the drag back, and the wheel waited for the click")
}
