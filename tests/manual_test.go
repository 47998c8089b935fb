package tests

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/internal/dev/testkit"
)

func pages(t *testing.T) []string {
	found, err := filepath.Glob(testkit.Path("docs", "*.md"))
	require.NoError(t, err)
	require.NotEmpty(t, found)
	return append(found, testkit.Path("README.md"))
}

// Each page's commands run in order, in an empty folder. The scripts have tests of their own.
func TestTheManualsCommandsRun(t *testing.T) {
	path := "PATH=" + filepath.Dir(installed(t, "cueline")) + ":" + os.Getenv("PATH")
	testkit.Need(t, "git")
	for _, page := range pages(t) {
		folder := t.TempDir()
		for _, script := range testkit.CodeBlocks(t, page, "sh") {
			if strings.HasPrefix(script, "cueline") || strings.HasPrefix(script, "git") {
				shell(t, folder, script, path, "HOME="+folder)
			}
		}
	}
}

func TestTheManualsLinksLeadSomewhere(t *testing.T) {
	for _, page := range pages(t) {
		for _, link := range regexp.MustCompile(`\]\(([^)#:]+)[)#]`).FindAllSubmatch(testkit.ReadFile(t, page), -1) {
			assert.FileExists(t, filepath.Join(filepath.Dir(page), string(link[1])), page)
		}
	}
}

func TestAnotherModulePlaysAnExport(t *testing.T) {
	cueline := installed(t, "cueline")
	page := testkit.Path("docs", "engine.md")
	folder := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(folder, "main.go"), []byte(testkit.CodeBlocks(t, page, "go")[0]), 0o600))
	shell(t, folder, `"$CUELINE" example walk-shot | "$CUELINE" export - -o shot.json`, "CUELINE="+cueline)

	// The page's address is rewritten to a local repository of the working tree's Go files.
	testkit.Need(t, "git", "tar")
	host := t.TempDir()
	remote := filepath.Join(host, "studio", "cueline")
	shell(t, testkit.Path(), `git init -q -b main "$REMOTE"
		find . -name node_modules -prune -o \( -name '*.go' -o -name '*.s' -o -name 'go.*' \) -type f -print | tar -cT - | tar -xC "$REMOTE"
		cd "$REMOTE" && git add . && git -c user.name=Test -c user.email=test@example.com commit -qm Cueline`,
		"REMOTE="+remote, "GIT_AUTHOR_DATE=2026-01-01T00:00:00Z", "GIT_COMMITTER_DATE=2026-01-01T00:00:00Z") // so that the build is cached
	settings := strings.Fields(shell(t, folder, "go env GOMODCACHE GOPROXY"))
	got := shell(t, folder, testkit.CodeBlocks(t, page, "sh")[0], "CGO_ENABLED=0", "GIT_ALLOW_PROTOCOL=file:https", "GIT_CONFIG_COUNT=1",
		"GIT_CONFIG_KEY_0=url.file://"+host+"/.insteadOf", "GIT_CONFIG_VALUE_0=https://git.example.com/",
		// A module cache of its own, filled from the usual one, keeps this version out of that.
		"GOMODCACHE="+t.TempDir(), "GOPROXY=file://"+settings[0]+"/cache/download,"+settings[1], "GOSUMDB=off",
		"GOFLAGS=-modcacherw -trimpath")
	assert.Contains(t, got, testkit.CodeBlocks(t, page, "text")[0])
}

func TestTheCPagesExampleRuns(t *testing.T) {
	path := "PATH=" + filepath.Dir(installed(t, "cueline")) + ":" + os.Getenv("PATH")
	testkit.Need(t, "cc")
	page, folder := testkit.Path("docs", "c-player.md"), t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(folder, "main.c"), []byte(testkit.CodeBlocks(t, page, "c")[0]), 0o600))
	shell(t, folder, `cp "$PLAYER"/cueline.[ch] .`, "PLAYER="+testkit.Path("players", "c"))
	assert.Contains(t, shell(t, folder, testkit.CodeBlocks(t, page, "sh")[0], path), testkit.CodeBlocks(t, page, "text")[0])
}

func TestTheArchitectureNamesEveryPackage(t *testing.T) {
	page := string(testkit.ReadFile(t, testkit.Path("docs", "architecture.md")))
	for path := range strings.FieldsSeq(shell(t, testkit.Path(), "go list ./...")) {
		name := strings.TrimPrefix(strings.TrimPrefix(strings.TrimPrefix(path, "cueline/"), "ui/internal/"), "internal/")
		assert.True(t, strings.Contains(page, "`"+name+"`"), path)
	}
}
