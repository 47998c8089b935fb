package stage

import (
	"image"
	"image/color"
	"math"

	"cueline/internal/render/paint"
)

const (
	// Grid lines fade in as their spacing grows from the one fraction of the grid's reach to the other.
	faintSpacing = 1.0 / 110
	fullSpacing  = 1.0 / 4
	// gridPieces is the number of pieces in which a line fades out to either side.
	gridPieces = 4
	// leastFlatSpacing is the fewest units between the lines of an orthographic view.
	leastFlatSpacing = 9
)

// setting is all that decides the picture behind the stand-ins.
type setting struct {
	lens    Lens
	palette *palette
	bounds  image.Rectangle
	// box is the pixels of the lens's window.
	box   image.Rectangle
	scale float64
	// The grid fades out at a distance of reach from centre.
	centre         vec
	reach          float64
	noGrid, noAxes bool
	// surround is the colour outside the box.
	surround color.NRGBA
}

// backdrop is the sky, the ground and the grid, kept until the setting changes.
type backdrop struct {
	setting setting
	img     *image.RGBA
}

func (b *backdrop) draw(img *image.RGBA, s setting) {
	if b.img == nil || b.img.Rect != img.Rect {
		b.img = image.NewRGBA(img.Rect)
	}
	if b.setting != s {
		b.setting = s
		c := paint.New(b.img, s.scale)
		c.FillRect(c.Bounds(), s.surround)
		drawGrid := s.drawGrid
		if s.lens.far > 0 {
			c.FillRect(c.Bounds(), s.palette.ground)
			drawGrid = s.drawFlatGrid
		} else {
			s.drawSky(b.img)
		}
		if !s.noGrid {
			drawGrid(c.Clipped(s.lens.window))
		}
	}
	for y := img.Rect.Min.Y; y < img.Rect.Max.Y; y++ {
		copy(img.Pix[img.PixOffset(img.Rect.Min.X, y):][:4*img.Rect.Dx()], b.img.Pix[b.img.PixOffset(img.Rect.Min.X, y):])
	}
}

// drawSky shades each pixel by how far above or below the horizon it looks.
func (s *setting) drawSky(img *image.RGBA) {
	const steps, hazeRise = 256, 0.3
	var shades [2*steps + 1][4]uint8
	for i := range shades {
		far, away := s.palette.sky, float64(i-steps)/steps
		if away < 0 {
			far, away = s.palette.ground, -away
		}
		c := paint.Mix(s.palette.horizon, far, 1-(1-away)*(1-away))
		shades[i] = [4]uint8{c.R, c.G, c.B, 255}
	}
	perPixel := s.lens.eye.Axes.Col(1)[2] / s.lens.focal / s.scale * steps / hazeRise
	for y := s.box.Min.Y; y < s.box.Max.Y; y++ {
		_, ray := s.lens.Ray(paint.Point{X: float64(s.box.Min.X) / s.scale, Y: float64(y) / s.scale})
		rise := ray[2]*steps/hazeRise + steps
		for row := img.Pix[img.PixOffset(s.box.Min.X, y):][:4*s.box.Dx()]; len(row) >= 4; row = row[4:] {
			*(*[4]uint8)(row) = shades[min(max(int(rise), 0), 2*steps)]
			rise += perPixel
		}
	}
}

// spacing returns the distance between the finest grid lines, a power of ten.
func (s *setting) spacing() float64 { return nextPowerOfTen(s.reach * faintSpacing) }

// plainSpacing returns the distance between the finest lines that are strong enough to see.
func (s *setting) plainSpacing() float64 {
	if s.lens.far > 0 {
		return nextPowerOfTen(leastFlatSpacing / s.lens.focal)
	}
	return nextPowerOfTen(2 * s.reach * faintSpacing)
}

func nextPowerOfTen(v float64) float64 { return math.Pow(10, math.Ceil(math.Log10(v))) }

func (s *setting) drawGrid(c *paint.Canvas) {
	spacing := s.spacing()
	// A line is one pixel wide at any scale, so on a dense screen it needs more opacity.
	colour := s.palette.grid
	colour.A = uint8(min(float64(colour.A)*math.Sqrt(s.scale), 255))
	// Seen edge-on, all the lines would pile up into one bright stroke.
	colour = paint.Fade(colour, 0.02+100*math.Abs(s.lens.eye.Origin[2])/s.reach)
	for along := range 2 {
		first := math.Ceil((s.centre[1-along] - s.reach) / spacing)
		for i := range firstFrom(2*s.reach/spacing, 0, int(2/faintSpacing)+1) {
			line := first + float64(i)
			if line == 0 && !s.noAxes {
				s.drawGridLine(c, along, 0, paint.Fade(s.palette.axes[along], 0.8))
				continue
			}
			apart := spacing
			for apart < s.reach && math.Mod(line, math.Round(10*apart/spacing)) == 0 {
				apart *= 10
			}
			strength := math.Log(apart/s.reach/faintSpacing) / math.Log(fullSpacing/faintSpacing)
			s.drawGridLine(c, along, line*spacing, paint.Fade(colour, strength))
		}
	}
}

// drawGridLine draws the line along one axis, at an offset on the other.
func (s *setting) drawGridLine(c *paint.Canvas, along int, offset float64, colour color.NRGBA) {
	aside := offset - s.centre[1-along]
	half := math.Sqrt(s.reach*s.reach - aside*aside)
	at := func(piece int) (p vec) {
		p[along], p[1-along] = s.centre[along]+half*float64(piece)/gridPieces, offset
		return p
	}
	opacity := func(p vec) float64 {
		left := max(1-s.lens.eye.Point(p).Sub(s.centre).Len()/s.reach, 0)
		return left * left * (3 - 2*left)
	}
	for piece := -gridPieces; piece < gridPieces; piece++ {
		if a, b, visible := s.lens.clipSegment(at(piece), at(piece+1)); visible {
			c.Hairline(s.lens.flatten(a), s.lens.flatten(b), colour, opacity(a), opacity(b))
		}
	}
}

// drawFlatGrid rules an orthographic view, which looks along one of the world's axes.
func (s *setting) drawFlatGrid(c *paint.Canvas) {
	w := s.lens.window
	spacing := s.plainSpacing()
	zero := s.lens.flatten(s.lens.view.Origin)
	apart := spacing * s.lens.focal
	rule := func(zero, from, size float64, along vec, line func(at float64) paint.Rect) {
		first := math.Ceil((from - zero) / apart)
		for i := range int(size/apart) + 1 {
			n, colour := first+float64(i), paint.Fade(s.palette.grid, 0.3)
			if math.Mod(n, 10) == 0 {
				colour = paint.Fade(s.palette.grid, 0.8)
			}
			for axis, tint := range s.palette.axes {
				if n == 0 && math.Abs(along[axis]) > 0.5 {
					colour = paint.Fade(tint, 0.6)
				}
			}
			c.FillRect(line(zero+n*apart), colour)
		}
	}
	rule(zero.X, w.X, w.W, s.lens.eye.Axes.Col(2), func(x float64) paint.Rect { return paint.Box(x, w.Y, 0.5, w.H) })
	rule(zero.Y, w.Y, w.H, s.lens.eye.Axes.Col(1), func(y float64) paint.Rect { return paint.Box(w.X, y, w.W, 0.5) })
}
