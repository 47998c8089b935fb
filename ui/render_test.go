package ui

import (
	"bytes"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"fyne.io/fyne/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/internal/dev/testkit"
)

// startRender answers the render dialog for small frames from 0 to last, and names the file.
func startRender(r *harness, last, path string) {
	r.do("file.render")
	r.fill("32", "32", "0", last)
	r.answer("Render Movie", "Render…")
	r.enter(r.field(), path)
}

func namesIn(t *testing.T, folder string) (names []string) {
	entries, err := os.ReadDir(folder)
	require.NoError(t, err)
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}

func TestARenderAsksBeforeItReplacesNumberedFrames(t *testing.T) {
	r := newHarness(t, t.TempDir())
	folder := t.TempDir()
	startRender(r, "2", filepath.Join(folder, "shot.png"))
	r.idle()
	require.Equal(t, []string{"shot.0000.png", "shot.0001.png", "shot.0002.png"}, namesIn(t, folder))
	mine := filepath.Join(folder, "shot.0001.png")
	require.NoError(t, os.WriteFile(mine, []byte("mine"), 0o600))

	startRender(r, "5", filepath.Join(folder, "shot.png"))
	r.answer("Replace 3 files?", "Cancel")
	assert.Equal(t, "mine", string(testkit.ReadFile(t, mine)))
	r.press(fyne.KeyReturn)
	r.answer("Replace 3 files?", "Replace")
	_, err := png.Decode(bytes.NewReader(testkit.ReadFile(t, mine)))
	require.NoError(t, err)
	assert.Len(t, namesIn(t, folder), 6)
}

func TestARenderNeverGivesAnotherFormatThanTheNameAsksFor(t *testing.T) {
	r := newHarness(t, t.TempDir())
	folder := t.TempDir()
	startRender(r, "1", filepath.Join(folder, "review.avi"))
	r.idle()
	assert.Empty(t, namesIn(t, folder))
	r.answer("Render", "Cancel")
}

func TestACancelledRenderLeavesNothing(t *testing.T) {
	d := testkit.Floats(0, 1)
	d.Duration = 90_000
	r, _ := openHarness(t, d)
	folder := t.TempDir()
	startRender(r, "90000", filepath.Join(folder, "long.png"))
	r.answer("Rendering", "Cancel")
	assert.Empty(t, namesIn(t, folder))
	assert.Equal(t, "Cancelled.", r.layout.status.Message())
	assert.Nil(t, r.dialogs.Top())
}

func TestTheDialogRendersTheEditAsAMovie(t *testing.T) {
	testkit.Need(t, "ffmpeg", "ffprobe")
	d := testkit.Floats(0, 1)
	d.Duration = 10
	d.Bindings = append(d.Bindings, doc.NewBinding("Eye", doc.BindingCamera, "Eye"))
	d.Shots = []doc.Shot{{ID: "Slow", CameraBindingID: "Eye", OutFrame: 10, LengthFrames: doc.Some(25)}}
	r, _ := openHarness(t, d)
	path := filepath.Join(t.TempDir(), "review")
	r.do("file.render")
	r.fill("64", "36")
	r.answer("Render Movie", "Render…")
	r.enter(r.field(), path)
	r.idle()
	out, err := exec.CommandContext(t.Context(), "ffprobe", "-v", "error", "-show_entries",
		"stream=width,nb_frames", "-of", "csv=p=0", path+".mp4").Output()
	require.NoError(t, err)
	assert.Equal(t, "64,25", string(bytes.TrimSpace(out)))
}
