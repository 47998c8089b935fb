package edit_test

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/doc/edit"
	"cueline/internal/dev/bench/fixture"
	"cueline/internal/sys/parallel"
)

func TestRetimingStopsAtTheTrackAfterACancel(t *testing.T) {
	d := fixture.Sequence(10, 5, false)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var progress []float64
	ctx = parallel.WithProgress(ctx, func(fraction float64) {
		if progress = append(progress, fraction); fraction == 0.2 {
			cancel()
		}
	})
	_, _, err := edit.ChangeTimingContext(ctx, d, edit.Timing{To: 10, Length: 20, KeepMotion: true}, edit.Refuse)
	require.ErrorIs(t, err, context.Canceled)
	assert.Equal(t, []float64{0, 0.1, 0.2}, progress)

	_, _, err = edit.ChangeTimingContext(ctx, d, edit.Timing{To: 10, Length: 20}, edit.Refuse)
	require.ErrorIs(t, err, context.Canceled)
	_, _, err = edit.DeleteTimeContext(ctx, d, 2, 4)
	require.ErrorIs(t, err, context.Canceled)
}
