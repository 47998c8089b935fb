package tracklist

import (
	"image"
	"image/color"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/internal/view/rows"
	"cueline/internal/view/style"
	"cueline/internal/view/viewtest"
)

func TestSwitchesStandOutAndDifferByShape(t *testing.T) {
	for _, p := range []*style.Palette{&style.Dark, &style.Light} {
		for _, selected := range []int{1, 7} {
			h, l := viewtest.New(viewtest.Rig(), 253, 300, New)
			h.Palette = p
			h.Rows.Select(selected, rows.Alone)
			shape := func(row, fromRight int) []image.Point {
				h.Draw()
				x := int(l.switchX(fromRight))
				box := image.Rect(x-8, row*rows.Height+2, x+9, (row+1)*rows.Height-2)
				return viewtest.Contrasting(h.Image, box, h.Image.At(box.Min.X, box.Min.Y), viewtest.ControlContrast)
			}
			assert.GreaterOrEqual(t, len(shape(0, 0)), 13, "a plus of 7 by 7")
			for fromRight, which := range []part{partLock, partMute} {
				off := shape(1, fromRight)
				require.NoError(t, l.flip(h.Rows.All()[1], which))
				on := shape(1, fromRight)
				assert.GreaterOrEqual(t, len(off), 20)
				assert.GreaterOrEqual(t, len(on), len(off)+15, "it is solid when on")
			}
			for _, r := range h.Rows.All() {
				assert.GreaterOrEqual(t, viewtest.Contrast(l.dim(r), h.RowColour(r, p.Panel)), viewtest.TextContrast)
			}
		}
	}
}

func TestSwatchesHaveTheColoursOfTheCurves(t *testing.T) {
	h, l := viewtest.New(viewtest.Rig(), 253, 300, New)
	h.Session.SelectTrack(0, false)
	h.Session.SelectTrack(1, true)
	h.Draw()
	swatch := func(row int) color.NRGBA {
		return color.NRGBA(h.Image.RGBAAt(int(l.left(h.Rows.All()[row]))+arrowWidth+1, row*rows.Height+rows.Height/2))
	}
	assert.Equal(t, style.Dark.Channels[0], swatch(1))
	assert.NotEqual(t, swatch(1), swatch(3))
	assert.Equal(t, h.CurveColour(1, 0), swatch(3))
}
