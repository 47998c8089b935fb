package raster

import (
	"encoding/binary"
	"image"
	"math"
	"slices"
)

// Focus is what a thin lens keeps sharp.
type Focus struct {
	// Distance is the depth that is sharp.
	Distance float64
	// FarDiameter is that of the circle of confusion of what is infinitely far, in pixels.
	FarDiameter float64
}

// The picture is sorted by its circles of confusion into layers, from the back. Each is blurred with one disc, at a size at
// which that is small, and laid over those behind it. A pixel between two discs is shared by their layers.
const (
	// These radii are in pixels. Halving the picture and enlarging it again blurs by softRadius.
	sharpRadius, softRadius, firstRadius = 0.5, 2, 4.25
	// focusLayer holds all that is sharp or soft. There are as many layers on each side of it, whose radii grow by √2.
	focusLayer = 15
	layerCount = 2*focusLayer + 1
	// wholePixel is a pixel's weight. Sixteen pixels of it fill a channel of a texel.
	wholePixel = 16
	// stepsPerPixel is how finely radii are told apart.
	stepsPerPixel = 8
)

func layerRadius(layer int) float64 {
	return firstRadius * math.Pow(math.Sqrt2, math.Abs(float64(layer-focusLayer))-1)
}

// shares is how a pixel is divided: between a layer and the next, and within the focus layer. Far is its part behind that.
type shares struct{ layer, next, sharp, soft, far uint8 }

// sharesOf returns those for a radius, which is negative in front of the focus.
func sharesOf(radius float64) (s shares) {
	size := math.Abs(radius)
	part := func(from, to float64) uint8 {
		return uint8(math.Round(wholePixel * min(max((size-from)/(to-from), 0), 1)))
	}
	steps, outer := 0, part(softRadius, firstRadius)
	if size < firstRadius {
		s.sharp = wholePixel - part(sharpRadius, softRadius)
		s.soft = wholePixel - s.sharp - outer
	} else {
		steps = min(1+int(2*math.Log2(size/firstRadius)), focusLayer-1)
		outer = part(layerRadius(focusLayer+steps), layerRadius(focusLayer+steps+1))
	}
	s.layer, s.next = uint8(focusLayer+steps), outer
	if radius > 0 {
		s.layer, s.next = uint8(focusLayer-steps-1), wholePixel-outer
		s.far = wholePixel - s.sharp - s.soft
	}
	return s
}

// defocusing is the memory that Defocus keeps. Its planes are a quarter of the picture's size, but for the two that are half.
type defocusing struct {
	// shares goes by the radius, from the most in front of the focus to the most behind it.
	shares []shares
	// sharp holds the weight that each pixel keeps.
	sharp []uint8
	// soft is what is barely blurred, and unsharp has in its alpha the weight of that and of all behind it.
	soft, unsharp plane
	// layers holds sums of pixels, and used a bit for each layer that a row has any in. Both are empty between pictures.
	layers [layerCount]plane
	used   []uint32
	// back is what shows through the focus layer, and front what covers it.
	back, front plane
	compositing
}

// Defocus blurs the last picture, which must be in perspective, by the depth of each pixel. The ground has a
// depth too. The cost does not grow with the blur.
func (p *Picture) Defocus(img *image.RGBA, focus Focus) {
	box, d := p.camera.Box, &p.defocusing
	if box.Empty() {
		return
	}
	d.resize(box.Dx(), box.Dy())
	inBands(0, d.back.height, func(first, end int) {
		radii := make([]float32, box.Dx())
		for row := first; row < end; row++ {
			d.startRow(row)
			for y := 4 * row; y < 4*row+4; y++ {
				inside := min(y, box.Dy()-1)
				p.readRadii(radii, inside, focus)
				d.sortLine(y, img.Pix[img.PixOffset(box.Min.X, box.Min.Y+inside):], radii)
			}
			d.endRow(row)
		}
	})
	d.composite()
	inBands(0, box.Dy(), func(first, end int) { d.writeLines(img, box, first, end) })
}

func (d *defocusing) resize(width, height int) {
	most := min(width/8, int(layerRadius(0))) * stepsPerPixel
	if len(d.shares) != 2*most+1 {
		d.shares = make([]shares, 2*most+1)
		for i := range d.shares {
			d.shares[i] = sharesOf(float64(i-most) / stepsPerPixel)
		}
	}
	width, height = (width+3)/4, (height+3)/4
	if d.back.width != width || d.back.height != height {
		d.layers = [layerCount]plane{}
		d.sharp, d.used = make([]uint8, 16*width*height), make([]uint32, height)
	}
	for layer := d.shares[2*most].layer; layer <= d.shares[0].layer+1; layer++ {
		d.layers[layer].resize(width, height)
	}
	d.soft.resize(2*width, 2*height)
	d.unsharp.resize(2*width, 2*height)
	d.back.resize(width, height)
	d.front.resize(width, height)
}

// readRadii gives the radius of each circle of confusion on a line, which is negative in front of the focus.
func (p *Picture) readRadii(radii []float32, y int, focus Focus) {
	c := &p.camera
	var ground, perPixel float32 // its nearness, which changes evenly along the line
	if c.eyeHeight != 0 {
		_, ray := c.ray(0.5, float32(y)+0.5)
		ground, perPixel = -c.up.dot(ray)/c.eyeHeight, -c.up.y/c.focal/c.eyeHeight
	}
	farRadius, distance, fronts := float32(focus.FarDiameter/2), float32(focus.Distance), p.surface.front[y*len(radii):]
	for x := range radii {
		nearness := fronts[x].nearness
		if nearness == 0 {
			nearness = atLeast(ground+float32(x)*perPixel, 0)
		}
		radii[x] = farRadius * (1 - distance*nearness)
	}
}

func (d *defocusing) startRow(row int) {
	d.used[row] = 0
	for _, cells := range [...][]texel{d.front.row(row), d.soft.rows(2*row, 2*row+2), d.unsharp.rows(2*row, 2*row+2)} {
		clear(cells)
	}
}

// sortLine adds a line of pixels to their layers. The last pixel is repeated to fill its cell.
func (d *defocusing) sortLine(y int, pix []uint8, radii []float32) {
	width, last := 4*d.back.width, float32(len(d.shares)-1)
	sharp, soft, unsharp := d.sharp[y*width:][:width], d.soft.row(y/2), d.unsharp.row(y/2)
	used, start := d.used[y/4], y/4*d.back.width
	for x := range sharp {
		inside := min(x, len(radii)-1)
		s := d.shares[int(atMost(atLeast(radii[inside]*stepsPerPixel+last/2+0.5, 0), last))]
		colour, cell := texelAt(pix, 4*inside)|opaque, start+x/4
		if s.next < wholePixel {
			d.layers[s.layer].cells[cell] += colour * texel(wholePixel-s.next)
			used |= 1 << s.layer
		}
		if s.next > 0 {
			d.layers[s.layer+1].cells[cell] += colour * texel(s.next)
			used |= 2 << s.layer
		}
		sharp[x] = s.sharp
		soft[x/2] += colour * texel(s.soft)
		unsharp[x/2] += opaque * texel(s.soft+s.far)
	}
	d.used[y/4] = used
}

// endRow turns sums into means. The back starts as the focus layer, which shows only where no other does.
func (d *defocusing) endRow(row int) {
	for x, sum := range d.layers[focusLayer].row(row) {
		d.back.row(row)[x] = sum.outOf(sum.alpha())
	}
	for _, p := range [...]*plane{&d.soft, &d.unsharp} {
		divide(p.rows(2*row, 2*row+2), p.rows(2*row, 2*row+2), 6)
	}
}

// writeLines lays the soft, the sharp and the front over the back.
func (d *defocusing) writeLines(img *image.RGBA, box image.Rectangle, first, end int) {
	width := box.Dx()
	lines := make([]texel, 4*width)
	back, front, soft, unsharp := lines[:width], lines[width:2*width], lines[2*width:3*width], lines[3*width:]
	for y := first; y < end; y++ {
		d.back.enlarge(back, y, 2)
		d.front.enlarge(front, y, 2)
		hasSoft := slices.Max(d.soft.rows(max(y/2-1, 0), min(y/2+2, d.soft.height))) > 0
		if hasSoft {
			d.soft.enlarge(soft, y, 1)
			d.unsharp.enlarge(unsharp, y, 1)
		}
		pix, sharp := img.Pix[img.PixOffset(box.Min.X, box.Min.Y+y):], d.sharp[y*4*d.back.width:]
		for x, colour := range back {
			if hasSoft && soft[x] != 0 {
				colour = soft[x].outOf(unsharp[x].alpha()).over(colour)
			}
			if sharp[x] > 0 {
				colour = colour.towards(texelAt(pix, 4*x), int(sharp[x])*(256/wholePixel))
			}
			if front[x] != 0 {
				colour = front[x].over(colour)
			}
			binary.LittleEndian.PutUint32(pix[4*x:], (colour | opaque).pixel())
		}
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
