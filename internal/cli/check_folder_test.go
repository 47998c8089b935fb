package cli

import (
	"path/filepath"
	"slices"
	"testing"
)

func TestMissingFoldersSpareThoseThatExist(t *testing.T) {
	root := t.TempDir()
	want := []string{filepath.Join(root, "a"), filepath.Join(root, "a", "b")}
	if got := missingFolders(want[1]); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if got := missingFolders(root); len(got) != 0 {
		t.Errorf("got %q for a folder that exists", got)
	}
}
