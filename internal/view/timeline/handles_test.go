package timeline

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/engine"
	"cueline/internal/dev/testkit"
	"cueline/internal/render/paint"
	"cueline/internal/view"
)

// waves returns a bench on keys 30 frames apart, at 0 and 60 by turns, with flat handles.
func waves(t *testing.T) *bench {
	t.Helper()
	b := newBench(short(testkit.Floats(0, 0, 30, 60, 60, 0, 90, 60)))
	b.Snap = Snapping{}
	b.Select(testkit.Keys("K0", "K1", "K2", "K3"))
	require.NoError(t, b.s.Keys().SetTangentMode(doc.TangentFlat))
	return b
}

func (b *bench) tangent(key int) doc.Tangent {
	return engine.ResolveTangent(b.s.Document().Tracks[0], key, 0)
}

func TestAnEaseHandleDraggedPastItsKeyOvershoots(t *testing.T) {
	b := newBench(short(testkit.Floats(0, 0, 90, 60)))
	b.Select(testkit.Keys("K1"))
	p := b.Hold(view.Pointer{Point: b.point(60, 40)}, b.point(60, 69))
	assert.Equal(t, "Frame 60 · Value 69 (+9) · slope -0.3 a frame · length 33 %", b.readout.text)
	b.Release(p)
	assert.Empty(t, b.readout.text)
	// At nine tenths: 3(.1)²(.9)·20 + 3(.1)(.9)²·69 + .9³·60.
	assert.InDelta(t, 61.047, testkit.ValueAt(b.s.Document(), 81).Float(), 1e-6)
}

func TestAModifierBreaksAHandle(t *testing.T) {
	for alt, wantIn := range map[bool]float64{false: 10, true: 0} {
		b := waves(t)
		b.Select(testkit.Keys("K1"))
		b.Drag(view.Pointer{Point: b.point(40, 60), Alt: alt}, b.point(40, 50))
		assert.InDelta(t, -10, b.tangent(1).Out.Value, 1e-6)
		assert.InDelta(t, wantIn, b.tangent(1).In.Value, 1e-6)
		assert.Equal(t, alt, b.tangent(1).Mode == doc.TangentBroken)
	}
}

func TestOneDragMovesTheHandlesOfAllSelectedKeys(t *testing.T) {
	b := waves(t)
	b.Select(testkit.Keys("K0", "K2"))
	b.Drag(view.Pointer{Point: b.point(70, 0)}, b.point(70, 25))
	for key, want := range []float64{25, 0, 25} {
		assert.InDelta(t, want, b.tangent(key).Out.Value, 1e-6)
	}
}

func TestHandlesShowForTheSelectionOrForAll(t *testing.T) {
	b := waves(t)
	b.Select(testkit.Keys("K0"))
	assert.Len(t, tangentHandles(b.Timeline, b.traces(), false), 2)
	assert.Len(t, tangentHandles(b.Timeline, b.traces(), true), 6)
}

func TestTheBoxScalesInTimeAndValue(t *testing.T) {
	for _, normalised := range []bool{false, true} {
		b := waves(t)
		b.Normalised = normalised
		b.Select(testkit.Keys("K0", "K1", "K2"))
		b.Simulator.Draw()
		box, _ := scaleBox(b.Timeline, b.traces())
		corner, values := paint.Pt(box.Right(), box.Y), b.traces()[0].axis
		b.Drag(view.Pointer{Point: corner}, paint.Pt(corner.X+b.X(40)-b.X(60), corner.Y+values.At(30)-values.At(60)))
		assert.Equal(t, []int{0, 20, 40, 90}, b.frames(0))
		assert.Equal(t, doc.FloatValue(30), testkit.ValueAt(b.s.Document(), 20))
		assert.Equal(t, doc.FloatValue(60), testkit.ValueAt(b.s.Document(), 90))
	}
}

func TestADragThatRestsAtTheEdgePans(t *testing.T) {
	b := waves(t)
	from := b.point(90, 60)
	p := b.Hold(view.Pointer{Point: from}, paint.Pt(700, from.Y))
	assert.False(t, b.Tick(time.Second), "away from the edge")
	p.X = 799
	b.Move(b.View, p)
	reached := b.frames(0)[3]
	for range 10 {
		require.True(t, b.Tick(100*time.Millisecond))
	}
	b.Release(p)
	assert.Greater(t, b.frames(0)[3], reached+10)
	assert.InDelta(t, 799, b.X(float64(b.frames(0)[3])), 4, "the key is still under the pointer")
}

func TestNewKeysAreSmoothUnlessTheUserSaysOtherwise(t *testing.T) {
	for _, smooth := range []bool{true, false} {
		b := newBench(short(testkit.Floats(0, 0, 30, 60)))
		b.s.SmoothKeys = smooth
		b.DoubleDrag(view.Pointer{Point: b.point(60, 20)})
		tangents := b.s.Document().Tracks[0].Keys.At(2).Tangents
		assert.Equal(t, smooth, tangents != nil && tangents.Channels[0].Mode == doc.TangentClamped)
	}
}

func TestAHandleJustPastTheTopPansGently(t *testing.T) {
	b := waves(t)
	b.Select(testkit.Keys("K1"))
	from, before := b.point(40, 60), b.values
	b.Hold(view.Pointer{Point: from}, paint.Pt(from.X, b.plotArea().Y+2))
	assert.False(t, b.Tick(100*time.Millisecond), "inside the canvas")
	b.Move(b.View, view.Pointer{Point: paint.Pt(from.X, b.plotArea().Y-10)})
	for range 10 {
		require.True(t, b.Tick(100*time.Millisecond))
	}
	assert.InDelta(t, 0.03, (b.values.Max-before.Max)/before.Size(), 0.01, "of the height, in a second")
}

func TestFitWithNothingSelectedShowsTheKeysAndTheirHandles(t *testing.T) {
	d := testkit.Floats(100, 0, 130, 60)
	d.Duration = 300
	d, err := edit.DragHandle(d, edit.HandleRef{Key: doc.KeyRef{Track: "T", Key: "K0"}, Out: true}, edit.Drag{Frame: 110, Value: 400})
	require.NoError(t, err)
	b := newBench(d)
	b.Fit()
	b.Simulator.Draw()
	for _, p := range []paint.Point{b.point(100, 0), b.point(130, 60), b.point(110, 400)} {
		assert.True(t, b.curveArea().Inset(15).Contains(p), p)
	}
	assert.Greater(t, b.X(130)-b.X(100), 600.0)
	b.Fit()
	assert.Less(t, b.X(300)-b.X(0), 800.0, "a second press shows the whole sequence")
}

func TestADoubleClickBeyondALoopKeysTheLoopAndSaysSo(t *testing.T) {
	d := short(testkit.Floats(0, 0, 30, 60))
	d.Tracks[0].After = doc.ExtrapolateCycle
	b := newBench(d)
	b.DoubleDrag(view.Pointer{Point: b.point(70, 20)})
	assert.Equal(t, []int{0, 10, 30}, b.frames(0))
	assert.Equal(t, "Frame 70 repeats frame 10 of the loop, so the key is there.", b.Status)
}

func TestALevelWeightIsShownFromZeroToOne(t *testing.T) {
	d := testkit.Floats(0, 0)
	d.Tracks[0].Path = doc.PathFade
	b := newBench(d)
	assert.InDeltaSlice(t, []float64{0, 1}, []float64{b.values.Min, b.values.Max}, 0.2)
}
