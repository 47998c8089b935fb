package timemap_test

import (
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"cueline/doc"
	"cueline/internal/dev/testkit"
	"cueline/internal/model/timemap"
)

func TestARampAndAHoldByHand(t *testing.T) {
	// 10 frames at full speed; 5 slowing evenly to a quarter, which take 8; a hold of 3; 2 at a quarter, which take 8.
	m := timemap.Of(doc.Shot{OutFrame: 17, LengthFrames: doc.Some(29), SpeedCurve: []doc.SpeedPoint{
		{Frame: 10, Speed: 1}, {Frame: 15, Speed: 0.25, HoldFrames: 3},
	}}, 100)
	for frame, want := range map[float64]float64{100: 0, 107: 7, 114: 10 + 4*(1+0.625)/2, 118: 15, 120.5: 15, 121: 15, 125: 16, 129: 17} {
		require.InDelta(t, want, m.Source(frame), 1e-12, frame)
	}
	require.Equal(t, 118.0, m.Apply(15), "a held frame plays as its hold starts")
	require.Equal(t, 114.0, m.Apply(13.25))
}

func TestACurveNeverRunsBackAndIsInvertibleButForHolds(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		shot := testkit.CurvedShot(t, "S", "C")
		m := timemap.Of(shot, 7)
		last := m.Source(7)
		require.Equal(t, float64(shot.InFrame), last)
		for frame := 7.25; frame <= float64(m.End); frame += 0.25 {
			source := m.Source(frame)
			require.GreaterOrEqual(t, source, last)
			require.LessOrEqual(t, source-last, m.Speed()/4+1e-9)
			require.InDelta(t, source, m.Source(m.Apply(source)), 1e-8)
			if source > m.Source(frame-1e-4) {
				require.InDelta(t, frame, m.Apply(source), 1e-4)
			}
			last = source
		}
		require.Equal(t, float64(shot.OutFrame), last)
	})
}
