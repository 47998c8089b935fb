package atomicfile

import (
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestABatchThatFailsHalfwayIsUndone(t *testing.T) {
	folder := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(folder, "a"), []byte("old"), 0o600))
	batch, err := NewBatch(folder)
	require.NoError(t, err)
	for _, name := range []string{"a", "b", "c"} {
		require.NoError(t, batch.Add(name, []byte("new")))
	}
	require.NoError(t, os.Remove(filepath.Join(batch.waiting, newFiles, "c")))
	require.Error(t, batch.Commit(nil))
	batch.Discard()
	entries, err := os.ReadDir(folder)
	require.NoError(t, err)
	assert.Len(t, entries, 1)
	data, err := os.ReadFile(filepath.Join(folder, "a"))
	require.NoError(t, err)
	assert.Equal(t, "old", string(data))
}

func TestTheFilesBesideGoBackIfTheLastCannotBeReplaced(t *testing.T) {
	folder := t.TempDir()
	path, clips := filepath.Join(folder, "game.json"), filepath.Join(folder, "clips")
	require.NoError(t, os.WriteFile(clips, []byte("old"), 0o600))
	fill := func(io.Writer) ([]File, error) {
		return []File{{"clips", []byte("new")}, {"more", []byte("new")}}, os.MkdirAll(filepath.Join(path, "in the way"), 0o700)
	}
	require.ErrorContains(t, WriteWith(path, fill, func() error { return nil }), "cannot write "+path)
	data, err := os.ReadFile(clips)
	require.NoError(t, err)
	assert.Equal(t, "old", string(data))
	left, err := os.ReadDir(folder)
	require.NoError(t, err)
	assert.Len(t, left, 2, "the old file, and the folder")
}
