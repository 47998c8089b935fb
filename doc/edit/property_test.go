package edit_test

import (
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/engine"
	"cueline/internal/dev/testkit"
	"cueline/internal/model/query"
)

func allKeys(d *doc.Document) doc.KeySet {
	keys := doc.KeySet{}
	for _, t := range d.Tracks {
		for _, k := range t.Keys.All() {
			keys.Add(doc.KeyRef{Track: t.ID, Key: k.ID})
		}
	}
	return keys
}

func TestNoEditLosesAKeyOrBreaksTheSequence(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		d := testkit.Document(t)
		for range 12 {
			before := testkit.Encode(t, d)
			out, deleted, err := testkit.Edit(t, d)
			require.Equal(t, before, testkit.Encode(t, d), "the edit changed its input")
			if err != nil {
				continue
			}
			after := allKeys(out)
			for track, ids := range allKeys(d) {
				for id := range ids {
					ref := doc.KeyRef{Track: track, Key: id}
					require.Equal(t, !deleted.Has(ref), after.Has(ref), ref)
				}
			}
			for issue := range engine.Validate(out).All() {
				allowed := []engine.IssueType{
					engine.EmptyTrack, engine.RotationFlip, engine.InterpolationPathMismatch, engine.WrongValueType,
					engine.DuplicateProperty,
				}
				require.Contains(t, allowed, issue.Type, issue.Message)
			}
			d = out
		}
	})
}

func TestInsertingKeepsTheShape(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		d := testkit.Document(t)
		out := d
		for range 6 {
			var err error
			out, _, err = edit.InsertKey(out, "T0", rapid.IntRange(0, 100).Draw(t, "frame"))
			require.NoError(t, err)
		}
		for track := range d.Tracks {
			testkit.RequireSameCurve(t, d, out, track, 1e-6, nil)
		}
	})
}

func TestAStretchedSegmentKeepsItsEase(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		d := testkit.Document(t)
		frames := testkit.Frames(d.Tracks[0])
		from := testkit.Pick(t, frames...)
		to := max(from, testkit.Pick(t, frames...))
		factor := testkit.Pick(t, 2, 3, 7)
		out, err := testkit.Retime(d, from, to, (to-from)*factor, edit.Refuse)
		require.NoError(t, err)
		testkit.RequireSameCurve(t, d, out, 0, 1e-6, func(frame int) float64 {
			return float64(frame + (min(max(frame, from), to)-from)*(factor-1))
		})
	})
}

func TestScalingAllKeysScalesTheCurve(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		d := testkit.Document(t)
		out, err := edit.ScaleKeys(d, allKeys(d), edit.Scale{Time: 3, PivotValue: 5, Value: -2}, edit.Refuse)
		require.NoError(t, err)
		if d.Tracks[0].ValueType().ChannelCount() > 0 {
			frame := testkit.Number(t, 0, 150)
			require.InDelta(t, 5-2*(testkit.ValueAt(d, frame).Float()-5), testkit.ValueAt(out, 3*frame).Float(), 0.05)
		}
		out, err = edit.ScaleKeys(out, allKeys(d), edit.Scale{Time: 1.0 / 3, PivotValue: 5, Value: -0.5}, edit.Refuse)
		require.NoError(t, err)
		testkit.RequireSameCurve(t, d, out, 0, 1e-6, nil)
	})
}

func TestReversingPlaysTheCurveBackwards(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		d := testkit.Document(t)
		d.Specs[d.SpecIndex(doc.SpecStep)].Mode = doc.ModeLinear // a step holds the other key when reversed
		out, err := edit.ReverseKeys(d, allKeys(d), edit.Refuse)
		require.NoError(t, err)
		first, last, _ := query.Span(d, allKeys(d))
		for i, track := range d.Tracks {
			if track.ValueType().ChannelCount() > 0 {
				testkit.RequireSameCurve(t, d, out, i, 1e-4, func(frame int) float64 { return float64(first + last - frame) })
			}
		}
	})
}

func TestPastingIntoAnotherFileKeepsTheCurves(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		d := testkit.Document(t)
		clip := testkit.Decode(t, testkit.Encode(t, edit.Copy(d, allKeys(d))))
		// The other file gives the same spec and curve ids other shapes.
		other := testkit.Document(t)
		other.Tracks = nil
		first, _, _ := query.Span(d, allKeys(d))
		out, pasted, err := edit.Paste(other, clip, first+5, "", edit.Refuse)
		require.NoError(t, err)
		require.Equal(t, d.CountKeyframes(), pasted.Len())
		for track := range d.Tracks {
			testkit.RequireSameCurve(t, d, out, track, 1e-9, func(frame int) float64 { return float64(frame + 5) })
		}
	})
}

func TestBakingToEveryFrameKeepsWholeFrames(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		d := testkit.Document(t)
		out, _, err := edit.BakeKeys(t.Context(), d, testkit.Selection(t, d), 1)
		require.NoError(t, err)
		testkit.RequireSameCurve(t, d, out, 0, 1e-9, nil)
	})
}
