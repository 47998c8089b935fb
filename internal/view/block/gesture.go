package block

import (
	"cmp"
	"fmt"
	"math"

	"cueline/doc"
	"cueline/internal/render/paint"
	"cueline/internal/view"
	"cueline/internal/view/words"
)

// How far an end reaches into its block, and out of it.
const reachIn, reachOut = 7, 3

// hit returns the position of the block at a point, or -1. An end wins over a body, even one drawn
// over it; where two ends meet, each has its own side.
func (r Row) hit(p paint.Point) (found int, part Part) {
	found, best := -1, math.Inf(1)
	if !r.Band.Contains(p) {
		return found, part
	}
	offer := func(i int, held Part, away float64) {
		if away <= best {
			found, part, best = i, held, away
		}
	}
	const onBody = reachIn + 1
	for i, b := range r.Blocks {
		box := r.Box(b)
		if p.X >= box.X && p.X < box.Right() {
			if b.Selected {
				offer(i, Body, onBody)
			} else {
				offer(i, Body, onBody+1)
			}
		}
		if b.Trim == nil && b.Stretch == nil {
			continue
		}
		for n, depth := range [...]float64{p.X - box.X, box.Right() - p.X} {
			if depth >= 0 && depth <= min(reachIn, box.W/4) {
				offer(i, Head+Part(n), depth)
			} else if depth < 0 && depth >= -reachOut {
				offer(i, Head+Part(n), reachIn-depth/reachOut/2)
			}
		}
	}
	return found, part
}

// Find returns what the pointer can do to the block under it, or nil if there is none.
func (r Row) Find(p view.Pointer) *view.Target {
	i, part := r.hit(p.Point)
	if i < 0 {
		return nil
	}
	b := r.Blocks[i]
	feedback := view.Feedback{Cursor: view.Sideways, Tip: fmt.Sprintf("%s · Frames %d to %d", b.Label, b.Start, b.End)}
	switch {
	case part == Body:
		feedback.Cursor = view.Hand
		if more := cmp.Or(b.Problem, b.Hint); more != "" {
			feedback.Tip += " · " + more
		}
	case b.Stretch == nil:
		feedback.Tip += " · Drag to trim"
	case b.Trim == nil:
		feedback.Tip += " · Drag to stretch"
	default:
		feedback.Tip += " · Drag to trim; with Shift, to stretch"
	}
	return &view.Target{Feedback: feedback, Press: func(p view.Pointer) *view.Drag { return r.press(p, b, part) }}
}

// dragged returns where a block lies once a part has gone that many frames. Of a body, the end that is nearer to a snap target snaps.
func (b Block) dragged(part Part, frames float64, snap SnapFunc, free bool) Span {
	by, least := frames, math.Inf(1)
	for n, end := range [...]int{b.Start, b.End} {
		if snap == nil || free || part != Body && part != Head+Part(n) {
			continue
		}
		at := float64(end) + frames
		if snapped, ok := snap(at); ok && math.Abs(snapped-at) < least {
			by, least = snapped-float64(end), math.Abs(snapped-at)
		}
	}
	whole, to := int(min(max(math.Round(by), -doc.MaxFrame), float64(doc.MaxFrame-b.End))), b.Span
	if part != Tail && !b.Unbounded {
		whole = max(whole, min(b.Lead-b.Start, 0))
	}
	switch part {
	case Body:
		to = Span{b.Start + whole, b.End + whole}
	case Head:
		to.Start = min(b.Start+whole, b.End-1)
	case Tail:
		to.End = max(b.End+whole, b.Start+1)
	}
	return to
}

func (c Change) readout(note string) string {
	text := fmt.Sprintf("Frames %d to %d (%+d)", c.To.Start, c.To.End, c.To.Start-c.Was.Start)
	if c.Part != Body {
		text = fmt.Sprintf("%s long (%+d)", words.Count(c.To.Length(), "frame"), c.To.Length()-c.Was.Length())
	}
	if note != "" {
		text += " · " + note
	}
	return text
}
