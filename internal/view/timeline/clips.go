package timeline

import (
	"cmp"
	"math"
	"slices"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/view"
	"cueline/internal/view/block"
	"cueline/internal/view/rows"
	"cueline/internal/view/words"
)

// dragClip works the blocks of clips. Between them, a double click asks for a new one.
func dragClip(t *Timeline, p *probe) *view.Target {
	for _, l := range t.lanes() {
		if p.inHeader() || l.Kind != rows.Clips || !l.content.Contains(p.Point) {
			continue
		}
		if found := clipRow(t, l).Find(p.Pointer); found != nil {
			return found
		}
		return &view.Target{Press: func(from view.Pointer) *view.Drag {
			if !from.Double && from.Button != view.Right {
				return pressEmpty(t, from, nil, nil)
			}
			t.editor.Rows.SelectLayer(l.Row)
			t.editor.Session.Scrub(float64(t.Frame))
			return t.editor.Requesting(view.AddClip)
		}}
	}
	return nil
}

// clipsBetween returns those of a lane that play between two frames, in order of their starts.
func clipsBetween(t *Timeline, l lane, low, high float64) (clips []*doc.Clip) {
	b := &t.editor.Session.Document().Bindings[l.Binding]
	for i := range b.Clips {
		if c := &b.Clips[i]; c.Layer == l.Layer && float64(c.EndFrame) >= low && float64(c.StartFrame) <= high {
			clips = append(clips, c)
		}
	}
	slices.SortStableFunc(clips, func(a, b *doc.Clip) int { return cmp.Compare(a.StartFrame, b.StartFrame) })
	return clips
}

func clipRow(t *Timeline, l lane) block.Row {
	b, clips := &t.editor.Session.Document().Bindings[l.Binding], clipsBetween(t, l, t.frames.Min, t.frames.Max)
	selected := t.editor.Session.Selection().Clips
	blocks, lastEnd := make([]block.Block, len(clips)), math.MinInt
	for n, c := range clips {
		held, ref := draggedClip{t: t, lane: l, clip: *c}, edit.ClipRef{BindingID: b.ID, ID: c.ID}
		animation, problem := t.editor.Animation(b, c)
		if animation != nil {
			held.firstKey = animation.FirstKey()
			held.seconds = animation.Length
			held.travels = animation.Traveller() >= 0
		}
		blocks[n] = block.Block{
			Span: block.Span{Start: c.StartFrame, End: c.EndFrame}, Noun: "clip", Label: clipLabel(c), Problem: problem,
			Colour: t.editor.Palette.Accent, Selected: selected[ref], Covered: max(min(lastEnd, c.EndFrame), c.StartFrame) - c.StartFrame,
			Trim: held.trim, Stretch: held.stretch, Paint: held.paint, Grab: held.grab,
			Select: func() { t.editor.Rows.SelectClip(l.Binding, c.ID) }, Extend: extendingClips(t, ref), Done: func() { t.handOver = nil },
			Open: func() { t.editor.Host.Request(view.PickAnimation) }, Menu: func() { t.editor.Host.Request(view.ClipMenu) },
		}
		lastEnd = max(lastEnd, c.EndFrame)
	}
	return blockRow(t, l.content, blocks)
}

func clipLabel(c *doc.Clip) string {
	label := c.Animation
	if c.MatchStride {
		label += " · stride"
	} else if c.Speed != 1 {
		label += " ×" + words.Short(c.Speed, 3)
	}
	if len(c.Overrides) > 0 {
		label += " · override"
	}
	if c.Mirror {
		label += " · mirrored"
	}
	if c.Layer > 0 && c.MaskNode != "" {
		label += " · " + c.MaskNode
	}
	return label
}
