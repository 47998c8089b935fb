package selected

import (
	"context"
	"maps"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/dev/bench/fixture"
	"cueline/internal/sys/parallel"
)

func TestBatchesEditEveryTrackOnceAndStopWhenCancelled(t *testing.T) {
	d := fixture.Sequence(4, batchKeys/2, false)
	scope := Scope{Tracks: d.Tracks}
	var given [][]string
	later := scope.InBatches(func(d *doc.Document, keys doc.KeySet) (*doc.Document, error) {
		given = append(given, slices.Sorted(maps.Keys(keys)))
		return edit.MoveKeys(d, keys, edit.Offset{Frames: 2}, edit.Refuse)
	})
	out, _, err := later(t.Context())(d, edit.Refuse)
	require.NoError(t, err)
	assert.Equal(t, [][]string{{"Track.0", "Track.1"}, {"Track.2", "Track.3"}}, given)
	for _, track := range out.Tracks {
		assert.Equal(t, 2, track.Keys.At(0).Frame)
	}

	given = nil
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	_, _, err = later(parallel.WithProgress(ctx, func(float64) { cancel() }))(d, edit.Refuse)
	require.ErrorIs(t, err, context.Canceled)
	assert.Len(t, given, 1)
}
