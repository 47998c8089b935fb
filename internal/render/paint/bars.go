package paint

import (
	"image"
	"image/color"
	"slices"
)

// Bar is the height that one column of pixels has filled.
type Bar struct{ Top, Bottom float64 }

// FillBars is FillRect for each of a row of columns, one pixel wide, from left on.
func (c *Canvas) FillBars(left float64, bars []Bar, colour color.NRGBA) {
	// Memory runs along the rows, so what neighbouring bars have in common is filled as one box.
	const together = 32
	var boxes [together]image.Rectangle
	x, blender := pixel(left*c.scale), newBlender(colour)
	for group := range slices.Chunk(bars, together) {
		shared := image.Rect(x, c.clip.Min.Y, x+len(group), c.clip.Max.Y)
		for i, bar := range group {
			box := c.snapVisible(Rect{Y: bar.Top, H: bar.Bottom - bar.Top})
			boxes[i] = box
			shared.Min.Y = max(shared.Min.Y, box.Min.Y)
			shared.Max.Y = min(shared.Max.Y, box.Max.Y)
		}
		shared.Max.Y = max(shared.Max.Y, shared.Min.Y)
		c.fill(shared, blender)
		for _, box := range boxes[:len(group)] {
			c.fillColumn(x, box.Min.Y, min(box.Max.Y, shared.Min.Y), blender)
			c.fillColumn(x, max(box.Min.Y, shared.Max.Y), box.Max.Y, blender)
			x++
		}
	}
}
