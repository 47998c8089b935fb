package edit_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/engine"
	"cueline/internal/dev/testkit"
	"cueline/internal/model/euler"
)

func segmentOf(d *doc.Document, i int) engine.Segment {
	return engine.NewResolver(d).Segment(d.Tracks[0], i)
}

func TestAHandleIsAnEaseUntilItOvershoots(t *testing.T) {
	d := testkit.Floats(0, 0, 10, 100, 20, 0)
	d = must(t)(edit.UseSpec(d, allKeys(d), doc.SpecEaseInOut))
	h := edit.HandleRef{Key: key("K0"), Out: true}
	out := must(t)(edit.DragHandle(d, h, edit.Drag{Frame: 2, Value: 10}))
	out = must(t)(edit.DragHandle(out, h, edit.Drag{Frame: 5, Value: 25}))
	own := doc.Spec{ID: "Ease.K0", Mode: doc.ModeCubicBezier, P1: doc.Point{X: 0.5, Y: 0.25}, P2: doc.Point{X: 2.0 / 3, Y: 1}}
	assert.Equal(t, append(doc.DefaultSpecs(), own), out.Specs)
	assert.Equal(t, segmentOf(d, 1), segmentOf(out, 1), "the preset stays")

	out = must(t)(edit.DragHandle(d, h, edit.Drag{Frame: 5, Value: 250}))
	assert.Equal(t, engine.SegmentFree, segmentOf(out, 0).Kind)
	assert.InDelta(t, 250, segmentOf(out, 0).Channels[0].Y1, 1e-9)
	assert.Greater(t, testkit.ValueAt(out, 6).Float(), 100.0)

	level := must(t)(edit.DragHandle(testkit.Floats(0, 5, 9, 5), h, edit.Drag{Frame: 3, Value: 13}))
	assert.InDelta(t, 8, testkit.ValueAt(level, 4.5).Float(), 1e-9, "3/8 of the handle's height")
}

func TestOneDragAdjustsAllSelectedHandlesAndCanBreakThem(t *testing.T) {
	d := testkit.Floats(0, 0, 30, 50, 60, 0, 90, 50)
	d = must(t)(edit.SetTangentMode(d, allKeys(d), doc.TangentFlat, allChannels))
	drag := edit.Drag{Frame: 40, Value: 70, With: edit.Select(testkit.Keys("K2", "K3"), allChannels)}
	for _, drag.Break = range []bool{false, true} {
		out := must(t)(edit.DragHandle(d, edit.HandleRef{Key: key("K1"), Out: true}, drag))
		for i, want := range map[int]float64{1: 20, 2: -20} { // one segment falls, and the next rises
			got := engine.ResolveTangent(out.Tracks[0], i, 0)
			assert.InDelta(t, want, got.Out.Value, 1e-9)
			assert.InDelta(t, map[bool]float64{false: -want}[drag.Break], got.In.Value, 1e-9)
		}
	}
}

func TestAPastedShapeIsScaledToItsSegment(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		source := vectorDocument(t)
		source, _, err := edit.InsertKey(source, "T", rapid.IntRange(0, 30).Draw(t, "frame"))
		require.NoError(t, err)
		keys := source.Tracks[0].Keys
		if keys.Len() < 2 || math.Abs(keys.At(1).Value.Vector().Y-keys.At(0).Value.Vector().Y) < 1 {
			return
		}
		from, to := keys.At(0), keys.At(1)
		d := testkit.OneTrack([]int{0, 20, 60, 90}, doc.VectorValue(1, 9, 1), doc.VectorValue(0, 10, 0),
			doc.VectorValue(0, 30, 0), doc.VectorValue(4, 4, 4))
		d, err = edit.SetTangentMode(d, allKeys(d), doc.TangentAuto, allChannels)
		require.NoError(t, err)
		out, err := edit.PasteShape(d, testkit.Keys("K1"), source, key(from.ID))
		require.NoError(t, err)
		for _, share := range []float64{0.1, 0.4, 0.8} {
			seen := testkit.ValueAt(source, float64(from.Frame)+share*float64(to.Frame-from.Frame)).Vector().Y
			want := 10 + 20*(seen-from.Value.Vector().Y)/(to.Value.Vector().Y-from.Value.Vector().Y)
			require.InDelta(t, want, testkit.ValueAt(out, 20+40*share).Vector().Y, 1e-5)
			require.Less(t, apart(testkit.ValueAt(d, 20*share), testkit.ValueAt(out, 20*share)), 1e-9)
			require.Less(t, apart(testkit.ValueAt(d, 60+30*share), testkit.ValueAt(out, 60+30*share)), 1e-9)
		}
	})
}

func TestASeamlessCycleCanBeOffset(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		d := vectorDocument(t)
		if d.Tracks[0].Keys.Len() < 2 {
			return
		}
		mode := doc.Some(testkit.Pick(t, doc.ExtrapolateCycle, doc.ExtrapolateCycleWithOffset))
		d, err := edit.SetExtrapolation(d, allKeys(d), mode, mode)
		require.NoError(t, err)
		d, err = edit.MakeSeamless(d, allKeys(d))
		require.NoError(t, err)
		frames, old := testkit.Frames(d.Tracks[0]), samplerOf(d, 0)
		last := len(frames) - 1
		if a, b := segmentOf(d, 0), segmentOf(d, last-1); a.Kind == engine.SegmentFree && b.Kind == engine.SegmentFree {
			const step = 1e-6
			seam := float64(frames[last])
			before, on, after := old.Float(seam-step), old.Float(seam), old.Float(seam+step)
			require.InDelta(t, (on-before)/step, (after-on)/step, 1+math.Abs(after-on)/step/100)
		}
		by := rapid.IntRange(-200, 200).Draw(t, "offset")
		out, err := edit.OffsetCycle(d, allKeys(d), by)
		require.NoError(t, err)
		require.True(t, engine.Validate(out).Valid())
		now := samplerOf(out, 0)
		for frame := 0.0; frame < 200; frame += 0.25 {
			require.Less(t, apart(old.Sample(frame-float64(by)).Value, now.Sample(frame).Value), 1e-3, frame)
		}
		for _, k := range d.Tracks[0].Keys.All() {
			require.GreaterOrEqual(t, out.Tracks[0].Keys.Index(k.ID), 0)
		}
	})
}

func TestASeamlessSpinKeepsItsTurn(t *testing.T) {
	d := testkit.OneTrack([]int{0, 40}, doc.RotatorValue(0, 5, 0), doc.RotatorValue(3, 350, 0))
	assert.Equal(t, doc.RotatorValue(0, 365, 0), testkit.ValueAt(must(t)(edit.MakeSeamless(d, allKeys(d))), 40))
}

func TestSmoothingKeepsEndsLinesAndTiming(t *testing.T) {
	line := testkit.Floats(0, 0, 1, 3, 7, 21, 9, 27, 30, 90)
	assert.Same(t, line, must(t)(edit.Smooth(line, allKeys(line), 1)))

	spike := testkit.Floats(0, 0, 1, 0, 2, 0, 3, 100, 4, 0, 5, 0, 6, 0)
	peak := 100.0
	for _, strength := range []float64{0.1, 0.5, 1} {
		out := must(t)(edit.Smooth(spike, allKeys(spike), strength))
		at := samplerOf(out, 0).Float
		assert.Equal(t, []float64{0, 0}, []float64{at(0), at(6)})
		assert.InDelta(t, at(2), at(4), 1e-9)
		assert.True(t, at(2) > 0 && at(2) < at(3) && at(3) < peak)
		peak = at(3)
	}
	assert.Same(t, spike, must(t)(edit.Smooth(spike, allKeys(spike), 0)))
	_, err := edit.Smooth(spike, allKeys(spike), math.NaN())
	assert.Error(t, err)
}

func TestTweeningMovesTowardsANeighbour(t *testing.T) {
	d := testkit.Floats(0, 0, 10, 40, 20, 60, 30, 100)
	for amount, want := range map[float64][]float64{-1: {0, 0}, -0.5: {20, 30}, 0: {40, 60}, 0.5: {70, 80}, 1: {100, 100}} {
		at := samplerOf(must(t)(edit.Tween(d, testkit.Keys("K1", "K2"), amount)), 0).Float
		assert.Equal(t, want, []float64{at(10), at(20)}, amount)
	}
}

func TestTheEulerFilterKeepsPosesJoinedOrSplit(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		d := testkit.OneTrack([]int{0, 10, 20}, testkit.Value(t, doc.TypeRotator),
			testkit.Value(t, doc.TypeRotator), testkit.Value(t, doc.TypeRotator))
		out, err := edit.EulerFilter(d, allKeys(d))
		require.NoError(t, err)
		for _, frame := range []float64{10, 20} {
			got := testkit.ValueAt(out, frame).Rotator()
			require.InDelta(t, 0, euler.Angle(euler.Quat(testkit.ValueAt(d, frame).Rotator()), euler.Quat(got)), 1e-4)
			require.LessOrEqual(t, euler.Travel(testkit.ValueAt(out, frame-10).Rotator(), got), 3*180.0)
		}
		split, _, err := edit.SplitChannels(d, "T")
		require.NoError(t, err)
		split, err = edit.EulerFilter(split, allKeys(split))
		require.NoError(t, err)
		for c := range 3 {
			sameChannel(t, out, split, c, 1e-9)
		}
	})
	d := testkit.OneTrack([]int{0, 10}, doc.RotatorValue(80, 0, 0), doc.RotatorValue(80, 180, 180))
	assert.Less(t, apart(doc.RotatorValue(100, 0, 0), testkit.ValueAt(must(t)(edit.EulerFilter(d, allKeys(d))), 10)), 1e-9)
	d = testkit.Floats(0, 2, 10, 362)
	d.Tracks[0].Channel = doc.ChannelYaw
	assert.Equal(t, 2.0, testkit.ValueAt(must(t)(edit.EulerFilter(d, allKeys(d))), 10).Float())
}

func TestHandlesOfADecayingBounceMoveInProportion(t *testing.T) {
	d := withMode(t, testkit.Floats(0, 0, 30, 300, 60, 0, 75, 90, 90, 0, 96, 15, 102, 0), doc.TangentLinear)
	// From a third of the way up, to a fifth of the time and nine tenths of the height.
	drag := edit.Drag{Frame: 6, Value: 270, With: edit.Select(testkit.Keys("K2", "K4"), allChannels)}
	out := must(t)(edit.DragHandle(d, edit.HandleRef{Key: key("K0"), Out: true}, drag))
	for i, height := range map[int]float64{0: 300, 2: 90, 4: 15} {
		handle := engine.ResolveTangent(out.Tracks[0], i, 0).Out
		assert.InDeltaSlice(t, []float64{0.2, 0.9 * height}, []float64{handle.Time, handle.Value}, 1e-9)
	}
}
