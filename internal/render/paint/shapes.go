package paint

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"sync"

	"golang.org/x/image/vector"

	"cueline/internal/sys/scalar"
)

const (
	// Markers are cached for each step of a pixel in radius and in position.
	radiusSteps   = 8
	positionSteps = 4
	maxMaskRadius = 64
	markerBytes   = 4 << 20
)

// FillPolygon fills the closed outline through the points. If any is not finite it draws nothing.
func (c *Canvas) FillPolygon(points []Point, colour color.NRGBA) {
	outline := make([]Point, len(points))
	for i, p := range points {
		outline[i] = c.device(p)
		if !outline[i].finite() {
			return
		}
	}
	outline = c.deviceBounds().clipPolygon(outline)
	var box image.Rectangle
	for _, p := range outline {
		corner := image.Pt(pixel(p.X-0.5), pixel(p.Y-0.5))
		box = box.Union(image.Rectangle{corner, corner.Add(image.Pt(1, 1))})
	}
	box = box.Intersect(c.clip)
	if box.Empty() {
		return
	}
	f := fillers.Get().(*filler)
	defer fillers.Put(f)
	f.Reset(box.Dx(), box.Dy())
	for i, p := range outline {
		x, y := float32(p.X-float64(box.Min.X)), float32(p.Y-float64(box.Min.Y))
		if i == 0 {
			f.MoveTo(x, y)
		} else {
			f.LineTo(x, y)
		}
	}
	f.ClosePath()
	if len(f.pix) < box.Dx()*box.Dy() {
		f.pix = make([]uint8, box.Dx()*box.Dy())
	}
	mask := &image.Alpha{Pix: f.pix[:box.Dx()*box.Dy()], Stride: box.Dx(), Rect: f.Bounds()}
	f.DrawOp = draw.Src
	f.Draw(mask, mask.Rect, image.Opaque, image.Point{})
	c.stamp(mask, box.Min, newBlender(colour))
}

// filler holds the buffers that FillPolygon uses again.
type filler struct {
	vector.Rasterizer
	pix []uint8
}

var fillers = sync.Pool{New: func() any { return new(filler) }}

// Disc fills a circle.
func (c *Canvas) Disc(centre Point, radius float64, colour color.NRGBA) {
	if radius*c.scale > maxMaskRadius {
		c.Line(centre, centre, 2*radius, colour)
		return
	}
	c.mark(false, centre, radius, colour)
}

// Diamond fills a square that stands on a corner; radius is from the centre to a corner.
func (c *Canvas) Diamond(centre Point, radius float64, colour color.NRGBA) {
	if radius*c.scale > maxMaskRadius {
		x, y := centre.X, centre.Y
		c.FillPolygon([]Point{{x - radius, y}, {x, y - radius}, {x + radius, y}, {x, y + radius}}, colour)
		return
	}
	c.mark(true, centre, radius, colour)
}

// marker describes a cached disc or diamond, in steps of a pixel.
type marker struct {
	radius           int32
	offsetX, offsetY uint8
	diamond          bool
}

var markers = newCache[marker, *image.Alpha](markerBytes)

func (c *Canvas) mark(diamond bool, centre Point, radius float64, colour color.NRGBA) {
	centre, radius = c.device(centre), radius*c.scale
	if !(radius > 0) || !c.deviceBounds().Inset(-radius-1).Contains(centre) {
		return
	}
	x, y := pixel(centre.X*positionSteps), pixel(centre.Y*positionSteps)
	offsetX, offsetY := x&(positionSteps-1), y&(positionSteps-1)
	mask := markerMask(marker{int32(math.Ceil(radius * radiusSteps)), uint8(offsetX), uint8(offsetY), diamond})
	c.stamp(mask, image.Pt((x-offsetX)/positionSteps, (y-offsetY)/positionSteps), newBlender(colour))
}

func markerMask(m marker) *image.Alpha {
	if mask, ok := markers.get(m); ok {
		return mask
	}
	radius := float64(m.radius) / radiusSteps
	reach := int(math.Ceil(radius))
	mask := image.NewAlpha(image.Rect(-reach, -reach, reach+1, reach+1))
	for y := -reach; y <= reach; y++ {
		for x := -reach; x <= reach; x++ {
			dx := math.Abs(float64(x) + 0.5 - float64(m.offsetX)/positionSteps)
			dy := math.Abs(float64(y) + 0.5 - float64(m.offsetY)/positionSteps)
			inside := radius - math.Hypot(dx, dy)
			if m.diamond {
				inside = (radius - dx - dy) / math.Sqrt2
			}
			mask.Pix[mask.PixOffset(x, y)] = uint8(scalar.Unit(inside+0.5)*255 + 0.5)
		}
	}
	markers.put(m, mask, len(mask.Pix))
	return mask
}
