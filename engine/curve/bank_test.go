package curve

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"cueline/internal/sys/scalar"
)

func TestEveryProcessorSolvesABankAsItDoesOneCurve(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 5))
	time := func() float64 {
		return [...]float64{0, 1, 1.0 / 3, 2.0 / 3, random.Float64(), random.Float64()}[random.IntN(6)]
	}
	rounding := 0.0
	if scalar.Fuses() {
		rounding = 1e-12
	}
	var bank Bank
	got, solved := make([]float64, 999), 0
	for i := range got {
		c := Bezier{time(), time(), random.NormFloat64(), random.NormFloat64(), random.NormFloat64(), random.NormFloat64()}.Unfolded()
		bank.Set(bank.Add(&got[i]), &c, float64(i%3), float64(3+i%7))
	}
	for _, frame := range []float64{-1, 0, 1e-9, 1, 2.5, math.Nextafter(3, 0), 3, 7.75, 9, math.NaN()} {
		clear(got)
		bank.Evaluate(frame)
		portable := slices.Clone(bank.quads)
		solveInTurn(portable, frame)
		for i, l := range bank.lanes {
			want, start, end := 0.0, float64(i%3), float64(3+i%7)
			if frame >= start && frame < end {
				want = l.curve.At((frame - start) * (1 / (end - start)))
			}
			require.InDelta(t, want, got[i], rounding, "lane %d on frame %v", i, frame)
			y := portable[i/quadLanes].y[i%quadLanes]
			require.Equal(t, math.IsNaN(y), math.IsNaN(bank.quads[i/quadLanes].y[i%quadLanes]), "lane %d on frame %v", i, frame)
			if !math.IsNaN(y) {
				require.InDelta(t, want, y, rounding)
				solved++
			}
		}
	}
	require.Greater(t, solved, 3000, "most need no further step")
}
