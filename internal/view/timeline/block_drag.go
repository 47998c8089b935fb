package timeline

import (
	"fmt"
	"math"
	"slices"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/editor/session"
	"cueline/internal/render/paint"
	"cueline/internal/view"
	"cueline/internal/view/block"
	"cueline/internal/view/rows"
	"cueline/internal/view/words"
)

// grabSelection has a block's body move all that is selected, and returns that.
func grabSelection(t *Timeline, held *block.Block) edit.Blocks {
	s := t.editor.Session
	selected, move := s.Blocks().Selected(), s.Keys().Moving()
	first, _ := selected.Span(s.Document())
	held.Noun, held.Lead = session.NameBlocks(selected), held.Start-first
	held.Move = func(c block.Change) (session.Edit, string) {
		return move(c.To.Start-c.Was.Start, func(*doc.Track) (none doc.Channels) { return none }), held.Noun
	}
	if len(selected.Clips)+len(selected.Lines) == 1 && selected.Keys.Empty() {
		held.Move = func(c block.Change) (session.Edit, string) {
			return session.MovingBlocks(selected, c.To.Start-c.Was.Start), ""
		}
	}
	if owners := selected.Owners(s.Document()); t.DopeSheet && len(owners) == 1 && s.Blocks().Any() {
		held.Carry = newHandOver(t, selected, owners[0]).over
	}
	return selected
}

// handOver is a drag of one binding's blocks that may end on another's rows. It shows outlines and no preview,
// since that would move the rows from under the pointer.
type handOver struct {
	t      *Timeline
	blocks edit.Blocks
	spans  []block.Span
	owner  int
	// rows are those from before the drag, and newLayer is the one that gives a clip a layer of its own, or None.
	rows     []rows.Row
	newLayer int

	// Where the pointer is now.
	row, frames int
	readout     readout
}

func newHandOver(t *Timeline, blocks edit.Blocks, owner int) *handOver {
	h := &handOver{t: t, blocks: blocks, owner: owner, rows: slices.Clone(t.editor.Rows.All()), newLayer: session.None}
	clips, _ := blocks.Clips.Of(&t.editor.Session.Document().Bindings[owner])
	for _, c := range clips {
		h.spans = append(h.spans, block.Span{Start: c.StartFrame, End: c.EndFrame})
	}
	for _, line := range blocks.Lines {
		h.spans = append(h.spans, block.Span{Start: line.Start, End: line.End})
	}
	for i, row := range h.rows {
		if len(h.spans) == 1 && len(clips) == 1 && row.Kind == rows.Clips && row.Binding == owner {
			h.newLayer = i + 1
		}
	}
	return h
}

// over is a Block's Carry.
func (h *handOver) over(c block.Change) (drop func() error, status string) {
	t, p := h.t, c.Pointer
	t.handOver, h.row = nil, t.editor.Rows.At(p.Y-t.top)
	slipped := math.Abs(p.Y-c.From.Y) < rows.Height/2
	if slipped || p.Y < t.top || p.Y >= t.bounds.H || h.row < 0 || h.row >= len(h.rows) || h.row == h.newLayer {
		return nil, ""
	}
	binding := h.rows[h.row].Binding
	if binding == session.None || binding == h.owner || !t.editor.Stage().CanTake(binding, len(h.blocks.Clips) > 0) {
		return nil, ""
	}
	h.frames = c.To.Start - c.Was.Start
	if math.Abs(float64(h.frames))*t.time().Scale < view.HitRadius { // a hand is never quite straight
		h.frames = 0
	}
	keep, verb, hint := p.Control || p.Alt, "Move", " · With Ctrl or Alt, to copy"
	if keep {
		verb, hint = "Copy", ""
	}
	status = verb + " to " + words.Binding(t.editor.Scene(), t.editor.Session.Document().Bindings[binding].ID)
	if h.frames != 0 {
		status += fmt.Sprintf(" (%+d)", h.frames)
	}
	t.handOver, h.readout = h, readout{status, p.Point}
	return func() error { return t.editor.HandOver(binding, h.frames, keep) }, status + hint
}

// drawHandOver tints the rows of the binding that would take the blocks, and outlines them there.
func drawHandOver(t *Timeline, c *paint.Canvas) {
	h, p := t.handOver, t.editor.Palette
	if h == nil {
		return
	}
	body := c.Clipped(t.body())
	for _, l := range t.lanes() {
		if l.Binding == h.rows[h.row].Binding {
			body.FillRect(l.band, paint.Fade(p.Accent, 0.12))
		}
	}
	row := block.Row{Time: t.time(), Band: paint.Box(0, t.top+float64(h.row)*rows.Height-t.editor.Rows.Offset, t.bounds.W, rows.Height)}
	for _, span := range h.spans {
		box := row.Box(block.Block{Span: block.Span{Start: span.Start + h.frames, End: span.End + h.frames}})
		body.FillRect(box, paint.Fade(p.Selected, 0.25))
		body.StrokeRect(box, p.Selected)
	}
	drawReadout(t, c, h.readout)
}
