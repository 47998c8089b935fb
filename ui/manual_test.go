package ui

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/internal/dev/testkit"
)

// startsWithItem reports whether text starts with the label of an item, and with those of its submenus after each " > ".
func startsWithItem(menu *fyne.Menu, text string) bool {
	for _, item := range menu.Items {
		label, _, _ := strings.Cut(item.Label, "\t")
		rest, found := strings.CutPrefix(text, strings.TrimSuffix(label, "…"))
		if !found || item.IsSeparator {
			continue
		}
		rest, goesOn := strings.CutPrefix(rest, " > ")
		if !goesOn || item.ChildMenu != nil && startsWithItem(item.ChildMenu, rest) {
			return true
		}
	}
	return false
}

func TestTheManualsMenuPathsExist(t *testing.T) {
	r := newHarness(t, t.TempDir())
	pages, err := filepath.Glob(testkit.Path("docs", "*.md"))
	require.NoError(t, err)
	checked := 0
	for _, page := range append(pages, testkit.Path("README.md")) {
		text := strings.Join(strings.Fields(strings.ReplaceAll(string(testkit.ReadFile(t, page)), "*", "")), " ")
		for _, menu := range r.window.MainMenu().Items {
			for _, at := range regexp.MustCompile(`\b`+menu.Label+` > `).FindAllStringIndex(text, -1) {
				assert.True(t, startsWithItem(menu, text[at[1]:]), "%s: %.60s", filepath.Base(page), text[at[0]:])
				checked++
			}
		}
	}
	assert.Positive(t, checked)
}
