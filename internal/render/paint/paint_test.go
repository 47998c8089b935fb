package paint

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"
	"unicode/utf8"

	"github.com/go-text/typesetting/language"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"cueline/internal/dev/testkit"
)

var (
	white = color.NRGBA{255, 255, 255, 255}
	glass = color.NRGBA{255, 255, 255, 128}
)

func blank(width, height int, scale float64) (*Canvas, *image.RGBA) {
	img := image.NewRGBA(image.Rect(0, 0, width, height))
	return New(img, scale), img
}

// inked returns the area painted, in pixels, and the box that holds it.
func inked(img *image.RGBA) (area float64, box image.Rectangle) {
	for y := img.Rect.Min.Y; y < img.Rect.Max.Y; y++ {
		for x := img.Rect.Min.X; x < img.Rect.Max.X; x++ {
			if a := img.RGBAAt(x, y).A; a > 0 {
				area += float64(a) / 255
				box = box.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return area, box
}

func TestShapesCoverTheirArea(t *testing.T) {
	for name, c := range map[string]struct {
		draw func(*Canvas)
		area float64
	}{
		"rect":        {func(c *Canvas) { c.FillRect(Rect{2, 3, 10, 5}, white) }, 50},
		"border":      {func(c *Canvas) { c.StrokeRect(Rect{2, 3, 10, 5}, white) }, 50 - 8*3},
		"round rect":  {func(c *Canvas) { c.FillRoundRect(Rect{2, 3, 30, 12}, 6, white) }, 360 - (4-math.Pi)*36},
		"disc":        {func(c *Canvas) { c.Disc(Point{20.3, 20.6}, 8, white) }, math.Pi * 64},
		"large disc":  {func(c *Canvas) { c.Disc(Point{0, 0}, 70, white) }, math.Pi * 4900 / 4},
		"diamond":     {func(c *Canvas) { c.Diamond(Point{20.3, 20.6}, 8, white) }, 128},
		"line":        {func(c *Canvas) { c.Line(Point{10, 10}, Point{40, 50}, 2, white) }, 100 + math.Pi},
		"triangle":    {func(c *Canvas) { c.FillPolygon([]Point{{1, 1}, {31, 1}, {1, 21}}, white) }, 300},
		"cut polygon": {func(c *Canvas) { c.FillPolygon([]Point{{-1e9, -5}, {10, -5}, {10, 10}, {-1e9, 10}}, white) }, 100},
		"huge line":   {func(c *Canvas) { c.Line(Point{-1e300, 20}, Point{1e300, 20}, 2, white) }, 200},
		"steep line":  {func(c *Canvas) { c.Line(Point{20, 50}, Point{21, -1e300}, 2, white) }, 100 + math.Pi/2},
	} {
		t.Run(name, func(t *testing.T) {
			for _, scale := range []float64{1, 2} {
				canvas, img := blank(int(100*scale), int(100*scale), scale)
				c.draw(canvas)
				area, _ := inked(img)
				assert.InEpsilon(t, c.area*scale*scale, area, 0.015, "at scale %v", scale)
			}
		})
	}
}

func TestFillRectSnapsAndBlends(t *testing.T) {
	c, img := blank(8, 8, 2)
	c.FillRect(c.Bounds(), color.NRGBA{0, 100, 200, 255})
	c.FillRect(Rect{1.1, 1.4, 0, 0.01}, color.NRGBA{200, 0, 0, 64})
	assert.Equal(t, color.RGBA{50, 75, 150, 255}, img.RGBAAt(2, 3))
	assert.Equal(t, color.RGBA{0, 100, 200, 255}, img.RGBAAt(3, 3))
	assert.Equal(t, color.RGBA{0, 100, 200, 255}, img.RGBAAt(7, 7))
}

func TestPolylineBlendsEachPixelOnceAndBreaksAtNaN(t *testing.T) {
	c, img := blank(40, 10, 1)
	c.Polyline([]Point{{2, 5}, {10, 5}, {4, 5}, {math.NaN(), 5}, {30, 5}, {38, 5}}, 2, glass)
	assert.EqualValues(t, 128, img.RGBAAt(6, 5).A)
	assert.Zero(t, img.RGBAAt(20, 5).A)
	assert.EqualValues(t, 128, img.RGBAAt(34, 4).A)
}

func TestHairlineFades(t *testing.T) {
	c, img := blank(10, 100, 1)
	c.Hairline(Point{4.5, 100}, Point{4.5, -100}, white, 1, 0)
	area, box := inked(img)
	assert.Equal(t, image.Rect(4, 0, 5, 100), box)
	assert.InDelta(t, 75, area, 0.5)
}

func TestNothingIsDrawnOutsideTheClip(t *testing.T) {
	number := rapid.OneOf(rapid.Float64Range(-20, 80), rapid.Float64(),
		rapid.SampledFrom([]float64{math.NaN(), math.Inf(1), math.Inf(-1), math.MaxFloat64, -math.MaxFloat64}))
	testkit.Property(t, func(t *rapid.T) {
		n := rapid.SliceOfN(number, 7, 7).Draw(t, "numbers")
		whole, img := blank(64, 64, 2)
		c := whole.Clipped(Rect{5, 6, 20, 10})
		points, rect := []Point{{n[0], n[1]}, {n[2], n[3]}, {n[4], n[5]}}, Rect{n[0], n[1], n[2], n[3]}
		c.FillRect(rect, glass)
		c.StrokeRect(rect, white)
		c.FillRoundRect(rect, n[6], white)
		c.Polyline(points, n[6], white)
		c.Hairline(points[0], points[1], white, n[4], n[5])
		c.FillPolygon(points, white)
		c.Disc(points[0], n[6], white)
		c.Diamond(points[0], n[6], white)
		c.Clipped(rect).Text(points[2], "Guard", n[6], white)
		c.Clipped(rect).Hairline(points[1], points[2], white, 1, 1)
		_, box := inked(img)
		assert.True(t, box.In(image.Rect(10, 12, 50, 32)), "painted %v", box)
	})
}

func TestTextIsPlacedByItsLeftEdgeAndMiddle(t *testing.T) {
	c, img := blank(200, 80, 2)
	c.Text(Point{10, 20}, "HHH", 20, white)
	_, box := inked(img)
	assert.InDelta(t, 40, float64(box.Min.Y+box.Max.Y)/2, 1)
	assert.InDelta(t, 23, box.Min.X, 2)
	// Go Regular's H advances 1479 of 2048 units.
	assert.InDelta(t, 3*20*1479.0/2048, c.TextWidth("HHH", 20), 0.01)
}

func TestElide(t *testing.T) {
	c, _ := blank(1, 1, 1)
	assert.Equal(t, "Guard", c.Elide("Guard", 12, 100))
	assert.Equal(t, "HH…", c.Elide("HHHHHH", 20, 50))
	assert.Empty(t, c.Elide("Guard", 12, 3))
	long := c.Elide(strings.Repeat("é", 1<<19), 12, 1e9)
	assert.True(t, utf8.ValidString(long) && strings.HasSuffix(long, "é…"))
	testkit.Property(t, func(t *rapid.T) {
		s := rapid.StringOf(rapid.RuneFrom([]rune("aW é\n\u0301字مرح"))).Draw(t, "text")
		width := rapid.Float64Range(0, 80).Draw(t, "width")
		assert.LessOrEqual(t, c.TextWidth(c.Elide(s, 12, width), 12), width)
	})
}

func TestOtherScriptsUseSystemFonts(t *testing.T) {
	system := scanSystemFonts()
	has := func(r rune) bool {
		system.SetScript(language.LookupScript(r))
		return hasOutline(system.ResolveFace(r), r)
	}
	if system == nil || !has('衛') || !has('م') {
		testkit.Lacks(t, "this system has no CJK or no Arabic font")
	}
	for _, g := range shape("A衛兵 مرحبا").glyphs {
		assert.NotZero(t, g.id)
	}
	rightToLeft := shape("مرحبا A").glyphs
	assert.Equal(t, shape("A").glyphs[0].id, rightToLeft[0].id, "the last word is leftmost")
}

func TestCanvasesDrawTextAtTheSameTime(t *testing.T) {
	var group sync.WaitGroup
	images := make([]*image.RGBA, 4)
	for i := range images {
		group.Go(func() {
			var c *Canvas
			c, images[i] = blank(100, 20, 1)
			c.Text(Point{1, 10}, "at the same time", 11.5, white)
		})
	}
	group.Wait()
	area, _ := inked(images[0])
	require.Positive(t, area)
	for _, img := range images[1:] {
		assert.Equal(t, images[0].Pix, img.Pix)
	}
}

func TestCacheKeepsWhatIsUsedWithinItsBudget(t *testing.T) {
	c := newCache[int, int](20 * entryBytes)
	for i := range 1000 {
		c.put(i, i, 0)
		_, kept := c.get(0)
		require.True(t, kept)
	}
	assert.LessOrEqual(t, len(c.newer)+len(c.older), 20)
}

func BenchmarkPaint(b *testing.B) {
	c, _ := blank(1000, 400, 1)
	curve := make([]Point, 2000)
	for i := range curve {
		curve[i] = Point{float64(i) / 2, 200 + 180*math.Sin(float64(i)/100)}
	}
	huge := strings.Repeat("name ", 1<<18)
	for name, draw := range map[string]func(){
		"curve of 2000 points": func() { c.Polyline(curve, 1.5, white) },
		"opaque fill":          func() { c.FillRect(c.Bounds(), white) },
		"diamond":              func() { c.Diamond(Point{50, 50}, 5, white) },
		"label":                func() { c.Text(Point{5, 50}, "Actor.Guard", 12, white) },
		"1 MiB label":          func() { c.Text(Point{5, 50}, c.Elide(huge, 12, 200), 12, white) },
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				draw()
			}
		})
	}
}

func TestBarsFillWhatABoxForEachWould(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, rough := range []float64{0, 5, 60} {
		got, want := image.NewRGBA(image.Rect(0, 0, 120, 80)), image.NewRGBA(image.Rect(0, 0, 120, 80))
		for i := range got.Pix {
			got.Pix[i] = uint8(i / 70)
		}
		copy(want.Pix, got.Pix)
		bars, blender := make([]Bar, 130), color.NRGBA{R: 200, G: 90, A: 140}
		for i := range bars {
			bars[i] = Bar{Top: 10 + rough*random.NormFloat64(), Bottom: 30 + rough*random.NormFloat64()}
			New(want, 2).FillRect(Box(float64(i-4)/2, bars[i].Top, 0.5, bars[i].Bottom-bars[i].Top), blender)
		}
		New(got, 2).FillBars(-2, bars, blender)
		require.True(t, slices.Equal(want.Pix, got.Pix), rough)
	}
}
