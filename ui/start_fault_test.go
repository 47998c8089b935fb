package ui

import (
	"path/filepath"
	"testing"

	"fyne.io/fyne/v2/test"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// Until its loop runs, Fyne calls a posted function at once, when the window may be half made.
func TestAMissingTemporaryFolderIsToldOnlyOnceTheWindowRuns(t *testing.T) {
	app, folder := test.NewTempApp(t), t.TempDir()
	t.Setenv("TMPDIR", filepath.Join(folder, "missing"))
	t.Setenv("TMP", filepath.Join(folder, "missing"))
	r := &harness{t: t, posted: make(chan func(), 1000), recoveryFolder: folder}
	r.editor = newEditor(app, "duel", folder, func(f func()) { r.posted <- f })
	t.Cleanup(func() { assert.NoError(t, r.close()) })
	r.idle()
	require.Nil(t, r.dialogs.Top())

	r.files.Start("")
	r.until(func() bool { return r.dialogs.Top() != nil })
	assert.Equal(t, "Cannot open the example's project", r.dialogs.Top().Title)
}
