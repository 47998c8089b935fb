package edit_test

import (
	"context"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/engine"
	"cueline/internal/dev/testkit"
	"cueline/internal/model/eases"
)

// must returns a function that unwraps an edit that should succeed.
func must(t *testing.T) func(*doc.Document, error) *doc.Document {
	return func(d *doc.Document, err error) *doc.Document {
		t.Helper()
		require.NoError(t, err)
		return d
	}
}

func key(id string) doc.KeyRef { return doc.KeyRef{Track: "T", Key: id} }

func locked(d *doc.Document) *doc.Document {
	t := *d.Tracks[0]
	t.Locked = true
	return d.WithTrack(0, &t)
}

var allChannels [doc.MaxChannels]bool

func TestACollisionIsNamedUnlessReplacing(t *testing.T) {
	d := testkit.Floats(0, 1, 10, 2, 20, 3)
	_, err := edit.MoveKeys(d, testkit.Keys("K0"), edit.Offset{Frames: 20}, edit.Refuse)
	assert.Equal(t, &edit.ConflictError{Collisions: []edit.Collision{{TrackID: "T", Frame: 20, Arriving: "K0", Displaced: "K2"}}}, err)

	out := must(t)(edit.MoveKeys(d, testkit.Keys("K0"), edit.Offset{Frames: 20}, edit.Replace))
	assert.Equal(t, []int{10, 20}, testkit.Frames(out.Tracks[0]))
	assert.Equal(t, "K0", out.Tracks[0].Keys.At(1).ID)
}

func TestKeysStayWithinTheSequence(t *testing.T) {
	d := testkit.Floats(5, 1)
	_, err := edit.MoveKeys(d, testkit.Keys("K0"), edit.Offset{Frames: -6}, edit.Refuse)
	require.ErrorContains(t, err, "before the start")
	_, err = edit.MoveKeys(d, testkit.Keys("K0"), edit.Offset{Frames: math.MaxInt}, edit.Refuse)
	require.ErrorContains(t, err, "beyond")
	assert.Equal(t, 1205, must(t)(edit.MoveKeys(d, testkit.Keys("K0"), edit.Offset{Frames: 1200}, edit.Refuse)).Duration)
}

func TestKeysThatSharedAFrameCanBeMoved(t *testing.T) {
	d := testkit.Floats(5, 1, 5, 2, 9, 3)
	assert.Equal(t, []int{5, 5, 12},
		testkit.Frames(must(t)(edit.MoveKeys(d, testkit.Keys("K2"), edit.Offset{Frames: 3}, edit.Replace)).Tracks[0]))
	assert.Equal(t, []int{5, 6, 9},
		testkit.Frames(must(t)(edit.MoveKeys(d, testkit.Keys("K0"), edit.Offset{Frames: 1}, edit.Refuse)).Tracks[0]))
}

func TestALockedTrackRefusesEveryEdit(t *testing.T) {
	d, keys := locked(testkit.Floats(0, 1, 10, 2)), testkit.Keys("K0", "K1")
	second := func(_ *doc.Document, err error) error { return err }
	third := func(_ *doc.Document, _ any, err error) error { return err }
	for i, err := range []error{
		second(edit.MoveKeys(d, keys, edit.Offset{Frames: 1}, edit.Replace)),
		second(edit.ScaleKeys(d, keys, edit.Scale{Time: 2, Value: 1}, edit.Replace)),
		second(edit.ReverseKeys(d, keys, edit.Replace)),
		second(edit.DeleteKeys(d, keys)),
		second(edit.ApplyEase(d, keys, eases.Presets()[0].Ease)),
		second(edit.SetTangentMode(d, keys, doc.TangentAuto, allChannels)),
		second(edit.DragHandle(d, edit.HandleRef{Key: key("K0"), Out: true}, edit.Drag{Frame: 3, Value: 3})),
		second(testkit.Retime(d, 0, 10, 20, edit.Replace)),
		second(edit.DeleteTrack(d, 0)),
		second(edit.DeleteBindings(d, []int{0})),
		second(edit.ConvertTrack(d, 0, doc.TypeBool)),
		third(edit.SetKey(d, "T", 5, doc.FloatValue(9))),
		third(edit.InsertKey(d, "T", 5)),
		third(edit.BakeKeys(t.Context(), d, keys, 1)),
		third(edit.DuplicateKeys(t.Context(), d, keys, 50, edit.Replace)),
	} {
		assert.Equal(t, &edit.ConflictError{Locked: []string{"T"}}, err, i)
	}
	assert.Equal(t, 1010, must(t)(testkit.Retime(d, 10, 20, 20, edit.Refuse)).Duration, "none of its keys has to move")
}

func TestKeyingAFrameAgainKeepsIDAndEase(t *testing.T) {
	d := must(t)(edit.UseSpec(testkit.Floats(0, 1, 10, 2), testkit.Keys("K1"), doc.SpecStep))
	out, ref, err := edit.SetKey(d, "T", 10, doc.FloatValue(7))
	require.NoError(t, err)
	assert.Equal(t, key("K1"), ref)
	assert.Equal(t, []doc.Keyframe{d.Tracks[0].Keys.At(0), {ID: "K1", Frame: 10, Value: doc.FloatValue(7), InterpolationID: doc.SpecStep}},
		out.Tracks[0].Keys.Slice())
}

func TestAKeyOfAnotherTypeIsRefused(t *testing.T) {
	_, _, err := edit.SetKey(testkit.Floats(0, 1), "T", 5, doc.BoolValue(true))
	require.ErrorContains(t, err, "holds Float values")
	_, _, err = edit.SetKey(testkit.Floats(0, 1), "T", 5, doc.FloatValue(math.NaN()))
	require.ErrorContains(t, err, "finite")
}

func TestDraggingASharedHandleGivesTheKeyItsOwnSpec(t *testing.T) {
	d := must(t)(edit.UseSpec(testkit.Floats(0, 0, 10, 100, 20, 0), testkit.Keys("K0", "K1"), doc.SpecEaseInOut))
	out := must(t)(edit.DragHandle(d, edit.HandleRef{Key: key("K0"), Out: true}, edit.Drag{Frame: 5, Value: 25}))
	out = must(t)(edit.DragHandle(out, edit.HandleRef{Key: key("K1")}, edit.Drag{Frame: 99, Value: 100}))
	own := doc.Spec{ID: "Ease.K0", Mode: doc.ModeCubicBezier, P1: doc.Point{X: 0.5, Y: 0.25}, P2: doc.Point{X: 1, Y: 1}}
	assert.Equal(t, append(doc.DefaultSpecs(), own), out.Specs)
	assert.Equal(t, doc.SpecEaseInOut, out.Tracks[0].Keys.At(1).InterpolationID)

	assert.Equal(t, doc.DefaultSpecs(), must(t)(edit.DeleteKeys(out, testkit.Keys("K0"))).Specs, "the spec goes with its key")
}

func TestAlignedHandlesStayOnOneLine(t *testing.T) {
	d := must(t)(edit.SetTangentMode(testkit.Floats(0, 0, 30, 0, 90, 0), testkit.Keys("K1"), doc.TangentAuto, allChannels))
	out := must(t)(edit.DragHandle(d, edit.HandleRef{Key: key("K1"), Out: true}, edit.Drag{Frame: 45, Value: 30}))
	got := engine.ResolveTangent(out.Tracks[0], 1, 0)
	assert.Equal(t, doc.TangentAligned, got.Mode)
	assert.InDelta(t, 30, got.Out.Value, 1e-9)
	assert.InDelta(t, -20, got.In.Value, 1e-9, "a slope of 2 over 10 frames")
	assert.Greater(t, testkit.ValueAt(out, 45).Float(), 5.0, "free tangents overshoot")

	out = must(t)(edit.DragHandle(out, edit.HandleRef{Key: key("K1"), Out: true}, edit.Drag{Frame: -500, Value: 30}))
	assert.Positive(t, engine.ResolveTangent(out.Tracks[0], 1, 0).Out.Time, "a handle never folds time back")
}

func TestEaseAndTangentsComeAlong(t *testing.T) {
	keys := testkit.Keys("K0", "K1")
	d := must(t)(edit.ShapeEase(testkit.Floats(0, 0, 10, 100), key("K0"), doc.Point{X: 0.9}, doc.Point{X: 1, Y: 0.5}))
	d = must(t)(edit.SetTangentMode(d, testkit.Keys("K1"), doc.TangentBroken, allChannels))
	want := testkit.ValueAt(d, 5).Float()
	d = must(t)(edit.MoveKeys(d, keys, edit.Offset{Frames: 10}, edit.Refuse))
	d = must(t)(edit.ScaleKeys(d, keys, edit.Scale{PivotFrame: 10, Time: 2, Value: 1}, edit.Refuse))
	clip := edit.Copy(d, keys)
	d, pasted, err := edit.Paste(must(t)(edit.DeleteKeys(d, keys)), clip, 100, "T", edit.Refuse)
	require.NoError(t, err)
	assert.InDelta(t, want, testkit.ValueAt(d, 110).Float(), 1e-9)
	assert.Equal(t, doc.TangentBroken, d.Tracks[0].Keys.At(1).Tangents.Channels[0].Mode)
	assert.Len(t, d.Tracks, 1)
	assert.False(t, pasted.Has(key("K0")) || pasted.Has(key("K1")), "pasted keys have new ids")
}

func TestPasteGoesToTheSelectedTrack(t *testing.T) {
	d := testkit.WalkShot(t)
	clip := edit.Copy(d, doc.KeySet{"Track.Guard.Walk": {"Key.Guard.Walk.1": true}})
	_, pasted, err := edit.Paste(d, clip, 40, "Track.Close.Place", edit.Refuse)
	require.NoError(t, err)
	assert.Len(t, pasted["Track.Close.Place"], 1)
	_, _, err = edit.Paste(d, clip, 40, "Track.Guard.Turn", edit.Refuse)
	require.ErrorContains(t, err, `"Turn" holds Rotator values, not Vector`)
}

func TestRetimeMovesMarkersAndRange(t *testing.T) {
	d := must(t)(edit.SetMarker(testkit.WalkShot(t), doc.Marker{ID: "M", Frame: 150}))
	d = must(t)(testkit.Retime(must(t)(edit.SetPlayRange(d, doc.FrameRange{Start: 50, End: 250})), 100, 200, 200, edit.Refuse))
	assert.Equal(t, 200, d.Markers[0].Frame)
	assert.Equal(t, doc.FrameRange{Start: 50, End: 350}, d.PlayRange)
	assert.Equal(t, 410, must(t)(testkit.Retime(d, 400, 400, 10, edit.Refuse)).Duration)
}

func TestBuiltinCurves(t *testing.T) {
	for _, c := range eases.BuiltinCurves() {
		require.True(t, c.Valid(), c.ID)
		split := eases.InsertCurvePoint(c, 0.5)
		assert.Len(t, split.Points, len(c.Points)+1)
		assert.InDelta(t, engine.Spline(c).At(0.45), engine.Spline(split).At(0.45), 1e-12)
	}
	bounce := engine.Spline(eases.BuiltinCurves()[2])
	assert.InDelta(t, 0.25, bounce.At(2.0/11), 1e-12, "half the fall's time is a quarter of its height")
	assert.InDelta(t, 0.75, bounce.At(6.0/11), 1e-12)
}

func TestBakingAndDuplicatingStopWhenCancelled(t *testing.T) {
	d := testkit.Floats(0, 0, 10, 5, 20, 0)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	third := func(_ *doc.Document, _ doc.KeySet, err error) error { return err }
	require.ErrorIs(t, third(edit.BakeKeys(ctx, d, allKeys(d), 1)), context.Canceled)
	require.ErrorIs(t, third(edit.DuplicateKeys(ctx, d, allKeys(d), 50, edit.Refuse)), context.Canceled)
	require.ErrorIs(t, third(edit.RepeatKeys(ctx, d, allKeys(d), edit.Refuse)), context.Canceled)
}
