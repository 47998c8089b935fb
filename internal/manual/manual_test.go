package manual

import (
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/internal/dev/testkit"
)

func TestEveryLinkOfTheManualLeadsToAPageAHeadingOrAPicture(t *testing.T) {
	files, err := build(os.DirFS(testkit.Path()))
	require.NoError(t, err)
	address := regexp.MustCompile(` (?:href|src)="([^":]*)"`)
	checked := 0
	for name, data := range files {
		if path.Ext(name) != ".html" {
			continue
		}
		assert.False(t, strings.Contains(string(data), "raw HTML omitted"), "%s loses text in angle brackets", name)
		for _, found := range address.FindAllStringSubmatch(string(data), -1) {
			file, heading, _ := strings.Cut(found[1], "#")
			target := data
			if file != "" {
				target = files[path.Join(path.Dir(name), file)]
			}
			assert.True(t, target != nil && (heading == "" || strings.Contains(string(target), ` id="`+heading+`"`)), "%s: %s", name, found[1])
			checked++
		}
	}
	assert.Positive(t, checked)
	for _, tutorial := range Tutorials {
		assert.Contains(t, strings.ToLower(string(files[tutorial.Page])), "<title>tutorial: "+strings.ToLower(tutorial.Title))
	}
}

func TestWritingMakesTablesAndRepairsAChangedPage(t *testing.T) {
	sources := fstest.MapFS{
		"README.md":    {Data: []byte("# Cueline\r\n\r\nBuild it.\r\n\r\n## Manual\r\n\r\n[Keys](docs/keys.md#a-key)\r\n")},
		"docs/keys.md": {Data: []byte("# Keys & `<b>`\n\n| Key |\n|---|\n| G |\n\n[site](https://example.com/a.md)\n")},
	}
	folder := filepath.Join(t.TempDir(), "manuel é")
	require.NoError(t, Write(t.Context(), sources, folder))
	page := filepath.Join(folder, "docs", "keys.html")
	require.NoError(t, os.WriteFile(page, nil, 0o600))
	require.NoError(t, Write(t.Context(), sources, folder))
	for _, want := range []string{"<title>Keys &amp; &lt;b&gt; –", "<td>G</td>", `href="https://example.com/a.md"`, `href="../index.html"`} {
		assert.Contains(t, string(testkit.ReadFile(t, page)), want)
	}
	contents := string(testkit.ReadFile(t, filepath.Join(folder, Contents)))
	assert.Contains(t, contents, `href="docs/keys.html#a-key"`)
	assert.NotContains(t, contents, "Build it")
}
