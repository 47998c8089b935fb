package timeline

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/editor/session"
	"cueline/internal/model/timing"
	"cueline/internal/pose"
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

// visibleClips returns those of a lane, in order of their starts.
func visibleClips(t *Timeline, l lane) (clips []*doc.Clip) {
	b := &t.editor.Session.Document().Bindings[l.Binding]
	for i := range b.Clips {
		if c := &b.Clips[i]; c.Layer == l.Layer && float64(c.EndFrame) >= t.frames.Min && float64(c.StartFrame) <= t.frames.Max {
			clips = append(clips, c)
		}
	}
	slices.SortStableFunc(clips, func(a, b *doc.Clip) int { return cmp.Compare(a.StartFrame, b.StartFrame) })
	return clips
}

func clipRow(t *Timeline, l lane) block.Row {
	b, clips := &t.editor.Session.Document().Bindings[l.Binding], visibleClips(t, l)
	_, selected := t.editor.Rows.Clip()
	blocks, lastEnd := make([]block.Block, len(clips)), math.MinInt
	for n, c := range clips {
		held := draggedClip{t: t, binding: l.Binding, clip: *c, top: l.content.Y}
		animation, problem := t.editor.Animation(b, c)
		if animation != nil {
			held.firstKey = animation.FirstKey()
			held.seconds = animation.Length
			held.travels = animation.Traveller() >= 0
		}
		blocks[n] = block.Block{
			Span: block.Span{Start: c.StartFrame, End: c.EndFrame}, Noun: "clip", Label: clipLabel(c), Problem: problem,
			Colour: t.editor.Palette.Accent, Selected: c == selected, Covered: max(min(lastEnd, c.EndFrame), c.StartFrame) - c.StartFrame,
			Move: held.move, Trim: held.trim, Stretch: held.stretch, Paint: held.paint,
			Select: func() {
				held.scene = t.editor.Scene()
				held.layers = rows.Layers(b)
				held.alone = c.Layer > 0 && len(timing.LayerClips(b.Clips, c.Layer)) == 1
				t.editor.Rows.SelectClip(l.Binding, c.ID)
			},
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

// draggedClip is a clip as it was when it was pressed.
type draggedClip struct {
	t       *Timeline
	binding int
	clip    doc.Clip
	scene   *pose.Scene
	// firstKey and seconds are the times of its animation's first and last keys, or 0.
	firstKey, seconds float64
	travels           bool
	// top is that of its lane, layers those of its binding, and alone says that it has an upper one to itself.
	top    float64
	layers []int
	alone  bool
}

func (h *draggedClip) set(c doc.Clip) session.Edit {
	return session.Plain(func(d *doc.Document) (*doc.Document, error) { return edit.SetClip(d, h.binding, c) })
}

func (h *draggedClip) move(change block.Change) (session.Edit, string) {
	c, own, last := h.clip, slices.Index(h.layers, h.clip.Layer), len(h.layers)-1
	rate := h.t.editor.Session.Document().Rate
	c.StartFrame, c.EndFrame = change.To.Start, change.To.End
	// It takes more than a slip of the hand to leave a lane.
	away := (change.Pointer.Y-h.top)/rows.Height - 0.5
	switch to := own + int(away+math.Copysign(0.35, away)); {
	case to <= last:
		c = timing.OnLayer(c, rate, h.layers[max(to, 0)])
	case !h.alone || own < last:
		c = timing.OnLayer(c, rate, h.layers[last]+1)
	}
	if c.Layer != h.clip.Layer {
		return h.set(c), fmt.Sprintf("Layer %d", c.Layer)
	}
	return h.set(c), ""
}

func (h *draggedClip) trim(change block.Change) (session.Edit, string) {
	rate := h.t.editor.Session.Document().Rate
	if change.Part == block.Head {
		if offset, matches := h.strideOffset(change.To.Start); matches {
			c := h.clip
			c.StartFrame, c.OffsetSeconds = change.To.Start, offset
			return h.set(c), ""
		}
		c := timing.TrimClipStart(h.clip, rate, h.seconds, change.To.Start)
		if c.StartFrame != change.To.Start {
			return h.set(c), fmt.Sprintf("Its animation starts on frame %d, so it stops there", c.StartFrame)
		}
		return h.set(c), ""
	}
	c := timing.TrimClipEnd(h.clip, rate, h.firstKey, h.seconds, change.To.End)
	_, cycle, ok := timing.ClipLoops(c, rate, h.seconds)
	if !ok || !c.Loop || c.MatchStride {
		return h.set(c), ""
	}
	note := "Loops " + words.Short(float64(c.EndFrame-c.StartFrame)/cycle, 3) + " times"
	if !h.clip.Loop && h.travels && c.RootMotion == "" && c.Layer == 0 {
		c.RootMotion, note = doc.RootCarry, note+", each from where the last ends" // as made, it would jump back
	}
	return h.set(c), note
}

func (h *draggedClip) strideOffset(frame int) (float64, bool) {
	if h.scene == nil {
		return 0, false
	}
	return h.scene.StrideOffset(h.binding, h.clip.ID, frame)
}

func (h *draggedClip) stretch(change block.Change) (session.Edit, string) {
	if _, matches := h.strideOffset(h.clip.StartFrame); matches {
		edited, _ := h.trim(change)
		return edited, "The binding's travel sets its speed"
	}
	c := timing.StretchClip(h.clip, change.To.Start, change.To.End)
	return h.set(c), "Speed ×" + words.Short(c.Speed, 3)
}
