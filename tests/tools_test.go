package tests

import (
	"image"
	"testing"

	"github.com/stretchr/testify/assert"

	"cueline/internal/dev/testkit"
	"cueline/internal/view/style"
)

func TestScrubbingWhileAToolIsOpen(t *testing.T) {
	d := newDesktop(t, 1)
	path := d.ramp()
	d.launch("a ramp", path)
	at := d.calibrate(1)

	d.keys("ctrl+a", "s", "0", "period", "5")
	// The bar has two rows, and the ruler is under it. The last key is the one to the right of frame 25.
	const barHeight = 66
	ruler := rulerTop.Add(image.Pt(0, barHeight))
	curves := image.Rect(at(25, 0).X, curveCanvas.Min.Y+barHeight, curveCanvas.Max.X, curveCanvas.Max.Y)
	d.until("the key to show on frame 50", func() bool {
		return d.find(style.Dark.Selected, curves, image.Point{}).Sub(at(50, 0)).X/3 == 0
	})

	start := d.find(style.Dark.Accent, ruler, image.Point{})
	d.drag(image.Pt(at(10, 0).X, start.Y), image.Pt(at(20, 0).X, start.Y))
	d.until("the playhead to reach frame 20", func() bool { return d.find(style.Dark.Accent, ruler, start).Sub(at(20, 0)).X/4 == 0 })
	d.snapshot("tool")

	// The first Enter is the tool's, and the second adds a key at the playhead.
	d.keys("Return", "Return")
	saved := d.saved(path)
	assert.Equal(t, []int{0, 20, 50}, testkit.Frames(saved.Tracks[0]))
	assert.InDelta(t, 40, testkit.ValueAt(saved, 20).Float(), 1e-6)
}
