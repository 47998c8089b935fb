package ui

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/storage"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/internal/dev/testkit"
)

func TestTheStartScreenStaysUntilSomethingOpens(t *testing.T) {
	r, path := openHarness(t, testkit.Floats(0, 1))
	r.do("file.start", "file.open")
	r.answer("Open", "Cancel")
	assert.True(t, r.start.object.Visible())
	r.window.Canvas().FocusNext()
	r.idle()
	assert.Nil(t, r.window.Canvas().Focused(), "Tab reaches no field behind it")
	for name, leave := range map[string]func(){
		"Esc":     func() { r.press(fyne.KeyEscape) },
		"New":     func() { r.do("file.new") },
		"a drop":  func() { dropped(r.editor, []fyne.URI{storage.NewFileURI(path)}) },
		"recent":  func() { r.start.Recent[0].Run() },
		"example": func() { r.start.Examples[0].Run() },
	} {
		r.do("file.start")
		require.True(t, r.start.object.Visible())
		leave()
		r.idle()
		assert.False(t, r.start.object.Visible(), name)
	}
}

func TestTheStartScreenMarksAMissingFile(t *testing.T) {
	r, path := openHarness(t, testkit.Floats(0, 1))
	gone := filepath.Join(t.TempDir(), "gone.json")
	r.app.Preferences().SetStringList(prefRecent, []string{path, gone})
	r.do("file.start")
	r.until(func() bool { return r.start.Recent[1].Missing })
	assert.False(t, r.start.Recent[0].Missing)
	r.start.Recent[1].Run()
	r.answer("Cannot open gone.json", "OK")
	assert.True(t, r.start.object.Visible())
}

func TestWithNoBrowserTheManualsPlaceIsTold(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("it stands in for xdg-open")
	}
	folder := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(folder, "xdg-open"), []byte("#!/bin/sh\nexit 3\n"), 0o700))
	t.Setenv("PATH", folder)
	t.Setenv("XDG_CACHE_HOME", folder)
	r := newHarness(t, t.TempDir())
	r.manual = os.DirFS(testkit.Path())
	r.do("help.tutorial-duel")
	r.answer("No browser could be started", "Copy Address")
	assert.Contains(t, string(testkit.ReadFile(t, r.app.Clipboard().Content())), "<title>Tutorial: a duel")
}
