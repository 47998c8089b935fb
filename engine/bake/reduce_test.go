package bake_test

import (
	"context"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/engine"
	"cueline/engine/bake"
	"cueline/internal/dev/testkit"
)

// reducedBy returns, for each channel of a track, the most that a quarter frame moved, and its range.
func reducedBy(before, after *doc.Document, track int) (moved, size doc.Channels) {
	a, b := engine.Compile(before).Track(track).Sampler(), engine.Compile(after).Track(track).Sampler()
	for c := range moved {
		extent := engine.EmptyExtent()
		for frame := 0.0; frame <= float64(before.Duration); frame += 0.25 {
			extent, moved[c] = extent.With(a.Channels(frame)[c]), max(moved[c], math.Abs(a.Channels(frame)[c]-b.Channels(frame)[c]))
		}
		size[c] = extent.Size()
	}
	return moved, size
}

func keyOnEveryFrame(frames int, at func(frame float64) float64) *doc.Document {
	var pairs []float64
	for frame := range frames {
		pairs = append(pairs, float64(frame), at(float64(frame)))
	}
	return testkit.Floats(pairs...)
}

func reducedByDefault(t *testing.T, d *doc.Document) (*doc.Document, bake.Report) {
	t.Helper()
	out, report, err := bake.ReduceWithin(t.Context(), d, nil, doc.Tolerance{})
	require.NoError(t, err)
	return out, report
}

func TestReduceFaults(t *testing.T) {
	open := func(name string) *doc.Document {
		return testkit.Open(t, testkit.Path("testdata", "cases", "faults", name))
	}
	out, _ := reducedByDefault(t, open("pop.json"))
	assert.Equal(t, []int{0, 5, 6, 12}, testkit.Frames(out.Tracks[0]))
	moved, _ := reducedBy(open("pop.json"), out, 0)
	assert.Zero(t, moved)

	out, report := reducedByDefault(t, open("flight.json"))
	moved, _ = reducedBy(open("flight.json"), out, 0)
	assert.LessOrEqual(t, moved[0], 0.1)
	assert.InDelta(t, moved[0], report.Worst.Distance.Amount, 1e-9)

	out, _ = reducedByDefault(t, open("noise.json"))
	assert.Equal(t, 2, out.CountKeyframes())
}

func TestAReducedSineIsItsExtremesWithAlignedHandles(t *testing.T) {
	d := keyOnEveryFrame(601, func(frame float64) float64 { return math.Sin(2 * math.Pi * frame / 200) })
	out, _ := reducedByDefault(t, d)
	assert.Equal(t, []int{0, 50, 150, 250, 350, 450, 550, 600}, testkit.Frames(out.Tracks[0]))
	for i, k := range out.Tracks[0].Keys.All() {
		tangent := k.Tangents.Channels[0]
		assert.Equal(t, doc.TangentAligned, tangent.Mode)
		if i > 0 && i < 7 {
			assert.InDelta(t, 0.36, tangent.Out.Time, 0.1)
			assert.Zero(t, tangent.Out.Value)
		}
	}
}

func TestReduceKeepsTheContactsOfABounce(t *testing.T) {
	out, _ := reducedByDefault(t, keyOnEveryFrame(241, func(frame float64) float64 {
		into := math.Mod(frame, 80)
		return into * (80 - into)
	}))
	require.Equal(t, []int{0, 40, 80, 120, 160, 200, 240}, testkit.Frames(out.Tracks[0]))
	for i, want := range map[int]doc.TangentMode{1: doc.TangentAligned, 2: doc.TangentBroken, 3: doc.TangentAligned, 4: doc.TangentBroken} {
		assert.Equal(t, want, out.Tracks[0].Keys.At(i).Tangents.Channels[0].Mode, i)
	}
}

func TestJitterUnderTheToleranceGoes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	d := keyOnEveryFrame(1000, func(frame float64) float64 { return math.Sin(frame/50) + (random.Float64()-0.5)/1000 })
	out, _ := reducedByDefault(t, d)
	t.Log("keys left:", out.CountKeyframes())
	assert.Less(t, out.CountKeyframes(), 50)
}

func TestReduceKeepsWhatGoesOnBeyondTheKeys(t *testing.T) {
	for _, mode := range doc.Extrapolations() {
		d := keyOnEveryFrame(101, func(frame float64) float64 { return math.Sin(frame / 20) })
		d.Tracks[0].After = mode
		out, _ := reducedByDefault(t, d)
		moved, _ := reducedBy(d, out, 0)
		assert.LessOrEqual(t, moved[0], 0.002, mode)
		assert.Less(t, out.CountKeyframes(), 12)
	}
	d := testkit.OneTrack([]int{0, 5, 7, 9}, doc.BoolValue(true), doc.BoolValue(false), doc.BoolValue(false), doc.BoolValue(false))
	d.Tracks[0].After = doc.ExtrapolateCycle
	out, _ := reducedByDefault(t, d)
	assert.Equal(t, []int{0, 5, 9}, testkit.Frames(out.Tracks[0]))
}

func TestReduceHoldsOnQuarterFramesAndReportsTheTrueError(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		d, share := testkit.Document(t), testkit.Pick(t, 0.001, 0.02, 0.2)
		d, _, err := edit.BakeKeys(t.Context(), d, testkit.Selection(t, d), testkit.Pick(t, 1, 3))
		require.NoError(t, err)
		out, report, err := bake.ReduceWithin(context.Background(), d, testkit.Pick(t, nil, testkit.Selection(t, d)), within(share))
		require.NoError(t, err)
		for i, track := range d.Tracks {
			moved, size := reducedBy(d, out, i)
			for c := range moved {
				require.LessOrEqual(t, moved[c], share*size[c]+1e-3)
			}
			if len(d.Tracks) == 1 && track.ValueType() == doc.TypeFloat {
				require.InDelta(t, moved[0], max(report.Worst.Distance.Amount, report.Worst.Angle.Amount, report.Worst.Number.Amount), 1e-7)
			}
		}
	})
}
