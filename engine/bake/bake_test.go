package bake_test

import (
	"context"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/engine"
	"cueline/engine/bake"
	"cueline/engine/pose"
	"cueline/internal/dev/testkit"
	evaluator "cueline/internal/pose"
)

func within(fraction float64) doc.Tolerance { return doc.Tolerance{Share: doc.Some(fraction)} }

func export(d *doc.Document, settings doc.ExportSettings) (*bake.Result, error) {
	return bake.ExportScene(context.Background(), pose.Compile(engine.Compile(d), pose.Files("")), settings)
}

func TestAnExportKeepsAuthoredKeysAndExportsAsItself(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		d := testkit.Document(t)
		testkit.SkipIfUndersampled(t, evaluator.Compile(engine.Compile(d), nil))
		result, _ := exportScene(t, d, doc.ExportSettings{})
		text := testkit.Encode(t, result.Document)
		require.NotContains(t, text, `"editor"`)
		out := testkit.Decode(t, text)
		require.Equal(t, out.CountKeyframes()-d.CountKeyframes(), result.Report.KeysAdded)
		require.True(t, engine.Validate(out).Valid())
		for i, track := range out.Tracks {
			for _, k := range d.Tracks[i].Keys.All() {
				kept := track.Keys.At(track.Keys.Index(k.ID))
				require.Equal(t, k.Frame*result.Multiplier, kept.Frame)
				require.Equal(t, k.Value, kept.Value)
			}
		}
		again := testkit.Export(t, out)
		again.FileUnknown = result.Document.FileUnknown // its manifest has another frame rate
		require.Equal(t, text, testkit.Encode(t, again))
	})
}

func TestTwoTurnsSurviveARuntimeThatTurnsTheShortWay(t *testing.T) {
	d := testkit.OneTrack([]int{0, 120}, doc.RotatorValue(0, 0, 0), doc.RotatorValue(0, 720, 0))
	require.Zero(t, engine.Validate(d).Len())
	out := testkit.Export(t, d)
	keys, turned := out.Tracks[0].Keys.Slice(), 0.0
	for i, k := range keys[1:] {
		turned += math.Remainder(k.Value.Rotator().Yaw-keys[i].Value.Rotator().Yaw, 360)
	}
	assert.InDelta(t, 720, turned, 1e-9)
	assert.Len(t, keys, 6, "five turns of under 180° are the fewest")
}

func TestTangentsThatAnEaseCanSayAddNoKey(t *testing.T) {
	d, err := edit.SetTangentMode(testkit.Floats(0, 0, 100, 50, 300, 20), testkit.Keys("K0", "K1", "K2"), doc.TangentFlat, [3]bool{})
	require.NoError(t, err)
	assert.Equal(t, 3, testkit.Export(t, d).CountKeyframes())
}

func TestASpecIsCopiedForAnotherPath(t *testing.T) {
	out := testkit.Export(t, testkit.WalkShot(t))
	assert.Equal(t, "Interpolation.Dolly.Transform.Rotation", out.Tracks[1].Keys.At(0).InterpolationID)
	assert.Equal(t, "Interpolation.Linear", out.Tracks[0].Keys.At(0).InterpolationID)
}

func TestExportRefusals(t *testing.T) {
	_, err := export(testkit.Floats(5, 1, 5, 2), doc.ExportSettings{})
	require.ErrorAs(t, err, new(*bake.InvalidError))
	_, err = export(testkit.Floats(5, 1), doc.ExportSettings{Tolerance: within(math.NaN())})
	require.ErrorIs(t, err, bake.ErrTolerance)

	long := testkit.OneTrack([]int{0, 2e9}, doc.RotatorValue(0, 0, 0), doc.RotatorValue(0, 720, 0))
	long.Duration = 2e9
	_, err = export(long, doc.ExportSettings{})
	require.ErrorContains(t, err, "the limit for one track")
}

func TestASineReducesToFewKeys(t *testing.T) {
	sine := func(frame float64) float64 { return math.Sin(2 * math.Pi * frame / 200) }
	var pairs []float64
	for frame := range 600 {
		pairs = append(pairs, float64(frame), sine(float64(frame)))
	}
	out, report, err := bake.ReduceWithin(t.Context(), testkit.Floats(pairs...), nil, doc.Tolerance{})
	require.NoError(t, err)
	t.Log("keys left:", out.CountKeyframes())
	assert.LessOrEqual(t, out.CountKeyframes(), 60)
	assert.Equal(t, 600-out.CountKeyframes(), report.KeysRemoved)
	for frame := range 600 {
		require.InDelta(t, sine(float64(frame)), testkit.ValueAt(out, float64(frame)).Float(), 0.002)
	}
}

func TestReducingStaysWithinTheTolerance(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		d, tolerance := testkit.Document(t), testkit.Pick(t, bake.DefaultTolerance, 0.2)
		d, _, err := edit.BakeKeys(t.Context(), d, testkit.Selection(t, d), testkit.Pick(t, 1, 3))
		require.NoError(t, err)
		among := testkit.Pick(t, nil, testkit.Selection(t, d))
		out, _, err := bake.ReduceWithin(context.Background(), d, among, within(tolerance))
		require.NoError(t, err)
		for i, track := range d.Tracks {
			testkit.RequireSameCurve(t, d, out, i, tolerance, nil)
			for _, k := range track.Keys.All() {
				require.True(t, among == nil || among[track.ID][k.ID] || out.Tracks[i].Keys.Index(k.ID) >= 0)
			}
		}
	})
}

func TestReducingKeepsRepeatedEvents(t *testing.T) {
	d := testkit.OneTrack([]int{0, 5, 9}, doc.NameValue("Step"), doc.NameValue("Step"), doc.NameValue("Step"))
	for trackType, want := range map[doc.TrackType]int{doc.TrackEvent: 3, doc.TrackAudio: 3, doc.TrackProperty: 1} {
		d.Tracks[0].Type = trackType
		out, _, err := bake.ReduceWithin(t.Context(), d, nil, doc.Tolerance{})
		require.NoError(t, err)
		assert.Equal(t, want, out.CountKeyframes(), trackType)
	}
}
