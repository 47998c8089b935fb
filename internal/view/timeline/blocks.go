package timeline

import (
	"slices"

	"cueline/doc/edit"
	"cueline/internal/render/paint"
	"cueline/internal/view/block"
	"cueline/internal/view/rows"
)

// blockRow lays blocks on the time axis. Their ends snap to what keys do, to each other, and to the clips in view.
func blockRow(t *Timeline, band paint.Rect, blocks []block.Block) block.Row {
	return block.Row{Editor: t.editor, Time: t.time(), Band: band, Blocks: blocks, Snap: func(held block.Block) block.SnapFunc {
		return blockSnapper(t, held, blocks).snap
	}}
}

// blockSnapper leaves out the held block, what moves with it, and the tracks of the keys that do.
func blockSnapper(t *Timeline, held block.Block, others []block.Block) snapper {
	s := t.editor.Session
	selected := s.Blocks().Selected()
	m := newSnapper(t, selected.AllKeys(s.Document()).Keys(), "", true)
	if !t.Snap.Keys {
		return m
	}
	var ends []float64
	for _, b := range others {
		if b.Span != held.Span && (!b.Selected || !held.Selected) {
			ends = append(ends, float64(b.Start), float64(b.End))
		}
	}
	for _, l := range t.lanes() {
		if l.Kind != rows.Clips {
			continue
		}
		for _, c := range clipsBetween(t, l, t.frames.Min, t.frames.Max) {
			if !selected.Clips[edit.ClipRef{BindingID: s.Document().Bindings[l.Binding].ID, ID: c.ID}] {
				ends = append(ends, float64(c.StartFrame), float64(c.EndFrame))
			}
		}
	}
	slices.Sort(ends)
	m.lists = append(m.lists, frameList(ends))
	return m
}
