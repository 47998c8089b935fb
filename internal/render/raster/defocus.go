package raster

import (
	"encoding/binary"
	"image"
	"sync"

	"cueline/internal/sys/parallel"
)

// Focus is what a thin lens keeps sharp.
type Focus struct {
	// Distance is the depth that is sharp.
	Distance float64
	// FarDiameter is that of the circle of confusion of what is infinitely far, in pixels.
	FarDiameter float64
}

// blurred is a pixel with the radius of its circle of confusion, which is negative in front of the focus.
type blurred struct {
	// colour has red in its lowest byte, as an image does.
	colour uint32
	radius float32
}

func opaqueColour(r, g, b uint32) uint32 { return r | g<<8 | b<<16 | 0xff<<24 }

// defocusing is the memory that Defocus keeps.
type defocusing struct {
	// columns holds the picture once its rows are blurred.
	columns []blurred
	lines   sync.Pool
}

// Defocus blurs the last picture, which must be in perspective, by the depth of each pixel. The ground has a
// depth too. It blurs rows and then columns from running sums, so the cost does not grow with the blur.
func (p *Picture) Defocus(img *image.RGBA, focus Focus) {
	box, d := p.camera.Box, &p.defocusing
	width, height := box.Dx(), box.Dy()
	if len(d.columns) != width*height {
		d.columns = make([]blurred, width*height)
	}
	d.eachLine(height, width, func(y int, line *blurLine) {
		p.readRow(line.pixels, img, y, focus)
		for x, pixel := range line.blur() {
			d.columns[x*height+y] = pixel
		}
	})
	d.eachLine(width, height, func(x int, line *blurLine) {
		copy(line.pixels, d.columns[x*height:])
		at := img.PixOffset(box.Min.X+x, box.Min.Y)
		for y, pixel := range line.blur() {
			binary.LittleEndian.PutUint32(img.Pix[at+y*img.Stride:], pixel.colour)
		}
	})
}

// eachLine works on lines of a length, in bands that share what they touch of the cache.
func (d *defocusing) eachLine(count, length int, work func(i int, line *blurLine)) {
	const band = 32
	parallel.Each((count+band-1)/band, func(n int) {
		line, kept := d.lines.Get().(*blurLine)
		if !kept {
			line = new(blurLine)
		}
		defer d.lines.Put(line)
		line.resize(length)
		for i := n * band; i < min((n+1)*band, count); i++ {
			work(i, line)
		}
	})
}

func (p *Picture) readRow(row []blurred, img *image.RGBA, y int, focus Focus) {
	c := &p.camera
	var ground, perPixel float32 // its nearness, which changes evenly along the row
	if c.eyeHeight != 0 {
		_, ray := c.ray(0.5, float32(y)+0.5)
		ground, perPixel = -c.up.dot(ray)/c.eyeHeight, -c.up.y/c.focal/c.eyeHeight
	}
	farRadius, distance, most := float32(focus.FarDiameter/2), float32(focus.Distance), min(float32(len(row))/8, widestRadius)
	pix, fronts := img.Pix[img.PixOffset(c.Box.Min.X, c.Box.Min.Y+y):], p.surface.front[y*len(row):]
	for x := range row {
		nearness := fronts[x].nearness
		if nearness == 0 {
			nearness = atLeast(ground+float32(x)*perPixel, 0)
		}
		row[x] = blurred{binary.LittleEndian.Uint32(pix[4*x:]), atMost(atLeast(farRadius*(1-distance*nearness), -most), most)}
	}
}

// atLeast and atMost give the bound for what is not a number, and are quicker than max and min for not passing it on.
func atLeast(v, bound float32) float32 {
	if v > bound {
		return v
	}
	return bound
}

func atMost(v, bound float32) float32 {
	if v < bound {
		return v
	}
	return bound
}
