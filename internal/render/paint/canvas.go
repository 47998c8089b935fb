// Package paint draws anti-aliased shapes and text on an image, with no window
// and no cgo. Coordinates are logical units; a scale turns them into pixels.
// Any coordinate is safe: what is not finite is not drawn.
package paint

import (
	"image"
	"image/color"
	"math"
)

// Canvas draws on part of an image. Canvases on different images may be used at
// the same time.
type Canvas struct {
	img   *image.RGBA
	scale float64
	clip  image.Rectangle
}

// New returns a canvas over all of img, with scale pixels to a logical unit.
func New(img *image.RGBA, scale float64) *Canvas {
	if !(scale > 0) || math.IsInf(scale, 0) {
		scale = 1
	}
	return &Canvas{img: img, scale: scale, clip: img.Rect}
}

// Scale returns the number of pixels to a logical unit.
func (c *Canvas) Scale() float64 { return c.scale }

// Bounds returns the area that c draws on.
func (c *Canvas) Bounds() Rect {
	r := c.deviceBounds()
	return Rect{r.X / c.scale, r.Y / c.scale, r.W / c.scale, r.H / c.scale}
}

// Clipped returns a canvas with the same coordinates that draws only within r.
func (c *Canvas) Clipped(r Rect) *Canvas {
	clipped := *c
	clipped.clip = c.snap(r).Intersect(c.clip)
	return &clipped
}

// FillRect fills r, snapped to pixels and at least one pixel wide and high.
func (c *Canvas) FillRect(r Rect, colour color.NRGBA) {
	c.fill(c.snapVisible(r), newBlender(colour))
}

// StrokeRect draws a crisp border, one unit thick, just inside r.
func (c *Canvas) StrokeRect(r Rect, colour color.NRGBA) {
	outer, blender := c.snapVisible(r), newBlender(colour)
	inner := outer.Inset(max(1, pixel(c.scale)))
	if inner.Empty() {
		c.fill(outer, blender)
		return
	}
	c.fill(image.Rect(outer.Min.X, outer.Min.Y, outer.Max.X, inner.Min.Y), blender)
	c.fill(image.Rect(outer.Min.X, inner.Max.Y, outer.Max.X, outer.Max.Y), blender)
	c.fill(image.Rect(outer.Min.X, inner.Min.Y, inner.Min.X, inner.Max.Y), blender)
	c.fill(image.Rect(inner.Max.X, inner.Min.Y, outer.Max.X, inner.Max.Y), blender)
}

// FillRoundRect is FillRect with rounded corners.
func (c *Canvas) FillRoundRect(r Rect, radius float64, colour color.NRGBA) {
	box, blender := c.snapVisible(r), newBlender(colour)
	corner := 0
	if radius > 0 {
		corner = min(pixel(radius*c.scale), box.Dx()/2, box.Dy()/2, maxMaskRadius)
	}
	inner := box.Inset(corner)
	c.fill(image.Rect(inner.Min.X, box.Min.Y, inner.Max.X, inner.Min.Y), blender)
	c.fill(image.Rect(box.Min.X, inner.Min.Y, box.Max.X, inner.Max.Y), blender)
	c.fill(image.Rect(inner.Min.X, inner.Max.Y, inner.Max.X, box.Max.Y), blender)
	if corner == 0 {
		return
	}
	disc := markerMask(marker{radius: int32(corner * radiusSteps)})
	for _, quarter := range [4][2]image.Point{
		{box.Min, inner.Min},
		{box.Max, inner.Max},
		{{box.Max.X, box.Min.Y}, {inner.Max.X, inner.Min.Y}},
		{{box.Min.X, box.Max.Y}, {inner.Min.X, inner.Max.Y}},
	} {
		part := *c
		part.clip = image.Rectangle{quarter[0], quarter[1]}.Canon().Intersect(c.clip)
		part.stamp(disc, quarter[1], blender)
	}
}

func (c *Canvas) device(p Point) Point { return Point{p.X * c.scale, p.Y * c.scale} }

func (c *Canvas) deviceBounds() Rect {
	return Rect{float64(c.clip.Min.X), float64(c.clip.Min.Y), float64(c.clip.Dx()), float64(c.clip.Dy())}
}

// snap returns the pixels of r; none if it is inside out or not a number.
func (c *Canvas) snap(r Rect) image.Rectangle {
	if !r.valid() {
		return image.Rectangle{}
	}
	return image.Rectangle{
		image.Pt(pixel(r.X*c.scale), pixel(r.Y*c.scale)),
		image.Pt(pixel(r.Right()*c.scale), pixel(r.Bottom()*c.scale)),
	}
}

// snapVisible is snap, grown to one pixel where r is thinner.
func (c *Canvas) snapVisible(r Rect) image.Rectangle {
	box := c.snap(r)
	if r.valid() {
		box.Max = image.Pt(max(box.Max.X, box.Min.X+1), max(box.Max.Y, box.Min.Y+1))
	}
	return box
}

func (r Rect) valid() bool { return r.Right() >= r.X && r.Bottom() >= r.Y }

// pixel rounds a device coordinate, held well within the range of an int32.
func pixel(v float64) int {
	const limit = 1 << 29
	return int(math.Floor(min(max(v, -limit), limit) + 0.5))
}

func (c *Canvas) row(y, left, right int) []uint8 {
	return c.img.Pix[c.img.PixOffset(left, y):c.img.PixOffset(right, y)]
}

func (c *Canvas) fill(box image.Rectangle, blender blender) {
	box = box.Intersect(c.clip)
	if box.Empty() || blender.alpha == 0 {
		return
	}
	if box.Dx() == 1 {
		c.fillColumn(box.Min.X, box.Min.Y, box.Max.Y, blender)
		return
	}
	if blender.alpha == full {
		first := c.row(box.Min.Y, box.Min.X, box.Max.X)
		blender.blend(first, 255)
		for done := 4; done < len(first); done *= 2 {
			copy(first[done:], first[:done])
		}
		for y := box.Min.Y + 1; y < box.Max.Y; y++ {
			copy(c.row(y, box.Min.X, box.Max.X), first)
		}
		return
	}
	// What lies under a fill is mostly flat, so the last blend of two pixels usually serves the next two.
	var under, mixed [8]uint8
	blender.blend(mixed[:], 255)
	blender.blend(mixed[4:], 255)
	for y := box.Min.Y; y < box.Max.Y; y++ {
		row := c.row(y, box.Min.X, box.Max.X)
		for ; len(row) >= 8; row = row[8:] {
			if [8]uint8(row) != under {
				under, mixed = [8]uint8(row), [8]uint8(row)
				blender.blend(mixed[:], 255)
				blender.blend(mixed[4:], 255)
			}
			*(*[8]uint8)(row) = mixed
		}
		if len(row) > 0 {
			blender.blend(row, 255)
		}
	}
}

func (c *Canvas) fillColumn(x, top, bottom int, blender blender) {
	top, bottom = max(top, c.clip.Min.Y), min(bottom, c.clip.Max.Y)
	if x < c.clip.Min.X || x >= c.clip.Max.X {
		return
	}
	pix, stride := c.img.Pix, c.img.Stride
	for at := c.img.PixOffset(x, top); top < bottom; top, at = top+1, at+stride {
		blender.blend(pix[at:], 255)
	}
}

// stamp paints through a mask whose origin is put at a pixel.
func (c *Canvas) stamp(mask *image.Alpha, at image.Point, blender blender) {
	box := mask.Rect.Add(at).Intersect(c.clip)
	for y := box.Min.Y; y < box.Max.Y; y++ {
		row := c.row(y, box.Min.X, box.Max.X)
		for x, cover := range mask.Pix[mask.PixOffset(box.Min.X-at.X, y-at.Y):][:box.Dx()] {
			if cover != 0 {
				blender.blend(row[4*x:], cover)
			}
		}
	}
}
