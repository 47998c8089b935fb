package library_test

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/internal/character"
	"cueline/internal/character/builtin"
	"cueline/internal/character/library"
)

// write replaces a file in one step, as a watcher might otherwise see half of it.
func write(t *testing.T, path string, data []byte) {
	require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o700))
	require.NoError(t, os.WriteFile(path+".new", data, 0o600))
	require.NoError(t, os.Rename(path+".new", path))
}

func TestEveryNameOfAFileSharesOneModel(t *testing.T) {
	folder := t.TempDir()
	sequence, path := filepath.Join(folder, "shots", "a.json"), filepath.Join(folder, "art", "my square.gltf")
	write(t, path, square())
	var l library.Library
	first, err := l.Model(sequence, "../art/my square.gltf")
	require.NoError(t, err)
	for _, name := range []string{`..\art\my square.gltf`, path} {
		again, err := l.Model(sequence, name)
		require.NoError(t, err)
		assert.Same(t, first, again)
	}
	for name, want := range map[string]string{"gone.glb": "gone.glb: is missing", `\\server\a.glb`: "network share",
		`\??\UNC\server\a.glb`: "network share", "cueline:cat": "the built-in models are cueline:figure", "../art": "not an ordinary file"} {
		_, err := l.Model(sequence, name)
		assert.ErrorContains(t, err, want)
	}
	l.Keep(sequence, []string{builtin.Sword})
	require.NoError(t, os.Remove(path))
	_, err = l.Model(sequence, path)
	assert.ErrorIs(t, err, library.ErrMissing)
}

func TestAModelReadsOnlyInItsFolder(t *testing.T) {
	folder := t.TempDir()
	path := filepath.Join(folder, "art", "square.gltf")
	write(t, filepath.Join(folder, "out.png"), picture(2))
	write(t, filepath.Join(folder, "out.bin"), squareBuffer())
	write(t, path, square("PICTURE", "../out.png"))
	m, err := library.Open(path)
	require.NoError(t, err)
	assert.Nil(t, m.Nodes[0].Mesh.Parts[0].Material.Texture)
	assert.Contains(t, m.Notes[0], "outside the folder")
	write(t, path, square("BUFFER", "../out.bin"))
	_, err = library.Open(path)
	assert.ErrorContains(t, err, "outside the folder")
}

func TestAWatchingLibraryFollowsAModelAndItsBuffer(t *testing.T) {
	folder, news := t.TempDir(), make(chan struct{}, 9)
	write(t, filepath.Join(folder, "square.gltf"), square("BUFFER", "square.bin"))
	l := library.Watch(func() { news <- struct{}{} })
	defer l.Close()
	ask := func() (*character.Model, error) { return l.Model(filepath.Join(folder, "a.json"), "square.gltf") }
	next := func() (*character.Model, error) {
		select {
		case <-news:
		case <-time.After(time.Minute):
			t.Fatal("no news")
		}
		return ask()
	}
	m, err := ask()
	require.NoError(t, err)
	require.Nil(t, m)
	_, err = next()
	require.ErrorContains(t, err, `("square.bin") is missing`)
	write(t, filepath.Join(folder, "square.bin"), squareBuffer())
	_, err = next()
	require.NoError(t, err)
	write(t, filepath.Join(folder, "square.gltf"), square("Square", "Changed"))
	m, err = next()
	require.NoError(t, err)
	assert.Equal(t, "Changed", m.Nodes[0].Name)
	assert.EqualValues(t, 3, l.Version())
}
