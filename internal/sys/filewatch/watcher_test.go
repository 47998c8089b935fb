package filewatch

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAFileThatAppearsChangesOrGoesIsSeenOnce(t *testing.T) {
	path := filepath.Join(t.TempDir(), "fr.po")
	w := new(Watcher)
	w.Follow([]string{path})
	for _, change := range []func() error{
		func() error { return os.WriteFile(path, []byte("a"), 0o600) },
		func() error { return os.WriteFile(path, []byte("ab"), 0o600) },
		func() error { return os.Remove(path) },
	} {
		assert.False(t, w.Look())
		require.NoError(t, change())
		w.Follow([]string{path})
		assert.True(t, w.Look())
	}
	w.Follow(nil)
	require.NoError(t, os.WriteFile(path, nil, 0o600))
	assert.False(t, w.Look())
}
