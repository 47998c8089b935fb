package timeline

import (
	"slices"

	"cueline/doc"
	"cueline/internal/render/paint"
	"cueline/internal/view/block"
)

// blockRow lays blocks on the time axis. Their ends snap to what keys do, and to each other.
func blockRow(t *Timeline, band paint.Rect, blocks []block.Block) block.Row {
	return block.Row{Editor: t.editor, Time: t.time(), Band: band, Blocks: blocks, Snap: func(held block.Block) block.SnapFunc {
		return blockSnapper(t, nil, held, blocks).snap
	}}
}

// blockSnapper leaves out the held block, and the tracks of the keys that move with it.
func blockSnapper(t *Timeline, dragged doc.KeySet, held block.Block, others []block.Block) snapper {
	m := newSnapper(t, dragged, "", true)
	if t.Snap.Keys {
		var ends []float64
		for _, b := range others {
			if b.Span != held.Span {
				ends = append(ends, float64(b.Start), float64(b.End))
			}
		}
		slices.Sort(ends)
		m.lists = append(m.lists, frameList(ends))
	}
	return m
}
