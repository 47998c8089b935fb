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
		steady = must(t)(edit.SetExtrapolation(steady, allKeys(steady), doc.Optional[doc.Extrapolation]{}, doc.Some(doc.ExtrapolateCycleWithOffset)))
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
		d := withMode(t, testkit.Floats(0, value(), 10, value(), 25, value(), 40, value()), testkit.Pick(t, doc.TangentAuto, doc.TangentClamped))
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
