// Package wall shows one frame of every cast and side as a grid of pictures, worst first.
package wall

import (
	"math"
	"slices"

	"cueline/internal/check"
	"cueline/internal/editor/review"
	"cueline/internal/render/paint"
	"cueline/internal/variant"
	"cueline/internal/view"
	"cueline/internal/view/bar"
	"cueline/internal/view/rows"
)

const (
	gap         = 6
	labelHeight = 70
	// The least width of a cell: at first, and at either end of the zoom.
	usualWidth, narrowest, widest = 186, 150, 640
)

// Actions are what the wall asks of the window.
type Actions struct {
	// Open shows a variant on the stage, with a finding of its present frame, which may be nil.
	Open func(v variant.Variant, f *check.Finding)
	// GoTo goes to a finding, and leaves the wall open. Fix offers its fixes.
	GoTo, Fix func(f *check.Finding)
	// Roster opens the roster, and Cast the choice of the parts.
	Roster, Cast func()
}

// Wall is the view.
type Wall struct {
	// AtFaults shows each cell that has a fault on the frame of its worst one, in place of the playhead's.
	AtFaults bool

	editor   *view.EditorContext
	review   *review.Review
	actions  Actions
	pictures *pictures
	buttons  bar.Bar

	// cells is the order that shows, and held says that it is out of date because the pointer is on it.
	cells []*review.Cell
	held  bool

	scroller  rows.Scroller
	cellWidth float64
	bounds    paint.Rect
	pointer   view.Pointer
	// tiles are the cells in view as they were last drawn, and hint the button that shows in place of them.
	tiles []tile
	hint  button
}

// New returns the wall of a review. Pictures are drawn on another goroutine, which then gives
// post a function to run on the editor's; after that the wall must be drawn again.
func New(d *view.EditorContext, r *review.Review, actions Actions, post func(func())) *Wall {
	w := &Wall{editor: d, review: r, actions: actions, pictures: &pictures{post: post}, pointer: view.Nowhere, cellWidth: usualWidth}
	choice := func(label, tip string, atFaults bool) bar.Tool {
		return bar.Tool{
			Label: func() string { return label }, Tip: tip,
			On: func() bool { return w.AtFaults == atFaults }, Run: func() { w.AtFaults = atFaults },
		}
	}
	w.buttons = bar.Bar{Editor: d, Tools: []bar.Tool{
		choice("Playhead", "Show every cast on the frame at the playhead", false),
		choice("Worst Frames", "Show each cast that has a fault on the frame where that is worst", true),
	}}
	return w
}

// Update follows the review. The order stays while the pointer is on a cell, unless there are other cells now.
func (w *Wall) Update() {
	sorted := w.review.Cells()
	w.held = w.tileAt(w.pointer) != nil && !slices.Equal(sorted, w.cells) && sameCells(sorted, w.cells)
	if !w.held {
		w.cells = sorted
	}
}

func sameCells(a, b []*review.Cell) bool {
	inA := make(map[*review.Cell]bool, len(a))
	for _, c := range a {
		inA[c] = true
	}
	return len(a) == len(b) && !slices.ContainsFunc(b, func(c *review.Cell) bool { return !inA[c] })
}

// Rest stops drawing pictures until the wall is next drawn.
func (w *Wall) Rest() { w.pictures.stop() }

// Close lets go of the pictures, for a wall that no longer shows.
func (w *Wall) Close() {
	w.pictures.forget()
	w.tiles, w.pointer, w.scroller.Offset = nil, view.Nowhere, 0
}

// grid returns the part of the view under its header.
func (w *Wall) grid() paint.Rect { return paint.Box(0, bar.Height, w.bounds.W, w.bounds.H-bar.Height) }

// arrange lays out the cells that are in view.
func (w *Wall) arrange() {
	grid := w.grid()
	room := grid.W - rows.ScrollbarWidth - gap
	columns := max(int(room/(w.cellWidth+gap)), 1)
	aspect := min(max(w.editor.Session.Document().Aspect(), 0.75), 3)
	pictureIn := func(columns int) (width, height float64) {
		width = math.Floor(room/float64(columns)) - gap
		return width, math.Round(width / aspect)
	}
	rowsIn := func(columns int) int { return (len(w.cells) + columns - 1) / columns }
	for ; columns > 1; columns-- { // few cells grow to fill the view
		if _, height := pictureIn(columns - 1); float64(rowsIn(columns-1))*(height+labelHeight+gap) > grid.H {
			break
		}
	}
	width, height := pictureIn(columns)
	w.tiles = w.tiles[:0]
	var inView []*review.Cell
	w.scroller.Each(rowsIn(columns), height+labelHeight+gap, max(grid.H, 1), func(row int, top float64) {
		for column, c := range w.cells[row*columns : min((row+1)*columns, len(w.cells))] {
			w.tiles = append(w.tiles, w.tileOf(c, paint.Box(gap+float64(column)*(width+gap), math.Round(grid.Y+top+gap/2), width, height)))
			inView = append(inView, c)
		}
	})
	w.review.Prefer(inView)
}

func (w *Wall) tileAt(p view.Pointer) *tile {
	for i := range w.tiles {
		if w.tiles[i].box.Inset(-gap/2).Contains(p.Point) && w.grid().Contains(p.Point) {
			return &w.tiles[i]
		}
	}
	return nil
}

// buttonAt returns what a click does, which for the rest of a cell is to open it.
func (w *Wall) buttonAt(p view.Pointer) (button, bool) {
	t := w.tileAt(p)
	if t == nil {
		return w.hint, w.hint.run != nil && w.hint.box.Contains(p.Point)
	}
	for _, b := range t.buttons {
		if b.box.Contains(p.Point) {
			return b, true
		}
	}
	open := button{box: t.box, tip: w.describe(t)}
	v, here := t.variant, t.here()
	open.run = func() { w.actions.Open(v, here) }
	return open, true
}

// Hover explains a cell, and sorts the wall once the pointer has left them.
func (w *Wall) Hover(p view.Pointer) view.Feedback {
	w.pointer = p
	if w.held && p != view.Nowhere && w.tileAt(p) == nil {
		w.Update()
	}
	if b, found := w.buttonAt(p); found {
		return view.Feedback{Cursor: view.Hand, Tip: b.tip, Spot: b.box.Centre()}
	}
	return w.buttons.Hover(p)
}

// Press opens a cell, works a button or scrolls.
func (w *Wall) Press(p view.Pointer) *view.Drag {
	inGrid := func(p view.Pointer) view.Pointer {
		p.Y -= bar.Height
		return p
	}
	if p.Y < bar.Height {
		return w.buttons.Press(p)
	} else if drag := view.Scrolling(&w.scroller, inGrid(p), w.bounds.W, func() {}); drag != nil {
		jump := func(p view.Pointer) { drag.Click(inGrid(p)) }
		return &view.Drag{Move: jump, Click: jump}
	}
	drag := view.Following(p, func(_, dy float64) { w.scroller.By(-dy) })
	if b, found := w.buttonAt(p); found && p.Button == view.Left {
		drag.Click = func(view.Pointer) { b.run() }
	}
	return drag
}

// Scroll moves the rows, or with Ctrl changes the size of the cells.
func (w *Wall) Scroll(p view.Pointer, _, dy float64) {
	w.pointer = p
	if p.Control {
		w.cellWidth = min(max(w.cellWidth*view.ZoomFactor(dy), narrowest), widest)
	} else {
		w.scroller.By(-3 * dy)
	}
}
