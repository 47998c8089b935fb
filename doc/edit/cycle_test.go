package edit_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/engine"
	"cueline/internal/dev/testkit"
	"cueline/internal/model/eases"
)

// cycling returns d with that mode on both sides of all its tracks.
func cycling(t require.TestingT, d *doc.Document, mode doc.Extrapolation) *doc.Document {
	d, err := edit.SetExtrapolation(d, allKeys(d), doc.Some(mode), doc.Some(mode))
	require.NoError(t, err)
	return d
}

func withMode(t require.TestingT, d *doc.Document, mode doc.TangentMode) *doc.Document {
	d, err := edit.SetTangentMode(d, allKeys(d), mode, allChannels)
	require.NoError(t, err)
	return d
}

// slopesAt returns the slopes of a Float track just before and just after a frame.
func slopesAt(d *doc.Document, frame float64) []float64 {
	const step = 1e-6
	at := samplerOf(d, 0).Float
	return []float64{(at(frame) - at(frame-step)) / step, (at(frame+step) - at(frame)) / step}
}

func TestAutomaticEndTangentsFollowTheCycle(t *testing.T) {
	for _, mode := range []doc.TangentMode{doc.TangentAuto, doc.TangentClamped} {
		steady := withMode(t, testkit.Floats(0, 0, 20, 100), mode)
		steady, _, err := edit.InsertKey(steady, "T", 10) // which holds the ends flat
		require.NoError(t, err)
		var same doc.Optional[doc.Extrapolation]
		steady = must(t)(edit.SetExtrapolation(steady, allKeys(steady), same, doc.Some(doc.ExtrapolateCycleWithOffset)))
		assert.InDeltaSlice(t, []float64{5, 5}, slopesAt(steady, 40), 1e-3)

		// From the key before the seam to the one after it, the curve rises 70 + 30 in 20 + 10 frames.
		walk := cycling(t, withMode(t, testkit.Floats(0, 0, 10, 30, 30, 100), mode), doc.ExtrapolateCycleWithOffset)
		assert.InDeltaSlice(t, []float64{10.0 / 3, 10.0 / 3}, slopesAt(walk, 30), 1e-3)

		wave := withMode(t, testkit.Floats(0, 0, 10, 50, 30, -50, 40, 0), mode)
		assert.InDeltaSlice(t, []float64{5, 5}, slopesAt(cycling(t, wave, doc.ExtrapolateCycle), 40), 1e-3)
		assert.InDeltaSlice(t, []float64{0, 0}, slopesAt(cycling(t, wave, doc.ExtrapolateOscillate), 40), 1e-3)
	}
}

func TestEditsKeepTheShapeAndTheSeamOfACycle(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		value := func() float64 { return testkit.Number(t, -100, 100) }
		mode := testkit.Pick(t, doc.TangentAuto, doc.TangentClamped)
		d := withMode(t, testkit.Floats(0, value(), 10, value(), 25, value(), 40, value()), mode)
		d = cycling(t, d, doc.ExtrapolateCycleWithOffset)
		inserted, _, err := edit.InsertKey(d, "T", rapid.IntRange(1, 39).Draw(t, "frame"))
		require.NoError(t, err)
		by := rapid.IntRange(-50, 50).Draw(t, "offset")
		offset, err := edit.OffsetCycle(d, allKeys(d), by)
		require.NoError(t, err)
		for frame := 0.0; frame < 90; frame += 1.5 {
			require.InDelta(t, testkit.ValueAt(d, frame).Float(), testkit.ValueAt(inserted, frame).Float(), 1e-6)
			require.InDelta(t, testkit.ValueAt(d, frame-float64(by)).Float(), testkit.ValueAt(offset, frame).Float(), 1e-6)
		}
		moved, _, err := edit.SetKey(inserted, "T", inserted.Tracks[0].Keys.At(1).Frame, doc.FloatValue(value()))
		require.NoError(t, err)
		slopes := slopesAt(moved, 40)
		require.InDelta(t, slopes[0], slopes[1], 1e-2)
	})
}

func TestAnEditAtOneEndOfALongCycleReachesTheOther(t *testing.T) {
	var pairs []float64
	for i := range 7000 {
		pairs = append(pairs, float64(2*i), float64(i))
	}
	plain := withMode(t, testkit.Floats(pairs...), doc.TangentAuto)
	d := cycling(t, plain, doc.ExtrapolateCycleWithOffset)
	edited, _, err := edit.SetKey(d, "T", 2, doc.FloatValue(9))
	require.NoError(t, err)
	program := engine.Compile(plain)
	program.Track(0)
	// Half way along a segment, a cubic is above its chord by an eighth of its end slopes' difference, times its length.
	for _, step := range []struct {
		d        *doc.Document
		endSlope float64
	}{{d, 0.5}, {edited, 2.5}} {
		program = program.Update(step.d)
		sampler := program.Track(0).Sampler()
		assert.InDelta(t, 6998.5+(0.5-step.endSlope)*2/8, sampler.Float(13997), 1e-9)
	}
}

func TestAKeyBeyondALoopLandsInIt(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		last := doc.VectorValue(testkit.Pick(t, 0.0, 30), 1, 2)
		d := testkit.OneTrack([]int{30, 40, 50}, doc.VectorValue(0, 1, 2), doc.VectorValue(9, 5, 2), last)
		d, err := edit.ApplyEase(d, allKeys(d), testkit.Pick(t, eases.Presets()[:3]...).Ease)
		require.NoError(t, err)
		d = cycling(t, d, testkit.Pick(t, doc.ExtrapolateCycle, doc.ExtrapolateCycleWithOffset, doc.ExtrapolateOscillate))
		frame := testkit.Pick(t, 10, 70, 90, rapid.IntRange(0, 29).Draw(t, "before"), rapid.IntRange(51, 150).Draw(t, "after"))

		kept, _, err := edit.KeyTrack(d, "T", edit.Keying{Frame: frame})
		require.NoError(t, err)
		for at := 0.0; at < 150; at += 2.5 {
			require.Less(t, apart(testkit.ValueAt(d, at), testkit.ValueAt(kept, at)), 1e-6)
		}
		k := edit.Keying{Frame: frame, Value: doc.VectorValue(77, 8, 9), Spared: [3]bool{1: rapid.Bool().Draw(t, "spared")}}
		out, _, err := edit.KeyTrack(d, "T", k)
		require.NoError(t, err)
		require.InDelta(t, 77, samplerOf(out, 0).Float(float64(frame)), 1e-9)
		for _, track := range out.Tracks {
			frames := testkit.Frames(track)
			require.Equal(t, []int{30, 50}, []int{frames[0], frames[len(frames)-1]})
		}
	})
}

func TestKeyingTheSeamOfALaterLapKeepsTheLoopClosed(t *testing.T) {
	d := cycling(t, testkit.Floats(0, 1, 10, 5, 20, 1), doc.ExtrapolateCycle)
	out, _, err := edit.KeyTrack(d, "T", edit.Keying{Frame: 60, Value: doc.FloatValue(3)})
	require.NoError(t, err)
	assert.Equal(t, []float64{3, 3}, []float64{testkit.ValueAt(out, 0).Float(), testkit.ValueAt(out, 20).Float()})
}
