package shots

import (
	"iter"
	"math"
	"slices"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/editor/session"
	"cueline/internal/model/query"
	"cueline/internal/model/timing"
	"cueline/internal/pose"
	"cueline/internal/render/paint"
	"cueline/internal/view"
	"cueline/internal/view/block"
)

const trimHint = "Drag to trim; with Ctrl, to move the cut; with Shift, to stretch"

// held is what a drag of a shot has done. The block's own readout cannot know where a ripple or the scene's end stops it.
type held struct{ status string }

// shotsInView yields the shots in view; of those that share a pixel, the first.
func (s *Strip) shotsInView() iter.Seq[int] {
	d, laid, time := s.editor.Session.Document(), s.transport().Edit(), s.time()
	return func(yield func(int) bool) {
		for i := laid.At(time.Value(0)).Shot; i != pose.None && i < len(d.Shots) && time.At(float64(laid.Start(i))) < s.bounds.W; {
			if !d.Shots[i].Disabled && !yield(i) {
				return
			}
			i = max(i+1, laid.At(float64(laid.Start(i))+1/time.Scale).Shot)
		}
	}
}

func (s *Strip) row(h *held) block.Row {
	row := block.Row{Editor: s.editor, Time: s.time(), Band: paint.Box(0, rulerHeight, s.bounds.W, s.bounds.H-rulerHeight)}
	blockOf := Blocks(s.editor)
	for i := range s.shotsInView() {
		row.Blocks = append(row.Blocks, s.complete(blockOf(i), i, h))
	}
	return row
}

// body returns the part of the shots that is under their names.
func (s *Strip) body() paint.Rect {
	const top = rulerHeight + 1 + nameHeight
	return paint.Box(0, top, s.bounds.W, s.bounds.H-top-inset)
}

// reorderDepth is the fraction of a neighbour that the pointer must cross to reorder, unless the shot is wholly over it before.
// Until then the overlap is a blend.
const reorderDepth = 0.45

// moved returns the edit with shot i dragged some frames and the pointer on a frame, and words for what that did.
func moved(d *doc.Document, i, frames int, pointer float64) (*doc.Document, string, error) {
	laid := pose.EditOf(d)
	to := laid.At(pointer).Shot
	past := max(float64(laid.Start(i))-pointer, pointer-float64(laid.Start(i+1)))
	adjacent := laid.Before(i) == to || laid.Before(to) == i
	wholly := max(frames, -frames) >= laid.Map(i).Length()
	if to != i && (!adjacent || wholly || past >= reorderDepth*float64(laid.Map(to).Length())) {
		return edit.MoveShot(d, i, to), describe(d.Shots[i]), nil
	}
	out, err := edit.OverlapShot(d, i, frames)
	if err != nil {
		return nil, "", err
	}
	blended := i
	if _, next := query.Takes(d, i); out.BlendOutFrames != d.BlendOutFrames {
		blended = pose.None
	} else if next < len(d.Shots) && out.Shots[next].BlendFrames != d.Shots[next].BlendFrames {
		blended = next
	}
	return out, DescribeBlend(out, blended) + " · Drag further to reorder", nil
}

// reordered returns the edit with several shots gathered on the cut nearest to the pointer, and words for that.
func reordered(d *doc.Document, shots []int, pointer float64) (*doc.Document, string) {
	laid, name := pose.EditOf(d), session.NameShots(len(shots))
	to := laid.At(pointer).Shot
	if slices.Contains(shots, to) {
		return d, "Drag the " + name + " over another to reorder"
	}
	after, side := 2*pointer > float64(laid.Start(to)+laid.Start(to+1)), " before "
	if after {
		side = " after "
	}
	return edit.MoveShots(d, shots, to, after), name + side + d.Shots[to].Label()
}

func (s *Strip) complete(b block.Block, i int, h *held) block.Block {
	laid := s.transport().Edit()
	b.Span = block.Span{Start: laid.Start(i), End: laid.Start(i + 1)}
	b.Unbounded = true
	b.LabelOnTop = true
	if buttons := s.takeButtons(i); buttons != nil {
		b.Reserved = min(s.X(float64(b.End)), s.bounds.W) - buttons[0].box.X
	}
	if left := s.X(float64(b.Start)); s.clearRoom(paint.Box(left, 0, s.X(float64(b.End))-left, 0), i).W < narrowestThumbnail {
		b.Label += " · " + cameraName(s.editor.Session.Document().Shots[i]) // curves take the room under the name
	}
	b.Paint = func(c *paint.Canvas, box paint.Rect) { s.drawShot(c, box, i) }
	b.Click = func() { s.showShot(i) }
	// editing makes a drag of a change that also says what it has done.
	editing := func(change func(d *doc.Document, c block.Change) (*doc.Document, string, error)) block.Edit {
		return func(c block.Change) (session.Edit, string) {
			return session.Plain(func(d *doc.Document) (*doc.Document, error) {
				out, status, err := change(d, c)
				h.status = ""
				if err != nil {
					return nil, err
				}
				h.status, s.slide = status, 0
				if c.Part == block.Head {
					s.slide = pose.EditLength(out) - laid.Length()
				}
				return out, nil
			}), ""
		}
	}
	set := func(out *doc.Document, err error) (*doc.Document, string, error) {
		if err != nil {
			return nil, "", err
		}
		return out, describe(out.Shots[i]), nil
	}
	b.Move = editing(func(d *doc.Document, c block.Change) (*doc.Document, string, error) {
		return moved(d, i, c.To.Start-c.Was.Start, s.time().Value(c.Pointer.X))
	})
	b.Grab = func(grabbed *block.Block, part block.Part) {
		if selected := session.Shots(s.editor.Session).All(); part == block.Body && len(selected) > 1 {
			grabbed.Noun = session.NameShots(len(selected))
			grabbed.Move = editing(func(d *doc.Document, c block.Change) (*doc.Document, string, error) {
				out, status := reordered(d, selected, s.time().Value(c.Pointer.X))
				return out, status, nil
			})
		}
	}
	b.Trim = editing(func(d *doc.Document, c block.Change) (*doc.Document, string, error) {
		trim, frames := edit.TrimShot, c.To.Start-c.Was.Start+c.To.End-c.Was.End
		if c.Pointer.Control || c.Pointer.Alt {
			trim = edit.RollShot
		}
		return set(trim(d, i, c.Part == block.Tail, frames))
	})
	b.Stretch = editing(func(d *doc.Document, c block.Change) (*doc.Document, string, error) {
		return set(edit.SetShot(d, i, timing.ShotLasting(d.Shots[i], c.To.Length())))
	})
	return b
}

// Hover describes what is under the pointer.
func (s *Strip) Hover(p view.Pointer) view.Feedback {
	s.pointer = p
	d := s.editor.Session.Document()
	if add := s.addButton().Find(p); add != nil {
		return add.Feedback
	}
	if h := s.handleAt(p.Point); h != nil {
		return view.Feedback{Cursor: h.cursor, Tip: h.describe(d) + " · " + h.hint}
	}
	if mark, found := s.findingAt(p); found {
		return mark.Feedback
	}
	if b := s.takeButtonAt(p.Point); b != nil {
		return view.Feedback{Cursor: view.Hand, Tip: describe(d.Shots[b.take]) + " · Click to use this take"}
	}
	found, now := s.row(&held{}).Find(p), s.transport().Edit().At(s.time().Value(p.X))
	switch {
	case found == nil:
		return view.Feedback{}
	case found.Cursor == view.Sideways:
		return view.Feedback{Cursor: view.Sideways, Tip: d.Shots[now.Shot].Label() + " · " + trimHint}
	case s.onSpeedLine(p.Point):
		return view.Feedback{Cursor: found.Cursor, Tip: "Speed curve · Double-click to add a point"}
	}
	return view.Feedback{Cursor: found.Cursor, Tip: describe(d.Shots[now.Shot])}
}

// Press grabs a handle or a shot, switches takes, scrubs the edit, or with the middle button moves the view.
func (s *Strip) Press(p view.Pointer) *view.Drag {
	if p.Button == view.Middle {
		return view.Following(p, s.pan)
	}
	if add := s.addButton().Find(p); add != nil {
		return add.Press(p)
	}
	if h := s.handleAt(p.Point); h != nil {
		return s.pressHandle(h, p)
	}
	if mark, found := s.findingAt(p); found && p.Button == view.Left {
		return mark.Press(p)
	}
	if b := s.takeButtonAt(p.Point); b != nil && p.Button == view.Left {
		return &view.Drag{Click: func(view.Pointer) { s.useTake(b.take) }}
	}
	if p.Double && s.onSpeedLine(p.Point) {
		return &view.Drag{Click: s.addSpeedPoint}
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

// useTake switches to a take, and shows it.
func (s *Strip) useTake(take int) {
	shots := session.Shots(s.editor.Session)
	if err := shots.UseTake(take); err != nil {
		s.editor.Host.Report(err)
	} else {
		s.showShot(shots.Selected())
	}
}

// showShot turns to the edit, and goes to the start of a shot unless that is in view.
func (s *Strip) showShot(i int) {
	if t := s.transport(); t.Time().Shot != i {
		t.SeekEdit(float64(t.Edit().Start(i)))
	} else {
		s.editor.Host.Report(t.SetOnEdit(true))
	}
}

// holding adds the strip's readout to a block's drag.
func (s *Strip) holding(h *held, drag *view.Drag) *view.Drag {
	if move := drag.Move; move != nil {
		drag.Move = func(p view.Pointer) {
			move(p)
			if h.status != "" {
				s.editor.Host.SetStatus(h.status)
			}
		}
	}
	drag.Done = func() { s.slide = 0 }
	return drag
}
