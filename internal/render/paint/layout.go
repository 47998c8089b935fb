package paint

import (
	"image"
	"math"
	"slices"
	"unicode"

	"github.com/go-text/typesetting/di"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/shaping"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"
	"golang.org/x/text/unicode/bidi"
)

// shapingSize is the size at which all text is shaped, large enough that rounding does not show.
const shapingSize = 1024

// layout is a shaped line. Its lengths are fractions of the text size.
type layout struct {
	text   string
	width  float64
	glyphs []placedGlyph
	// breaks are the places where the text may be cut, in reading order.
	breaks []textBreak
}

type placedGlyph struct {
	face *font.Face
	id   font.GID
	x, y float64
}

// textBreak is a byte offset, and the width of the text before it.
type textBreak struct {
	offset int
	width  float64
}

func shape(text string) *layout {
	l := &layout{text: text}
	var runes []rune
	var offsets []int
	for offset, r := range text {
		if unicode.IsControl(r) || unicode.In(r, unicode.Zl, unicode.Zp) {
			r = ' '
		}
		runes = append(runes, r)
		offsets = append(offsets, offset)
	}
	fraction := func(v fixed.Int26_6) float64 { return float64(v) / 64 / shapingSize }
	advances, starts := make([]float64, len(runes)), make([]bool, len(runes))
	for _, run := range shapeRuns(runes) {
		for _, g := range run.Glyphs {
			l.glyphs = append(l.glyphs, placedGlyph{run.Face, g.GlyphID, l.width + fraction(g.XOffset), -fraction(g.YOffset)})
			l.width += fraction(g.Advance)
			advances[g.TextIndex()] += fraction(g.Advance)
			starts[g.TextIndex()] = true
		}
	}
	width := 0.0
	for i, advance := range advances {
		if starts[i] {
			l.breaks = append(l.breaks, textBreak{offsets[i], width})
		}
		width += advance
	}
	return l
}

// shapeRuns returns the runs of one font and direction, from left to right.
func shapeRuns(runes []rune) []shaping.Output {
	if len(runes) == 0 {
		return nil
	}
	f := sharedFonts()
	f.mu.Lock()
	defer f.mu.Unlock()
	direction := paragraphDirection(runes)
	var runs []shaping.Output
	input := shaping.Input{Text: runes, RunEnd: len(runes), Direction: direction, Size: fixed.I(shapingSize)}
	for _, run := range f.segmenter.Split(input, f) {
		runs = append(runs, f.shaper.Shape(run))
	}
	for first := 0; first < len(runs); first++ {
		end := first
		for end < len(runs) && runs[end].Direction.Progression() != direction.Progression() {
			end++
		}
		slices.Reverse(runs[first:end])
		first = end
	}
	if direction == di.DirectionRTL {
		slices.Reverse(runs)
	}
	return runs
}

// paragraphDirection is the direction of the first letter that has one.
func paragraphDirection(runes []rune) di.Direction {
	for _, r := range runes {
		properties, _ := bidi.LookupRune(r)
		if class := properties.Class(); class == bidi.R || class == bidi.AL {
			return di.DirectionRTL
		} else if class == bidi.L {
			break
		}
	}
	return di.DirectionLTR
}

// rasterise returns the line's mask at a size in pixels, with its origin at the start of the baseline.
func (l *layout) rasterise(size float64) *image.Alpha {
	up := func(v float64) int { return int(math.Ceil(v * size)) }
	box := image.Rect(-up(0.2), -up(1.15), up(l.width+0.2), up(0.5))
	r := vector.NewRasterizer(box.Dx(), box.Dy())
	f := sharedFonts()
	f.mu.Lock()
	defer f.mu.Unlock()
	for _, g := range l.glyphs {
		outline, _ := g.face.GlyphData(g.id).(font.GlyphOutline)
		trace(r, outline, float32(g.x*size)-float32(box.Min.X), float32(g.y*size)-float32(box.Min.Y), float32(size)/float32(g.face.Upem()))
	}
	mask := image.NewAlpha(r.Bounds())
	r.Draw(mask, mask.Rect, image.Opaque, image.Point{})
	mask.Rect = box
	// Unhinted strokes thinner than a pixel look washed out; a lift of the mid-tones restores them.
	for i, cover := range mask.Pix {
		mask.Pix[i] += uint8(int(cover) * int(255-cover) / 640)
	}
	return mask
}

func trace(r *vector.Rasterizer, outline font.GlyphOutline, x, y, scale float32) {
	for _, s := range outline.Segments {
		p := s.Args
		for i := range p {
			p[i].X, p[i].Y = x+p[i].X*scale, y-p[i].Y*scale
		}
		switch s.Op {
		case opentype.SegmentOpMoveTo:
			r.ClosePath()
			r.MoveTo(p[0].X, p[0].Y)
		case opentype.SegmentOpLineTo:
			r.LineTo(p[0].X, p[0].Y)
		case opentype.SegmentOpQuadTo:
			r.QuadTo(p[0].X, p[0].Y, p[1].X, p[1].Y)
		case opentype.SegmentOpCubeTo:
			r.CubeTo(p[0].X, p[0].Y, p[1].X, p[1].Y, p[2].X, p[2].Y)
		}
	}
	r.ClosePath()
}
