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

// blocks returns a page's code blocks in one language.
func blocks(t *testing.T, page, language string) (code []string) {
	for _, match := range regexp.MustCompile("(?s)```"+language+"\n(.*?)```").FindAllSubmatch(testkit.ReadFile(t, page), -1) {
		code = append(code, string(match[1]))
	}
	return code
}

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
		for _, script := range blocks(t, page, "sh") {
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
	require.NoError(t, os.WriteFile(filepath.Join(folder, "main.go"), []byte(blocks(t, page, "go")[0]), 0o600))
	shell(t, folder, `"$CUELINE" example walk-shot | "$CUELINE" export - -o shot.json && ln -s "$ROOT" cueline && cp cueline/go.sum .`,
		"CUELINE="+cueline, "ROOT="+testkit.Path())
	got := shell(t, folder, blocks(t, page, "sh")[0], "CGO_ENABLED=0")
	assert.Contains(t, got, blocks(t, page, "text")[0])
}

func TestTheArchitectureNamesEveryPackage(t *testing.T) {
	page := string(testkit.ReadFile(t, testkit.Path("docs", "architecture.md")))
	for path := range strings.FieldsSeq(shell(t, testkit.Path(), "go list ./...")) {
		name := strings.TrimPrefix(strings.TrimPrefix(strings.TrimPrefix(path, "cueline/"), "ui/internal/"), "internal/")
		assert.True(t, strings.Contains(page, "`"+name+"`"), path)
	}
}
