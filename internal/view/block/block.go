// Package block is what clips, lines, sounds and shots share on the timeline: their look, and
// the gesture that moves, trims and stretches them. Their owners give it the edits as functions.
package block

import (
	"image/color"

	"cueline/internal/editor/session"
	"cueline/internal/render/paint"
	"cueline/internal/view"
	"cueline/internal/view/axis"
)

// Span is the frames from Start to End.
type Span struct{ Start, End int }

// Length returns how many frames it lasts.
func (s Span) Length() int { return s.End - s.Start }

// Part is where a block is held.
type Part uint8

// The parts.
const (
	Body Part = iota
	Head
	Tail
)

// Change is what a drag asks for. It is counted from the press, so an edit of the committed document fits it.
type Change struct {
	Part Part
	// To never starts before frame 0 unless the block is Unbounded, and lasts at least a frame.
	Was, To Span
	// From is the pointer of the press.
	From, Pointer view.Pointer
}

// Edit turns a Change into an edit, and words to add to the readout. An edit that fails leaves
// the last preview showing, and its error in the status bar.
type Edit func(Change) (e session.Edit, note string)

// Block is one thing with a start and an end.
type Block struct {
	Span
	// Noun names it in tips and undo steps: "clip" gives "Trim clip".
	Noun, Label string
	// Hint, if any, ends the tip of its body.
	Hint string
	// Problem, if any, shows on the block, which takes the colour of errors.
	Problem string
	Colour  color.NRGBA
	// Selected outlines it, and Idle dims it.
	Selected, Dimmed bool
	// Unbounded lets a drag go before frame 0, where that has a meaning: a first shot that grows.
	Unbounded bool

	// Move is a drag of the body, Trim of an end, and Stretch of an end with Shift held. Each may be nil.
	Move, Trim, Stretch Edit
	// Select selects it alone. Click is called after a plain click, Open on a double click, Menu on a right click,
	// and Done at the end of any other press. Each may be nil, as may the functions below.
	Select, Click, Open, Menu, Done func()
	// Extend lets it be one of several that are selected.
	Extend func(Extension)
	// Grab is called as a drag starts. It may change the block, so that it stands for all that are selected.
	Grab func(held *Block, part Part)
	// Lead is how many frames before it the first of those starts.
	Lead int
	// Settle returns the frames to add to a move, unless Ctrl is held.
	Settle func(Change) int
	// Carry returns what a release does in place of the move, while the pointer is on something that would take the block.
	Carry func(Change) (drop func() error, status string)
	// Paint draws within the block, behind its label. It may be nil.
	Paint func(c *paint.Canvas, box paint.Rect)
	// Covered is how many frames at its start lie under another block; the label starts after them.
	Covered int
	// Reserved is how many units at its end the label leaves free.
	Reserved float64
	// LabelOnTop leaves the middle of a tall block to Paint.
	LabelOnTop bool
}

// Row is blocks side by side, in order of their starts. It need hold only those in view.
type Row struct {
	Editor *view.EditorContext
	Time   axis.Axis
	// Band is the room that they are drawn in.
	Band   paint.Rect
	Blocks []Block
	// Snap is asked on a press for what a block's ends snap to. It may be nil.
	Snap func(held Block) SnapFunc
}

// SnapFunc returns the frame that one near it snaps to, if there is any.
type SnapFunc func(frame float64) (snapped float64, ok bool)

// Box returns where a block is drawn. However short, it is wide enough to grab.
func (r Row) Box(b Block) paint.Rect {
	const narrowest = 4
	left := r.Time.At(float64(b.Start))
	return paint.Box(left, r.Band.Y+1, max(r.Time.At(float64(b.End))-left, narrowest), r.Band.H-3)
}
