package rows

import (
	"cmp"

	"cueline/internal/render/paint"
	"cueline/internal/view/style"
)

// ScrollbarWidth is the room that a scrollbar takes.
const ScrollbarWidth = 8

// Scroller scrolls rows of one height, and visits only those that are visible.
type Scroller struct {
	Offset float64
	// Window, if not 0, is the height that rows scroll into, for panels of different heights that show the same rows.
	Window          float64
	content, window float64 // the heights when last drawn
}

// By scrolls down, as far as there are rows.
func (s *Scroller) By(distance float64) {
	s.Offset = max(min(s.Offset+distance, s.content-s.window), 0)
}

// Each calls visit for the rows that show in a window of that height.
func (s *Scroller) Each(count int, height, window float64, visit func(i int, top float64)) {
	s.content, s.window = float64(count)*height, cmp.Or(s.Window, window)
	s.By(0)
	for i := int(s.Offset / height); i < count && float64(i)*height < s.Offset+window; i++ {
		visit(i, float64(i)*height-s.Offset)
	}
}

// Reveal scrolls just far enough to show row i.
func (s *Scroller) Reveal(i int, height float64) {
	if s.window > 0 {
		s.Offset = min(max(s.Offset, float64(i+1)*height-s.window), float64(i)*height)
	}
}

// Shows reports whether all of row i is in view.
func (s *Scroller) Shows(i int, height float64) bool {
	return float64(i)*height >= s.Offset && float64(i+1)*height <= s.Offset+s.window
}

// Overflows reports whether there are more rows than fit.
func (s *Scroller) Overflows() bool { return s.content > s.window }

func (s *Scroller) thumbHeight() float64 { return max(s.window*s.window/s.content, 20) }

// MoveThumb puts the middle of the scrollbar's thumb at a height.
func (s *Scroller) MoveThumb(y float64) {
	s.By((y-s.thumbHeight()/2)/max(s.window-s.thumbHeight(), 1)*(s.content-s.window) - s.Offset)
}

// DrawBar paints the scrollbar, if one is needed.
func (s *Scroller) DrawBar(c *paint.Canvas, p *style.Palette) {
	if s.Overflows() {
		top := (s.window - s.thumbHeight()) * s.Offset / (s.content - s.window)
		c.FillRoundRect(paint.Box(c.Bounds().Right()-6, top+1, 4, s.thumbHeight()-2), 2, p.Border)
	}
}
