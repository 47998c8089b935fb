package engine_test

import (
	"fmt"
	"slices"
	"sort"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/dev/testkit"
)

func TestALongTrackIsUpdatedInPartToWhatItsNeighboursGive(t *testing.T) {
	const count = 17_000
	keys := make([]doc.Keyframe, count)
	for i := range keys {
		keys[i] = doc.Keyframe{ID: fmt.Sprint("K", i), Frame: 4 * i, Value: doc.FloatValue(float64(i * i % 101)),
			Tangents: &doc.Tangents{In: true, Out: true}}
	}
	start := testkit.Floats()
	start.Duration, start.Tracks[0].Keys = 4*count, doc.NewKeys(keys...)
	base := engine.Compile(start)
	require.Zero(t, base.Report().Len())
	base.Track(0)

	testkit.Property(t, func(t *rapid.T) {
		program, list := base, slices.Clone(keys)
		for range 2 {
			// Pages of 1,888 segments and chunks of 128 keys start at these.
			first := min(testkit.Pick(t, 0, 128, 1888, 3776, count-3)+rapid.IntRange(0, 3).Draw(t, "past"), len(list))
			end := min(first+testkit.Pick(t, 0, 1, 1, 300), len(list))
			k := list[min(first, len(list)-1)]
			k.Frame, k.Value, k.ID =
				k.Frame+testkit.Pick(t, 0, -1, -1, 4, 9), doc.FloatValue(500), testkit.Pick(t, k.ID, k.ID, "New", "K9000")
			put := testkit.Pick(t, nil, []doc.Keyframe{k}, []doc.Keyframe{k})
			track := program.Document().Tracks[0]
			program, list = program.Update(program.Document().WithTrack(0, track.WithKeys(track.Keys.Splice(first, end, put)))),
				slices.Replace(list, first, end, put...)

			spliced := program.Document().Tracks[0].Keys
			require.True(t, slices.Equal(list, spliced.Slice()))
			require.Equal(t, slices.IndexFunc(list, func(o doc.Keyframe) bool { return o.ID == k.ID }), spliced.Index(k.ID))
			require.Equal(t, slices.Collect(engine.Validate(program.Document()).All()), slices.Collect(program.Report().All()))
			got := program.Track(0)
			frames := got.Frames()
			require.Equal(t, slices.Equal(got.Source().Keys.Slice(), list) &&
				len(slices.Compact(slices.Clone(frames))) == len(list), spliced.Rising())

			// A short track of the keys nearby is one page, compiled afresh.
			from, to := max(first-8, 0), min(first+8, len(list))
			near := program.Resolver().Compile(track.WithKeys(doc.NewKeys(got.Source().Keys.Slice()[from:to]...)))
			a, b := near.Sampler(), got.Sampler()
			for frame := near.KeyFrame(1) + 0.5; frame < near.KeyFrame(near.Len()-2); frame += max(1.25,
				(near.KeyFrame(near.Len()-1)-near.KeyFrame(0))/60) {
				require.Equal(t, a.Sample(frame), b.Sample(frame), frame)
				require.Equal(t, sort.SearchFloat64s(frames, frame), got.Search(frame))
			}
			require.Equal(t, near.KeyExtent(0, 0, near.Len()), got.KeyExtent(0, from, to))
			whole := engine.EmptyExtent()
			for _, k := range got.Source().Keys.From(from) {
				whole = whole.With(k.Value.Float())
			}
			require.Equal(t, whole, got.KeyExtent(0, from, got.Len()))
		}
	})
}

func TestALongTrackFollowsItsSpecsThroughEditsThatNobodyLooksAt(t *testing.T) {
	const count = 17_000
	places := []int{0, 127, 1887, 1888, 9000, count - 2}
	keys := make([]doc.Keyframe, count)
	for i := range keys {
		keys[i] = doc.Keyframe{ID: fmt.Sprint("K", i), Frame: 4 * i, Value: doc.FloatValue(float64(i % 2 * 8))}
	}
	start := testkit.Floats()
	start.Specs = nil
	for n, i := range places {
		keys[i].InterpolationID = fmt.Sprint("S", n%4)
	}
	for n := range 4 {
		start.Specs = append(start.Specs, doc.Spec{ID: fmt.Sprint("S", n), Mode: doc.ModeLinear})
	}
	start.Duration, start.Tracks[0].Keys = 4*count, doc.NewKeys(keys...)
	base := engine.Compile(start)
	require.Zero(t, base.Report().Len())
	base.Track(0)

	testkit.Property(t, func(t *rapid.T) {
		program := base
		for range 3 {
			d, n := program.Document().Clone(), rapid.IntRange(0, 3).Draw(t, "spec")
			d.Specs = slices.Clone(d.Specs)
			// A spec that loses its id leaves its keys naming nothing.
			d.Specs[n].ID, d.Specs[n].Mode = fmt.Sprint(testkit.Pick(t, "S", "S", "Gone"), n), testkit.Pick(t, doc.ModeLinear, doc.ModeStep)
			i := testkit.Pick(t, places...)
			k := keys[i]
			k.InterpolationID = "S0"
			track := testkit.Pick(t, d.Tracks[0], start.Tracks[0], d.Tracks[0].WithKeys(d.Tracks[0].Keys.Splice(i, i+1, []doc.Keyframe{k})))
			program = program.Update(d.WithTrack(0, track))
			if rapid.Bool().Draw(t, "sampled") {
				program.Track(0)
			}
			if rapid.Bool().Draw(t, "checked") {
				program.Report()
			}
		}
		d, sampler, unknown := program.Document(), program.Track(0).Sampler(), 0
		for _, i := range places {
			k, want := d.Tracks[0].Keys.At(i), 4.0
			if spec := d.SpecIndex(k.InterpolationID); spec < 0 {
				unknown++
			} else if d.Specs[spec].Mode == doc.ModeStep {
				want = k.Value.Float()
			}
			require.Equal(t, want, sampler.Float(float64(k.Frame+2)), i)
		}
		require.Equal(t, unknown, program.Report().Len())
	})
}
