// Package tests tries the programs as users get them: installed, outside the checkout, in a real window.
// The kit_ files drive that window; a test starts with newDesktop, and then open or launch.
package tests

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"cueline/internal/dev/testkit"
)

var prefix string

func TestMain(m *testing.M) {
	var err error
	if prefix, err = os.MkdirTemp("", "cueline-"); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	defer func() { _ = os.RemoveAll(prefix) }()
	m.Run()
}

var install = sync.OnceValues(func() ([]byte, error) {
	return exec.Command(testkit.Path("scripts", "install.sh"), prefix).CombinedOutput()
})

// installed returns the path of a program that the install script has built.
func installed(t *testing.T, program string) string {
	t.Helper()
	if runtime.GOOS != "linux" {
		t.Skip("the installed programs are tried on Linux alone")
	}
	out, err := install()
	require.NoError(t, err, string(out))
	return filepath.Join(prefix, "bin", program)
}

var buildEditor = sync.OnceValues(func() ([]byte, error) {
	return exec.Command("go", "build", "-C", testkit.Path(), "-o", prefix, "./cmd/editor").CombinedOutput()
})

// editorProgram returns the path of the editor alone, which is quicker to build than an installation.
func editorProgram(t *testing.T) string {
	t.Helper()
	if runtime.GOOS != "linux" {
		t.Skip("the real window is tried on Linux alone")
	}
	out, err := buildEditor()
	require.NoError(t, err, string(out))
	return filepath.Join(prefix, "editor")
}

// shell runs a script in a folder, stopping at its first failure, and returns what it printed.
func shell(t *testing.T, folder, script string, env ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "bash", "-euo", "pipefail", "-c", script)
	cmd.Dir = folder
	cmd.Env = append(os.Environ(), env...)
	out, err := cmd.CombinedOutput()
	require.NoError(t, err, "%s\n%s", script, out)
	return string(out)
}
