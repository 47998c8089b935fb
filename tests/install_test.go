package tests

import (
	"debug/buildinfo"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/assets"
	"cueline/internal/dev/testkit"
	"cueline/internal/sys/version"
)

// doMainJob has both programs in a folder export their built-in shot.
func doMainJob(t *testing.T, bin string) {
	t.Helper()
	path := "PATH=" + bin + ":/usr/bin:/bin"
	got := shell(t, t.TempDir(), "cueline example walk-shot | cueline export - | cueline sample - --track Track.Wide.FOV --frames 90", path)
	assert.Contains(t, got, `"value":45,`)
	assert.Equal(t, string(assets.Schema), shell(t, t.TempDir(), "cueline schema", path))

	d := newDesktop(t, 1)
	d.start(filepath.Join(bin, "cueline-editor"), "Duel")
	d.keys("Escape") // the start screen
	exported := d.exported()
	assert.InDelta(t, 334.0/30, exported.Rate.Seconds(float64(exported.Duration)), 1e-9, "the edit")
}

func TestInstallingFromAClone(t *testing.T) {
	installed(t, "cueline")
	testkit.Need(t, "git")
	if _, err := os.Stat(testkit.Path(".git")); err != nil {
		t.Skip("this copy is no git repository")
	}
	folder := t.TempDir()
	shell(t, folder, `git clone -q "file://$ROOT" clone && clone/scripts/install.sh . && rm -rf clone`, "ROOT="+testkit.Path())
	doMainJob(t, filepath.Join(folder, "bin"))
}

func TestInstallingThePackage(t *testing.T) {
	installed(t, "cueline")
	testkit.Need(t, "make", "xz")
	folder := t.TempDir()
	shell(t, folder, `"$ROOT/scripts/package.sh" . && tar -xf Cueline.tar.xz && make -C Cueline user-install HOME="$PWD"`,
		"ROOT="+testkit.Path(), "TARGETS=windows/amd64")
	assertNotices(t, filepath.Join(folder, "Cueline", "NOTICES.txt"), filepath.Join(folder, ".local/bin/cueline-editor"),
		"SIL OPEN FONT LICENSE", "Bitstream Vera", "Camilla Löwy", "Kristian Høgsberg")
	assertNotices(t, filepath.Join(folder, "cueline-NOTICES.txt"), filepath.Join(folder, "cueline-windows-amd64.exe"))
	require.NoError(t, os.RemoveAll(filepath.Join(folder, "Cueline")))
	assert.FileExists(t, filepath.Join(folder, "cueline-windows-amd64.exe"))
	menuEntry := shell(t, folder, "cat .local/share/applications/*.desktop && ls .local/share/icons")
	assert.Contains(t, menuEntry, "Exec="+filepath.Join(folder, ".local/bin/cueline-editor"))
	assert.Contains(t, menuEntry, ".png")
	doMainJob(t, filepath.Join(folder, ".local", "bin"))
}

// assertNotices holds a file of notices to the modules that a program says it was built from, to Go's and its fonts', and to any others.
func assertNotices(t *testing.T, path, program string, others ...string) {
	t.Helper()
	notices := string(testkit.ReadFile(t, path))
	built, err := buildinfo.ReadFile(program)
	require.NoError(t, err)
	require.NotEmpty(t, built.Deps)
	wanted := append([]string{"Go " + built.GoVersion, "The Go Authors", "Bigelow & Holmes"}, others...)
	for _, module := range built.Deps {
		wanted = append(wanted, "\n"+module.Path+" "+module.Version+": ")
	}
	assert.Empty(t, slices.DeleteFunc(wanted, func(text string) bool { return strings.Contains(notices, text) }), "missing from %s", path)
}

func TestTheMetadataAndTheChangelogHaveTheVersion(t *testing.T) {
	assert.Contains(t, string(testkit.ReadFile(t, testkit.Path("FyneApp.toml"))), `Version = "`+version.Number+`"`)
	_, newest, _ := strings.Cut(string(testkit.ReadFile(t, testkit.Path("CHANGELOG.md"))), "\n## ")
	assert.Equal(t, version.Number, strings.TrimSuffix(strings.Fields(newest)[0], ","), "the changelog's first heading")
}

func TestOnlyTheWindowImportsFyne(t *testing.T) {
	installed(t, "cueline")
	var importers []string
	for line := range strings.Lines(shell(t, testkit.Path(), `go list -f '{{.ImportPath}} {{.Deps}}' ./...`)) {
		if strings.Contains(line, "fyne.io/") {
			importers = append(importers, strings.Fields(line)[0])
		}
	}
	for _, importer := range importers {
		assert.Regexp(t, `^cueline/(cmd/editor|widgets|ui|ui/internal/.*)$`, importer)
	}
	assert.NotEmpty(t, importers)
}
