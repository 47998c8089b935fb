package timeline

import (
	"fmt"
	"math"
	"slices"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/editor/arrange"
	"cueline/internal/editor/session"
	"cueline/internal/model/timing"
	"cueline/internal/pose"
	"cueline/internal/view/block"
	"cueline/internal/view/rows"
	"cueline/internal/view/words"
)

// draggedClip is a clip as it was when it was pressed.
type draggedClip struct {
	t     *Timeline
	lane  lane
	clip  doc.Clip
	scene *pose.Scene
	// firstKey and seconds are the times of its animation's first and last keys, or 0.
	firstKey, seconds float64
	travels           bool
	// layers are those of its binding, and alone says that it has an upper one to itself.
	layers []int
	alone  bool
	// several says that more is selected, and apart holds the binding's clips that are not, but for those that it overlaps.
	several bool
	apart   []doc.Clip
}

func (h *draggedClip) grab(held *block.Block, part block.Part) {
	b := &h.t.editor.Session.Document().Bindings[h.lane.Binding]
	h.scene, h.layers = h.t.editor.Scene(), rows.Layers(b)
	h.alone = h.clip.Layer > 0 && len(timing.LayerClips(b.Clips, h.clip.Layer)) == 1
	if part != block.Body {
		return
	}
	selected := grabSelection(h.t, held)
	h.several = len(selected.Clips)+len(selected.Lines) > 1 || !selected.Keys.Empty()
	_, staying := selected.Clips.Of(b)
	h.apart = slices.DeleteFunc(staying, func(c doc.Clip) bool { // the drag sets the length of a fade that it has already
		return c.Layer == h.clip.Layer && c.StartFrame < h.clip.EndFrame && h.clip.StartFrame < c.EndFrame
	})
	if !h.several {
		held.Move = h.move
	}
	if h.t.Snap.Keys {
		held.Settle = h.settle
	}
}

// settle has a clip that comes to touch another cross-fade with it.
func (h *draggedClip) settle(change block.Change) int {
	c := h.moved(change)
	if change.To == change.Was && c.Layer == h.clip.Layer {
		return 0
	}
	return arrange.Dropped(h.t.editor.Session.Document().Rate, h.lane.Binding, h.apart, c, h.t.editor.Stage().CycleSeconds)
}

func (h *draggedClip) set(c doc.Clip) session.Edit {
	return session.Plain(func(d *doc.Document) (*doc.Document, error) { return edit.SetClip(d, h.lane.Binding, c) })
}

// moved returns the clip where a drag has it. Among others it stays on its layer.
func (h *draggedClip) moved(change block.Change) doc.Clip {
	c, own, last := h.clip, slices.Index(h.layers, h.clip.Layer), len(h.layers)-1
	rate := h.t.editor.Session.Document().Rate
	c.StartFrame, c.EndFrame = change.To.Start, change.To.End
	// It takes more than a slip of the hand to leave a lane.
	away := (change.Pointer.Y-h.lane.content.Y)/rows.Height - 0.5
	switch to := own + int(away+math.Copysign(0.35, away)); {
	case h.several:
	case to <= last:
		c = timing.OnLayer(c, rate, h.layers[max(to, 0)])
	case !h.alone || own < last:
		c = timing.OnLayer(c, rate, h.layers[last]+1)
	}
	return c
}

func (h *draggedClip) move(change block.Change) (session.Edit, string) {
	c := h.moved(change)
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
	return h.scene.StrideOffset(h.lane.Binding, h.clip.ID, frame)
}

func (h *draggedClip) stretch(change block.Change) (session.Edit, string) {
	if _, matches := h.strideOffset(h.clip.StartFrame); matches {
		edited, _ := h.trim(change)
		return edited, "The binding's travel sets its speed"
	}
	c := timing.StretchClip(h.clip, change.To.Start, change.To.End)
	return h.set(c), "Speed ×" + words.Short(c.Speed, 3)
}
