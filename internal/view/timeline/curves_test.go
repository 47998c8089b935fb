package timeline

import (
	"image/color"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/engine"
	"cueline/internal/dev/testkit"
	"cueline/internal/editor/session"
	"cueline/internal/render/paint"
	"cueline/internal/view"
	"cueline/internal/view/rows"
	"cueline/internal/view/style"
	"cueline/internal/view/viewtest"
)

// inked reports whether something that is not grey is drawn at a point, or a pixel above or below.
func (b *bench) inked(p paint.Point) bool {
	for dy := -1; dy <= 1; dy++ {
		if c := b.Image.RGBAAt(int(p.X), int(p.Y)+dy); max(c.R, c.G, c.B)-min(c.R, c.G, c.B) > 35 {
			return true
		}
	}
	return false
}

func TestACycleIsDrawnDimmedOutsideItsKeys(t *testing.T) {
	d := short(testkit.Floats(40, 0, 60, 80))
	d.Tracks[0].After = doc.ExtrapolateCycle
	b := newBench(d)
	assert.True(t, b.inked(b.point(65, 20)))
	assert.False(t, b.inked(b.point(65, 80)), "not held after")
	assert.False(t, b.inked(b.point(25, 20)), "no cycle before")
	within, outside := b.point(45, 20), b.point(65, 20)
	assert.Less(t, b.Image.RGBAAt(int(outside.X), int(outside.Y)).G, b.Image.RGBAAt(int(within.X), int(within.Y)).G)
}

func TestAnOverlayIsDrawnAtItsFrameScale(t *testing.T) {
	b := newBench(short(testkit.Floats(0, 0, 100, 80)))
	b.Overlay = &view.Overlay{Program: engine.Compile(testkit.Floats(0, 160, 400, 0)), FrameScale: 4, Label: "Export"}
	b.Simulator.Draw()
	assert.True(t, b.inked(b.point(25, 120)), "and the axis has made room for it")
	b.s.Open(b.s.Program())
	assert.Nil(t, b.Overlay)
}

func TestAnOverlayMatchesJoinedAndSplitTracks(t *testing.T) {
	split, joined := viewtest.Rig(), viewtest.Rig()
	joined.Tracks = []*doc.Track{doc.NewTrack("L", "", doc.TrackTransform, "Ball",
		doc.PathLocation, doc.Keyframe{Value: doc.VectorValue(1, 2, 3)})}
	track, channel, ok := (&view.Overlay{Program: engine.Compile(joined)}).Match(split, 4, 0)
	require.True(t, ok)
	assert.InDelta(t, 3, track.KeyNumber(0, channel), 0)

	ofSplit := view.Overlay{Program: engine.Compile(split)}
	track, channel, ok = ofSplit.Match(joined, 0, 2)
	require.True(t, ok)
	assert.InDelta(t, 40, track.KeyNumber(0, channel), 0)
	_, _, ok = ofSplit.Match(joined, 0, 1)
	assert.False(t, ok, "Y has no track")
}

func TestLabelsNameTheBindingAndDoNotOverlap(t *testing.T) {
	b := newBench(viewtest.Rig())
	common, each := names(b.traces())
	assert.Equal(t, []string{"Hip · Turn", "Yaw", "Roll", "Pitch"}, append([]string{common}, each...))

	b.s.SelectTracks([]int{0, 1, 2, 4}, session.None) // all end on 0
	b.Simulator.Draw()
	reserveKeys(b.Timeline, b.traces(), nil)
	labels := layOutLabels(b.Timeline, paint.New(b.Image, 1).Clipped(b.curveArea()), b.traces())
	require.Len(t, labels, 10)
	var texts []string
	for i, l := range labels {
		texts = append(texts, l.text)
		for _, tr := range b.traces() {
			assert.False(t, l.box.Contains(b.keyPoint(&tr, 1)), "%s is on a key", l.text)
		}
		assert.LessOrEqual(t, l.box.Bottom(), b.bounds.H)
		assert.False(t, slices.ContainsFunc(labels[:i], func(o label) bool { return o.box.Overlaps(l.box) }), l.text)
	}
	assert.Subset(t, texts, []string{"Knee · Turn Yaw", "Ball · Location Z"})
}

func TestChipsWorkOnASplitProperty(t *testing.T) {
	b := newBench(viewtest.Rig())
	b.Rows.Select(7, rows.Alone)
	colours := func() (all []color.NRGBA) {
		for _, tr := range b.traces() {
			all = append(all, tr.colour)
		}
		return all
	}
	red, blue := style.Dark.Channels[0], style.Dark.Channels[2]
	assert.ElementsMatch(t, []color.NRGBA{red, blue}, colours())
	b.Solo(2)
	assert.Equal(t, []color.NRGBA{blue}, colours())
	assert.Equal(t, doc.KeySet{"Z": {"Z0": true, "Z1": true}}, session.KeysBetween(b.s.Document(), 0, 100, b.Includes))
	b.Drag(view.Pointer{Point: b.chips()[0].box.Centre()})
	assert.ElementsMatch(t, []color.NRGBA{red, blue}, colours())
	b.Drag(view.Pointer{Point: b.chips()[1].box.Centre()})
	assert.Contains(t, b.Status, "Y has no keys")
}

func TestAChannelsLaneMovesItsOwnKeysAndASummaryAll(t *testing.T) {
	b := newBench(viewtest.Rig())
	b.DopeSheet, b.Snap = true, Snapping{}
	move := func(row, from, to float64) {
		y := HeaderHeight + (row+0.5)*rows.Height
		b.s.SelectKeys(nil, doc.KeyRef{})
		b.Drag(viewtest.At(b.X(from), y), paint.Pt(b.X(to), y))
	}
	b.Rows.Toggle(b.Rows.All()[7], false)
	move(7, 10, 15)
	move(10, 15, 20)
	assert.Equal(t, [][]int{{15, 90}, {20, 30}}, [][]int{b.frames(3), b.frames(4)})
	b.Rows.Toggle(b.Rows.All()[2], false)
	move(2, 10, 5)
	assert.Equal(t, [][]int{{10, 50}, {5, 60}, {5, 70}}, [][]int{b.frames(0), b.frames(1), b.frames(2)}, "the folded knee and its foot")
}

func TestTheHaloFollowsWhatIsUnderThePointer(t *testing.T) {
	b := newBench(short(testkit.Floats(20, 0, 80, 60)))
	key := b.point(20, 0)
	assert.Equal(t, key, b.Hover(view.Pointer{Point: key}).Spot)
	b.Zoom(2)
	b.Simulator.Draw()
	assert.Zero(t, b.hover.Spot)
	b.FitAll()
	b.Simulator.Draw()
	assert.Equal(t, key, b.hover.Spot)
}

func TestFitBringsASingleKeyAndItsHandleIntoView(t *testing.T) {
	b := newBench(testkit.Floats(0, 0, 500, 10, 520, 20, 540, 0, 2000, 900))
	b.s.SelectKeys(testkit.Keys("K4"), doc.KeyRef{})
	b.Fit()
	b.Simulator.Draw()
	assert.True(t, b.curveArea().Contains(b.point(2000, 900)), "beyond the sequence's end")

	b.s.SelectKeys(testkit.Keys("K2"), doc.KeyRef{})
	require.NoError(t, b.s.Keys().SetTangentMode(doc.TangentBroken))
	require.NoError(t, b.s.Change("Drag", func(d *doc.Document) (*doc.Document, error) {
		return edit.DragHandle(d, edit.HandleRef{Key: doc.KeyRef{Track: "T", Key: "K2"}, Out: true}, edit.Drag{Frame: 525, Value: 5000})
	}))
	b.Fit()
	b.Simulator.Draw()
	assert.True(t, b.curveArea().Contains(b.point(525, 5000)))
	assert.Greater(t, b.X(540)-b.X(500), 600.0, "its neighbours fill the view")
	b.Fit()
	assert.Less(t, b.X(1000)-b.X(0), 800.0, "a second press shows all")
}
