// Package view is what the editor's panels have in common, free of Fyne: the pointer, and the
// editor context that runs one gesture at a time. A widget only shows a View and forwards input to it.
package view

import (
	"image"
	"time"

	"cueline/internal/render/paint"
)

// View is one panel. Positions are in logical units, and refer to the picture drawn last.
type View interface {
	Draw(img *image.RGBA, scale float64)
	// Press returns what the pointer does from here on, or nil.
	Press(p Pointer) *Drag
	Hover(p Pointer) Feedback
}

// ScrollingView is a View that takes the wheel, rather than leave it to the panel around it.
type ScrollingView interface {
	View
	Scroll(p Pointer, dx, dy float64)
}

// ShortView is a View that may end above the foot of its panel, where the window's own colour costs nothing to show.
type ShortView interface {
	View
	Height() float64
}

// Cursor is the pointer's shape.
type Cursor uint8

// The shapes.
const (
	Arrow Cursor = iota
	Hand
	Sideways
	UpDown
)

// Feedback says what is under the pointer. A view is drawn again when it changes.
type Feedback struct {
	Cursor Cursor
	Tip    string
	// Spot is the middle of the thing, to highlight.
	Spot paint.Point
}

// Drag is what follows a press. Any of its functions may be nil.
type Drag struct {
	Move func(p Pointer)
	// Tick is told that time has passed since the drag began to move, and reports whether it changed anything.
	Tick func(p Pointer, passed time.Duration) bool
	// Drop ends a drag, and Click a press that never moved.
	Drop, Click func(p Pointer)
	// Done follows either of them, and a cancel too.
	Done func()
}

// Target is what lies under the pointer: what to show of it, and what a press does.
type Target struct {
	Feedback
	Press func(p Pointer) *Drag
}

// Host is the window, as views see it.
type Host interface {
	// Report shows an error, or offers to replace keys; it takes nil too.
	Report(err error)
	SetStatus(status string)
	// Redraw draws the track list and the timeline again.
	Redraw()
	// Request asks for a menu or a dialog about the selection, at the pointer.
	Request(r Request)
}

// Request is something that a view cannot do by itself.
type Request uint8

// The requests.
const (
	KeyMenu Request = iota
	RowMenu
	RulerMenu
	AddTrackMenu
	RenameRow
	EditMarker
	EditKey
)
