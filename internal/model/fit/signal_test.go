package fit_test

import (
	"cmp"
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/internal/model/fit"
	"cueline/internal/model/metric"
)

func number(frames int, at func(frame float64) float64) *fit.Signal {
	return &fit.Signal{
		At: func(frame float64) fit.Value { return fit.Value{at(frame)} }, Spans: []fit.Span{{Last: frames}}, Metric: metric.Absolute("", 1, 0.1),
	}
}

func fitted(t *testing.T, s *fit.Signal, format fit.Format) fit.Result {
	results, err := fit.Signals(t.Context(), []*fit.Signal{s}, format)
	require.NoError(t, err)
	return results[0]
}

func ticksOf(r fit.Result) (ticks []int) {
	for _, k := range r.Keys {
		ticks = append(ticks, k.Tick)
	}
	return ticks
}

var coarsest = fit.Format{Ticks: 1024, Coarsen: true}

func TestACornerBetweenFramesGetsATick(t *testing.T) {
	r := fitted(t, number(10, func(f float64) float64 { return 100 * math.Abs(f-3.25) }), coarsest)
	assert.Equal(t, []int{0, 3328, 10240}, ticksOf(r))
	assert.Equal(t, 256, r.Stride)
}

func TestAJumpAfterMotionHoldsForTheFormatsGap(t *testing.T) {
	sawtooth := func(f float64) float64 { return 1000 * math.Mod(f, 5) }
	r := fitted(t, number(6, sawtooth), coarsest)
	assert.Equal(t, []int{0, 5119, 5120, 6144}, ticksOf(r))
	assert.Same(t, fit.Step, r.Keys[1].Ease)
	assert.Equal(t, []int{0, 5080, 5120, 6144}, ticksOf(fitted(t, number(6, sawtooth), fit.Format{Ticks: 1024, JumpTicks: 40})))
}

func TestLinearKeysHoldALongWaveAtAnyTime(t *testing.T) {
	const frames = 5000 // several times what is sampled before it is fitted
	wave := func(f float64) float64 { return 50 * math.Sin(f) }
	keys := fitted(t, number(frames, wave), fit.Format{Ticks: 1024}).Keys
	for f := 0.0; f < frames; f += 0.0137 {
		i, _ := slices.BinarySearchFunc(keys, f*1024, func(k fit.Key, tick float64) int {
			return int(math.Copysign(1, float64(k.Tick)-tick-1e-9))
		})
		from, to := keys[i-1], keys[i]
		played := from.Value[0] + (to.Value[0]-from.Value[0])*(f*1024-float64(from.Tick))/float64(to.Tick-from.Tick)
		if math.Abs(played-wave(f)) > 0.1 {
			require.InDelta(t, wave(f), played, 0.1, "frame %v", f)
		}
	}
	// A chord of length h is off by h² |f″| / 8, so 0.1 needs about 6 keys in a frame.
	assert.Less(t, len(keys), 8*frames)
}

func TestWhatCannotBeFittedIsRefusedOrReported(t *testing.T) {
	buzz := number(3, func(f float64) float64 { return 5 * math.Sin(1e5*f) })
	_, err := fit.Signals(t.Context(), []*fit.Signal{buzz}, coarsest)
	require.ErrorIs(t, err, fit.ErrUndersampled)
	assert.False(t, fitted(t, buzz, fit.Format{Ticks: 1, Lenient: true}).Exceeded.Within())

	_, err = fit.Signals(t.Context(), []*fit.Signal{number(3, func(f float64) float64 { return 1 / (2 - f) })}, coarsest)
	require.ErrorIs(t, err, fit.ErrNotFinite)
}

func TestAWaveThatIsZeroOnEverySampleIsFound(t *testing.T) {
	r := fitted(t, number(2, func(f float64) float64 { return math.Sin(8 * math.Pi * f) }), coarsest)
	highest := slices.MaxFunc(r.Keys, func(a, b fit.Key) int { return cmp.Compare(a.Value[0], b.Value[0]) })
	assert.InDelta(t, 1, highest.Value[0], 0.1)
}
