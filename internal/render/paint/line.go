package paint

import (
	"image/color"
	"math"
	"sync"

	"cueline/internal/sys/scalar"
)

// maxLineWidth, in pixels, keeps the arithmetic of a line finite.
const maxLineWidth = 1 << 16

// Line draws a line with round ends.
func (c *Canvas) Line(a, b Point, width float64, colour color.NRGBA) {
	c.Polyline([]Point{a, b}, width, colour)
}

// Polyline joins the points, with round joins and ends. A point that is not
// finite leaves a gap. Each pixel is blended once, however often the line crosses it.
func (c *Canvas) Polyline(points []Point, width float64, colour color.NRGBA) {
	width = min(width*c.scale, maxLineWidth)
	if len(points) < 2 || !(width > 0) || c.clip.Empty() {
		return
	}
	if width < 1 {
		width, colour = 1, Fade(colour, width)
	}
	s := strokes.Get().(*stroke)
	defer strokes.Put(s)
	if pixels := len(c.img.Pix) / 4; len(s.cover) < pixels {
		s.cover = make([]uint8, pixels)
	}
	reach := width/2 + 0.5
	bounds := c.deviceBounds().Inset(-reach)
	for i := 1; i < len(points); i++ {
		if a, b, visible := bounds.clipSegment(c.device(points[i-1]), c.device(points[i])); visible {
			s.add(c, a, b, reach)
		}
	}
	blender := newBlender(colour)
	for _, at := range s.touched {
		blender.blend(c.img.Pix[4*int(at):], s.cover[at])
		s.cover[at] = 0
	}
	s.touched = s.touched[:0]
}

// stroke gathers how much of each pixel a line covers. Cover is all zero between uses.
type stroke struct {
	cover   []uint8
	touched []int32
}

var strokes = sync.Pool{New: func() any { return new(stroke) }}

// add covers the pixels whose centres are within reach of a segment, row by row.
func (s *stroke) add(c *Canvas, a, b Point, reach float64) {
	if a.Y > b.Y {
		a, b = b, a
	}
	// From here on, pixel centres are whole numbers.
	ax, ay, dx, dy := a.X-0.5, a.Y-0.5, b.X-a.X, b.Y-a.Y
	perLength := 1 / (dx*dx + dy*dy + 1e-12)
	perRow := 1 / (dy + 1e-12)
	top := max(int(math.Ceil(ay-reach)), c.clip.Min.Y)
	bottom := min(int(math.Floor(ay+dy+reach)), c.clip.Max.Y-1)
	for y := top; y <= bottom; y++ {
		py := float64(y) - ay
		from, to := scalar.Unit((py-reach)*perRow)*dx, scalar.Unit((py+reach)*perRow)*dx
		if dx < 0 {
			from, to = to, from
		}
		left := max(int(math.Ceil(ax+from-reach)), c.clip.Min.X)
		right := min(int(math.Floor(ax+to+reach)), c.clip.Max.X-1)
		at := c.img.PixOffset(left, y) / 4
		for x := left; x <= right; x, at = x+1, at+1 {
			px := float64(x) - ax
			t := scalar.Unit((px*dx + py*dy) * perLength)
			offX, offY := px-t*dx, py-t*dy
			cover := uint8(scalar.Unit(reach-math.Sqrt(offX*offX+offY*offY))*255 + 0.5)
			if old := s.cover[at]; cover > old {
				if old == 0 {
					s.touched = append(s.touched, int32(at))
				}
				s.cover[at] = cover
			}
		}
	}
}

// Hairline draws a line one pixel wide whose opacity runs from one fraction to
// another. It costs a fraction of Line, and suits grids of many lines.
func (c *Canvas) Hairline(a, b Point, colour color.NRGBA, opacityA, opacityB float64) {
	a, b = c.device(a), c.device(b)
	from, to, visible := c.deviceBounds().Inset(-1).clipSegment(a, b)
	if !visible {
		return
	}
	// X is the axis along which the line runs furthest.
	box, strideX, strideY := c.clip, 4, c.img.Stride
	if math.Abs(to.Y-from.Y) > math.Abs(to.X-from.X) {
		a = Point{a.Y, a.X}
		b = Point{b.Y, b.X}
		from = Point{from.Y, from.X}
		to = Point{to.Y, to.X}
		box.Min.X, box.Min.Y, box.Max.X, box.Max.Y = box.Min.Y, box.Min.X, box.Max.Y, box.Max.X
		strideX, strideY = strideY, strideX
	}
	if from.X == to.X {
		return
	}
	pix, blender := c.img.Pix[c.img.PixOffset(c.clip.Min.X, c.clip.Min.Y):], newBlender(colour)
	slope, fade := (to.Y-from.Y)/(to.X-from.X), (opacityB-opacityA)/(b.X-a.X)
	for x, end := max(pixel(min(from.X, to.X)), box.Min.X), min(pixel(max(from.X, to.X)), box.Max.X); x < end; x++ {
		centre := float64(x) + 0.5
		y := from.Y + (centre-from.X)*slope - 0.5
		upper := math.Floor(y)
		opacity := scalar.Unit(opacityA+(centre-a.X)*fade) * 255
		row := int(upper) - box.Min.Y
		at := (x-box.Min.X)*strideX + row*strideY
		if uint(row) < uint(box.Dy()) {
			blender.blend(pix[at:], uint8((1-(y-upper))*opacity))
		}
		if uint(row+1) < uint(box.Dy()) {
			blender.blend(pix[at+strideY:], uint8((y-upper)*opacity))
		}
	}
}
