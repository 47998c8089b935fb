package tests

import (
	"bytes"
	"image"
	"path/filepath"

	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/internal/dev/testkit"
	"cueline/internal/view/style"
	"cueline/persistence"
)

// write saves a document in the home folder.
func (d *desktop) write(name string, sequence *doc.Document) (path string) {
	d.t.Helper()
	path = filepath.Join(d.home, name)
	require.NoError(d.t, persistence.Save(d.t.Context(), path, sequence))
	return path
}

// open writes a document, and starts the editor on it.
func (d *desktop) open(name string, sequence *doc.Document) (path string) {
	d.t.Helper()
	path = d.write(name, sequence)
	d.launch(name, path)
	return path
}

// ramp writes a sequence of 200 frames with one track, which rises from 0 to 100 over the first 100.
func (d *desktop) ramp() (path string) {
	ramp := testkit.Floats(0, 0, 100, 100)
	ramp.Duration = 200
	return d.write("a ramp é.json", ramp)
}

// saved presses Ctrl+S once there is something to save, and returns what the file then holds.
func (d *desktop) saved(path string) *doc.Document {
	d.t.Helper()
	d.untilTitle(filepath.Base(path) + " •")
	before := testkit.ReadFile(d.t, path)
	d.keys("ctrl+s")
	d.until("the save", func() bool { return !bytes.Equal(before, testkit.ReadFile(d.t, path)) })
	d.untilTitle(filepath.Base(path) + " –")
	return testkit.Open(d.t, path)
}

// exported presses Ctrl+E and Enter, and returns what is written.
func (d *desktop) exported() *doc.Document {
	d.t.Helper()
	d.keys("ctrl+e")
	d.untilExportDialog()
	d.keys("Return")
	var paths []string
	d.until("the export", func() bool {
		paths, _ = filepath.Glob(filepath.Join(d.home, "*.export.json"))
		return paths != nil
	})
	return testkit.Open(d.t, paths[0])
}

// untilExportDialog waits for the Export button.
func (d *desktop) untilExportDialog() {
	d.t.Helper()
	size := d.screen().Bounds().Size()
	d.find(style.Dark.Accent, image.Rect(size.X*64/100, size.Y/5, size.X*72/100, size.Y*9/10), image.Point{})
}

// recoveryCopies returns the files that hold unsaved work.
func (d *desktop) recoveryCopies() []string {
	d.t.Helper()
	copies, err := filepath.Glob(filepath.Join(d.home, ".local/state/cueline/recovery/*.json"))
	require.NoError(d.t, err)
	return copies
}
