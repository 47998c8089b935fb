package timeline

import (
	"cmp"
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
	"cueline/internal/view/shots"
	"cueline/internal/view/style"
)

// ShowFrames zooms to some frames.
func (t *Timeline) ShowFrames(first, last int) { t.showFrames(float64(first), float64(last)) }

// shotRow returns the shots in view, each over the part of the scene that it shows, or where the ruler counts the edit, in its place there.
func shotRow(t *Timeline) block.Row {
	row := block.Row{Editor: t.editor, Time: t.time(), Band: paint.Box(0, rulerHeight+markerHeight-1, t.bounds.W, shotHeight+1)}
	row.Snap = func(block.Block) block.SnapFunc { return newSnapper(t, nil, "", true).snap }
	blockOf := shots.Blocks(t.editor)
	laid := t.editor.Session.Transport().Edit()
	inEdit := rulerIsEditTime(t)
	const reorder = "Reorder shots in the Direct layout"
	for i, shot := range t.editor.Session.Document().Shots {
		span := block.Span{Start: shot.InFrame, End: shot.OutFrame}
		if inEdit {
			span = block.Span{Start: laid.Start(i), End: laid.Start(i + 1)}
		}
		if shot.Disabled || float64(span.End) < t.frames.Min || float64(span.Start) > t.frames.Max {
			continue
		}
		b := blockOf(i)
		b.Span, b.Hint = span, reorder
		if !inEdit {
			b.Move, b.Hint = showing(i, "It shows other frames, in the same place of the edit. "+reorder), "Drag to show other frames. "+reorder
			if span.Length() > 0 {
				b.Trim = showing(i, "")
			}
		}
		row.Blocks = append(row.Blocks, b)
	}
	slices.SortStableFunc(row.Blocks, func(a, b block.Block) int { return cmp.Or(a.Start-b.Start, b.End-a.End) })
	return row
}

// drawShotRow names each shot in the widest part of it that no other lies over, since several may show one moment.
func drawShotRow(row block.Row, c *paint.Canvas, pointer view.Pointer) {
	const inset, narrowest, mostOver = 6, 24, 32
	labels := make([]string, len(row.Blocks))
	for i := range row.Blocks {
		labels[i], row.Blocks[i].Label = row.Blocks[i].Label, ""
	}
	row.Draw(c, pointer)
	for i, b := range row.Blocks {
		box := row.Box(b)
		from := max(box.X, 0)
		end := min(box.Right(), row.Band.W)
		left := 0.0
		width := 0.0
		uncovered := func(to float64) {
			to = min(to, end)
			if to-from > width {
				left, width = from, to-from
			}
		}
		for _, over := range row.Blocks[i+1 : min(i+1+mostOver, len(row.Blocks))] {
			uncovered(row.Box(over).X)
			from = max(from, row.Box(over).Right())
		}
		uncovered(end)
		if width >= narrowest && b.Problem == "" {
			c.Text(paint.Pt(left+inset, box.Centre().Y), c.Elide(labels[i], style.SmallText, width-inset-2),
				style.SmallText, row.Editor.Palette.Text)
		}
	}
}

// showing is the drag that gives shot i other frames of the scene.
func showing(i int, note string) block.Edit {
	return func(c block.Change) (session.Edit, string) {
		return session.Plain(func(d *doc.Document) (*doc.Document, error) {
			in, out := c.To.Start, min(c.To.End, d.Duration)
			if c.Part == block.Body {
				in = out - c.To.Length()
			}
			return edit.SetShot(d, i, timing.ShotShowing(d.Shots[i], in, out))
		}), note
	}
}

// addShotButton ends the row of shots, once the scene has a camera.
func addShotButton(t *Timeline) (_ shots.AddButton, ok bool) {
	ok = t.editor.Poser().Camera(t.editor.Time()) != pose.None
	return shots.AddButton{Editor: t.editor, Centre: paint.Pt(t.bounds.W-11, rulerHeight+markerHeight+shotHeight/2-1)}, ok
}

// drawShots shows the shots, or with none the camera cuts.
func drawShots(t *Timeline, c *paint.Canvas) {
	if t.editor.Session.Document().HasEdit() {
		drawShotRow(shotRow(t), c, t.pointer)
		return
	}
	p, d, last := t.editor.Palette, t.editor.Session.Document(), math.Inf(-1)
	const top = rulerHeight + markerHeight + 1
	cameras := query.Cameras(d)
	for _, shot := range t.editor.Scene().Cuts() {
		left, right := max(t.X(float64(shot.Start)), -4), min(t.X(float64(shot.End)), t.bounds.W+4)
		if right < max(left, last+2) {
			continue
		}
		colour := p.Other(slices.Index(cameras, shot.Camera))
		last = right
		if shot.Missing {
			colour = p.Error
		}
		c.FillRoundRect(paint.Box(left, top, right-left-1, shotHeight-3), 3, paint.Mix(p.Panel, colour, 0.35))
		c.Text(paint.Pt(max(left, 0)+6, top+7), c.Elide(shot.Label, style.SmallText, right-left-12), style.SmallText, p.Text)
	}
}
