package places

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestANewFolderIsMadeOrRefusedWithTheCause(t *testing.T) {
	parent := t.TempDir()
	made, err := NewFolder(parent, " acte é ")
	require.NoError(t, err)
	assert.Equal(t, filepath.Join(parent, "acte é"), made)
	assert.DirExists(t, made)
	for name, want := range map[string]string{
		"acte é": "already", " ": "type a name", "a/b": "cannot have /", `a\b`: "cannot have /", "..": "dot", "a\x00": "control",
		strings.Repeat("x", 256): "too long",
	} {
		_, err := NewFolder(parent, name)
		assert.ErrorContains(t, err, want, name)
	}
	_, err = NewFolder(filepath.Join(parent, "gone"), "a")
	assert.ErrorContains(t, err, "no folder can be made in")
	if os.Geteuid() > 0 { // root may write anywhere, and Windows ignores the mode
		require.NoError(t, os.Chmod(made, 0o500))
		_, err = NewFolder(made, "a")
		assert.ErrorContains(t, err, "no permission")
	}
}

func TestAShortPathKeepsItsEnd(t *testing.T) {
	home := t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("USERPROFILE", home)
	assert.Equal(t, filepath.FromSlash("~/game/scenes"), Short(filepath.Join(home, "game", "scenes")))
	assert.Equal(t, filepath.FromSlash("…/b/c/d"), Short(filepath.Join(home, "a", "b", "c", "d")))
}
