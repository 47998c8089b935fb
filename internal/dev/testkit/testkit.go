// Package testkit holds what the tests of several packages share.
package testkit

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/persistence"
)

// root is found before any test changes the working directory, and without source paths, which -trimpath removes.
var root = moduleRoot()

func moduleRoot() string {
	folder, _ := os.Getwd()
	for folder != filepath.Dir(folder) {
		if _, err := os.Stat(filepath.Join(folder, "go.mod")); err == nil {
			break
		}
		folder = filepath.Dir(folder)
	}
	return folder
}

// Path returns a path under the repository's root.
func Path(parts ...string) string { return filepath.Join(root, filepath.Join(parts...)) }

// Shared returns a path under the folder of outside data beside the repository, or skips the test.
func Shared(t testing.TB, parts ...string) string {
	t.Helper()
	path := Path("..", "shared", filepath.Join(parts...))
	if _, err := os.Stat(path); err != nil {
		t.Skipf("%s is outside data that the repository does not carry", filepath.Join(parts...))
	}
	return path
}

// ReadFile returns a file's bytes.
func ReadFile(t testing.TB, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return data
}

// TempFile writes data to a new file of that name, and returns its path.
func TempFile(t testing.TB, name string, data []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	require.NoError(t, os.WriteFile(path, data, 0o600))
	return path
}

// Cases reads a list of cases from testdata/cases.
func Cases[T any](t testing.TB, name string) (cases []T) {
	t.Helper()
	require.NoError(t, json.Unmarshal(ReadFile(t, Path("testdata", "cases", name)), &cases))
	require.NotEmpty(t, cases)
	return cases
}

// PlainDuel returns a duel of two figures, a sword and four cameras, which unlike the example never changes.
func PlainDuel(t testing.TB) *doc.Document {
	t.Helper()
	return Open(t, Path("testdata", "scenes", "plain-duel.json"))
}

// Open reads a sequence file.
func Open(t testing.TB, path string) *doc.Document {
	t.Helper()
	d, err := persistence.Open(t.Context(), path)
	require.NoError(t, err)
	return d
}

// WalkShot returns the ten-second shot of the cases.
func WalkShot(t testing.TB) *doc.Document {
	t.Helper()
	return Open(t, Path("testdata", "cases", "walk-shot.json"))
}

// Node runs a script of the peers folder on that input and returns what it
// printed. It needs Node and the peers, as Need has it.
func Node(t testing.TB, script string, input []byte, args ...string) []byte {
	t.Helper()
	Need(t, "node")
	if _, err := os.Stat(Path("peers", "node_modules")); err != nil {
		Lacks(t, "the peers are not installed; run `npm ci` in peers/")
	}
	var messages bytes.Buffer
	cmd := exec.CommandContext(t.Context(), "node", append([]string{Path("peers", script)}, args...)...)
	cmd.Stdin, cmd.Stderr = bytes.NewReader(input), &messages
	out, err := cmd.Output()
	require.NoError(t, err, messages.String())
	return out
}

// Need ends the test, as Lacks does, unless all those programs are installed.
func Need(t testing.TB, programs ...string) {
	t.Helper()
	for _, program := range programs {
		if _, err := exec.LookPath(program); err != nil {
			Lacks(t, program+" is not installed")
		}
	}
}

// Lacks skips a test that lacks a tool. Where CI is set it fails it, since there a skip would hide a check.
func Lacks(t testing.TB, reason string) {
	t.Helper()
	if os.Getenv("CI") != "" {
		t.Fatal(reason)
	}
	t.Skip(reason)
}
