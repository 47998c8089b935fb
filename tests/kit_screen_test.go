package tests

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"

	"github.com/stretchr/testify/require"

	"cueline/internal/view/style"
)

// Where Animate has its parts in a window of 1280×720.
var (
	curveCanvas = image.Rect(260, 422, 975, 692)
	rulerTop    = image.Rect(260, 366, 975, 376)
	trackFilter = image.Pt(100, 406)
	playButton  = image.Pt(128, 347)
)

func scaled(r image.Rectangle, scale int) image.Rectangle {
	return image.Rectangle{Min: r.Min.Mul(scale), Max: r.Max.Mul(scale)}
}

// screen returns what the window shows now.
func (d *desktop) screen() image.Image {
	d.t.Helper()
	screen, err := png.Decode(bytes.NewReader(d.run("import", "-silent", "-window", d.window, "png24:-")))
	require.NoError(d.t, err)
	return screen
}

// snapshot keeps a picture of the window for people to look at, if CUELINE_SNAPSHOTS names a folder.
func (d *desktop) snapshot(name string) {
	d.t.Helper()
	if folder := os.Getenv("CUELINE_SNAPSHOTS"); folder != "" {
		d.run("xdotool", "sleep", "1.5")
		d.run("import", "-silent", "-window", d.window, filepath.Join(folder, name+".png"))
	}
}

// find waits until the screen has pixels of a colour, and their middle is not at a stale position, and returns it.
func (d *desktop) find(colour color.NRGBA, within image.Rectangle, stale image.Point) (middle image.Point) {
	d.t.Helper()
	d.until(fmt.Sprint("the colour ", colour), func() bool {
		screen := d.screen()
		sum := image.Point{}
		count := 0
		for y := within.Min.Y; y < within.Max.Y; y++ {
			for x := within.Min.X; x < within.Max.X; x++ {
				if color.NRGBAModel.Convert(screen.At(x, y)) == colour {
					sum = sum.Add(image.Pt(x, y))
					count++
				}
			}
		}
		middle = sum.Mul(2).Add(image.Pt(count, count)).Div(max(2*count, 1))
		return count > 0 && middle != stale
	})
	return middle
}

// untilDialog waits for a dialog whose main button is in the usual place, other than one found at a stale position.
func (d *desktop) untilDialog(stale image.Point) (button image.Point) {
	d.t.Helper()
	return d.find(style.Dark.Accent, image.Rect(700, 100, 900, 300), stale)
}

// calibrate selects the keys of a ramp from (0, 0) to (100, 100), and so learns where the canvas plots a frame and a value.
func (d *desktop) calibrate(scale int) func(frame, value float64) image.Point {
	canvas := scaled(curveCanvas, scale)
	d.keys("bracketleft")
	first := d.find(style.Dark.Selected, canvas, image.Point{})
	d.keys("Up", "bracketright")
	canvas.Min.X = first.X + 20*scale // the first key may still show
	last := d.find(style.Dark.Selected, canvas, image.Point{})
	d.keys("Home", "Escape")
	return func(frame, value float64) image.Point {
		return first.Add(image.Pt(int(frame*float64(last.X-first.X)/100+0.5), int(value*float64(last.Y-first.Y)/100-0.5)))
	}
}
