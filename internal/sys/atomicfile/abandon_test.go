package atomicfile

import (
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAbandonLeavesNothingOfWritesInProgress(t *testing.T) {
	t.Cleanup(func() { pending.abandoned = false })
	folder := t.TempDir()
	staging, remove, err := TempDir(folder, "frames-")
	require.NoError(t, err)
	defer remove()
	require.NoError(t, os.WriteFile(filepath.Join(staging, "0.png"), nil, 0o600))
	err = Write(filepath.Join(folder, "out"), func(io.Writer) error {
		Abandon()
		left, err := os.ReadDir(folder)
		assert.Empty(t, left)
		return err
	})
	require.Error(t, err)
	assert.ErrorIs(t, Write(filepath.Join(folder, "later"), func(io.Writer) error { return nil }), errEnding)
}
