// Package start is the start screen: a card over the window with recent files, the examples and the tutorials.
package start

import (
	"image"
	"math"

	"cueline/internal/render/paint"
	"cueline/internal/view"
)

// Item is something on the screen that can be chosen.
type Item struct {
	Title, Note, Tip string
	// Missing marks a file that is not there.
	Missing bool
	// Picture returns an example's picture at that size in pixels, or nil while there is none.
	Picture func(size image.Point) *image.RGBA
	Run     func()
}

// Screen fills the window, and dims what is around its card.
type Screen struct {
	Editor                           *view.EditorContext
	Actions, Recent, Examples, Learn []Item
	// AtStart is the tick box, and Ticked its state.
	AtStart Item
	Ticked  func() bool
	Close   func()

	card  paint.Rect
	spots []spot
	// current is the highlighted spot, plus 1.
	current int
}

// spot is where an item was last drawn.
type spot struct {
	Item
	box paint.Rect
}

func (s *Screen) spotAt(p paint.Point) int {
	for i, spot := range s.spots {
		if spot.box.Contains(p) {
			return i + 1
		}
	}
	return 0
}

// Hover highlights the item under the pointer.
func (s *Screen) Hover(p view.Pointer) view.Feedback {
	if s.current = s.spotAt(p.Point); s.current == 0 {
		return view.Feedback{}
	}
	at := s.spots[s.current-1]
	return view.Feedback{Cursor: view.Hand, Tip: at.Tip, Spot: at.box.Centre()}
}

// Press chooses an item, or closes the screen from outside the card. Both wait for the release, which would else land on what is behind.
func (s *Screen) Press(p view.Pointer) *view.Drag {
	pressed := s.spotAt(p.Point)
	release := func(to view.Pointer) {
		switch {
		case !s.card.Contains(p.Point):
			s.Close()
		case pressed > 0 && pressed == s.spotAt(to.Point) && p.Button == view.Left:
			s.spots[pressed-1].Run()
		}
	}
	return &view.Drag{Click: release, Drop: release}
}

// Scroll keeps the wheel from the panels behind.
func (s *Screen) Scroll(view.Pointer, float64, float64) {}

// Step highlights the nearest item in a direction, or the first if there is no highlight.
func (s *Screen) Step(dx, dy float64) {
	if s.current == 0 || s.current > len(s.spots) {
		s.current = min(1, len(s.spots))
		return
	}
	from, least := s.spots[s.current-1].box, math.Inf(1)
	for i, to := range s.spots {
		gapX := max(to.box.X-from.Right(), from.X-to.box.Right(), 0)
		gapY := max(to.box.Y-from.Bottom(), from.Y-to.box.Bottom(), 0)
		ahead := dx > 0 && to.box.X >= from.Right() || dx < 0 && to.box.Right() <= from.X ||
			dy > 0 && to.box.Y >= from.Bottom() || dy < 0 && to.box.Bottom() <= from.Y
		// A gap to the side counts for much more than one on the way.
		if distance := gapX*(1+100*math.Abs(dy)) + gapY*(1+100*math.Abs(dx)); ahead && distance < least {
			s.current, least = i+1, distance
		}
	}
}

// Next highlights the item after the highlighted one, or with -1 the one before, and goes round.
func (s *Screen) Next(by int) {
	if s.current += by; s.current < 1 {
		s.current = len(s.spots)
	} else if s.current > len(s.spots) {
		s.current = 1
	}
}

// Choose runs the highlighted item. With none it closes the screen.
func (s *Screen) Choose() {
	if s.current > 0 && s.current <= len(s.spots) {
		s.spots[s.current-1].Run()
	} else {
		s.Close()
	}
}
