package shots

import (
	"math"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/editor/session"
	"cueline/internal/model/timing"
	"cueline/internal/pose"
	"cueline/internal/render/paint"
	"cueline/internal/view"
	"cueline/internal/view/block"
)

const trimHint = "Drag to trim; with Ctrl, to move the cut; with Shift, to stretch"

// held is what a press on a shot has found out. The block's own readout cannot know where a ripple or the scene's end stops it.
type held struct {
	shot   int
	status string
}

// row returns the shots in view; of those that share a pixel, the first.
func (s *Strip) row(h *held) block.Row {
	d, laid, time := s.editor.Session.Document(), s.transport().Edit(), s.time()
	row := block.Row{Editor: s.editor, Time: time, Band: paint.Box(0, rulerHeight, s.bounds.W, s.bounds.H-rulerHeight)}
	blockOf := Blocks(s.editor)
	for i := laid.At(time.Value(0)).Shot; i != pose.None && i < len(d.Shots) && time.At(float64(laid.Start(i))) < s.bounds.W; {
		if !d.Shots[i].Disabled {
			row.Blocks = append(row.Blocks, s.complete(blockOf(i), i, h))
		}
		i = max(i+1, laid.At(float64(laid.Start(i))+1/time.Scale).Shot)
	}
	return row
}

func (s *Strip) complete(b block.Block, i int, h *held) block.Block {
	laid, selectShot := s.transport().Edit(), b.Select
	b.Span = block.Span{Start: laid.Start(i), End: laid.Start(i + 1)}
	b.Unbounded = true
	b.LabelOnTop = true
	b.Paint = func(c *paint.Canvas, box paint.Rect) { s.drawShot(c, box, i) }
	b.Select = func() {
		h.shot = i
		selectShot()
	}
	// editing makes a drag of a change that also says where the shot has gone.
	editing := func(change func(d *doc.Document, c block.Change) (*doc.Document, int, error)) block.Edit {
		return func(c block.Change) (session.Edit, string) {
			return session.Plain(func(d *doc.Document) (*doc.Document, error) {
				out, at, err := change(d, c)
				h.status = ""
				if err != nil {
					return nil, err
				}
				h.status, s.slide = describe(out.Shots[at]), 0
				if c.Part == block.Head {
					s.slide = pose.EditLength(out) - laid.Length()
				}
				return out, nil
			}), ""
		}
	}
	b.Move = editing(func(d *doc.Document, c block.Change) (*doc.Document, int, error) {
		to := laid.At(s.time().Value(c.Pointer.X)).Shot
		return edit.MoveShot(d, i, to), to, nil
	})
	b.Trim = editing(func(d *doc.Document, c block.Change) (*doc.Document, int, error) {
		trim, frames := edit.TrimShot, c.To.Start-c.Was.Start+c.To.End-c.Was.End
		if c.Pointer.Control || c.Pointer.Alt {
			trim = edit.RollShot
		}
		out, err := trim(d, i, c.Part == block.Tail, frames)
		return out, i, err
	})
	b.Stretch = editing(func(d *doc.Document, c block.Change) (*doc.Document, int, error) {
		out, err := edit.SetShot(d, i, timing.ShotLasting(d.Shots[i], c.To.Length()))
		return out, i, err
	})
	return b
}

// Hover describes the shot under the pointer.
func (s *Strip) Hover(p view.Pointer) view.Feedback {
	s.pointer = p
	found, now := s.row(&held{}).Find(p), s.transport().Edit().At(s.time().Value(p.X))
	switch {
	case found == nil:
		return view.Feedback{}
	case found.Cursor == view.Sideways:
		return view.Feedback{Cursor: view.Sideways, Tip: s.editor.Session.Document().Shots[now.Shot].Label() + " · " + trimHint}
	}
	return view.Feedback{Cursor: found.Cursor, Tip: describe(s.editor.Session.Document().Shots[now.Shot])}
}

// Press grabs a shot, scrubs the edit, or with the middle button moves the view.
func (s *Strip) Press(p view.Pointer) *view.Drag {
	if p.Button == view.Middle {
		return view.Following(p, s.pan)
	}
	h := &held{}
	if found := s.row(h).Find(p); found != nil {
		return s.holding(h, found.Press(p))
	}
	if p.Y >= rulerHeight {
		session.Shots(s.editor.Session).Select(session.None)
	}
	scrub := func(p view.Pointer) { s.transport().SeekEdit(math.Round(s.time().Value(p.X))) }
	scrub(p)
	return &view.Drag{Move: scrub}
}

// holding adds the strip's readout to a block's drag, and has a click show the shot.
func (s *Strip) holding(h *held, drag *view.Drag) *view.Drag {
	if move := drag.Move; move != nil {
		drag.Move = func(p view.Pointer) {
			move(p)
			if h.status != "" {
				s.editor.Host.SetStatus(h.status)
			}
		}
	}
	if t := s.transport(); drag.Click == nil {
		drag.Click = func(view.Pointer) {
			if t.Time().Shot != h.shot {
				t.SeekEdit(float64(t.Edit().Start(h.shot)))
			} else {
				s.editor.Host.Report(t.SetOnEdit(true))
			}
		}
	}
	drag.Done = func() { s.slide = 0 }
	return drag
}
