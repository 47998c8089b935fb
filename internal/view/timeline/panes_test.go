package timeline

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/internal/dev/testkit"
	"cueline/internal/render/paint"
	"cueline/internal/view"
	"cueline/internal/view/rows"
	"cueline/internal/view/viewtest"
)

func bothPanes(d *doc.Document) *bench {
	b := newBench(d)
	b.SetViews(true, true)
	b.Simulator.Draw()
	return b
}

func TestAKeyIsDraggedInEitherPaneOnOneAxis(t *testing.T) {
	b := bothPanes(short(testkit.Floats(0, 0, 50, 40, 100, 80)))
	value := func() float64 { return b.s.Document().Tracks[0].Keys.At(1).Value.Float() }
	onCurve, higher := b.point(50, 40), b.point(60, 60)
	require.Greater(t, higher.Y, b.sheetBottom())
	b.Drag(view.Pointer{Point: onCurve}, higher)
	assert.Equal(t, []int{0, 60, 100}, b.frames(0))
	assert.InDelta(t, 60, value(), 1)

	// The track is the second row, under its binding, as it is in the track list.
	before, y := value(), HeaderHeight+1.5*rows.Height
	b.Drag(viewtest.At(b.X(60), y), paint.Pt(b.X(30), higher.Y))
	assert.Equal(t, []int{0, 30, 100}, b.frames(0))
	assert.InDelta(t, before, value(), 0, "a drag that starts on the dope sheet keeps the value, wherever it ends")
}

func TestOnlyAPressChangesThePaneThatCommandsWorkOn(t *testing.T) {
	b := bothPanes(short(testkit.Floats(0, 0, 100, 80)))
	onSheet := viewtest.At(b.X(50), HeaderHeight+4.5*rows.Height)
	b.Hover(onSheet)
	b.Scroll(onSheet, 0, 1)
	b.Simulator.Draw()
	assert.False(t, b.DopeSheet)
	b.Drag(onSheet)
	assert.True(t, b.DopeSheet)
}

func TestTheLastRowScrollsIntoTheDopeSheetBesideATallerList(t *testing.T) {
	b := bothPanes(viewtest.Rig())
	b.Drag(viewtest.At(400, b.sheetBottom()+2), paint.Pt(400, HeaderHeight+2*rows.Height))
	require.InDelta(t, HeaderHeight+2*rows.Height, b.sheetBottom(), 0)
	list := b.editor.Rows
	require.Greater(t, len(list.All()), 2)
	list.Visible(2000, func(int, rows.Row, float64) {})
	list.By(1e6)
	assert.InDelta(t, float64(len(list.All())-2)*rows.Height, list.Offset, 0)
}
