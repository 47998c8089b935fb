package cli

import (
	"bytes"
	"image"
	"image/gif"
	"image/png"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/internal/dev/testkit"
)

func TestRenderWritesAGIF(t *testing.T) {
	out := filepath.Join(t.TempDir(), "shot.gif")
	require.Equal(t, outcome{}, run(t, "", "render", walkShotFile, "-o", out, "--size", "128x72", "--start", "240", "--step", "30"))
	decoded, err := gif.DecodeAll(bytes.NewReader(testkit.ReadFile(t, out)))
	require.NoError(t, err)
	assert.Equal(t, []int{100, 100, 100}, decoded.Delay)
	assert.Equal(t, image.Rect(0, 0, 128, 72), decoded.Image[0].Rect)
}

func TestRenderWritesOneFrameUnderItsOwnName(t *testing.T) {
	out := filepath.Join(t.TempDir(), "still.png")
	require.Equal(t, outcome{},
		run(t, "", "render", walkShotFile, "-o", out, "--end", "0", "--view", "free", "--light", "--size", "200x200"))
	img, err := png.Decode(bytes.NewReader(testkit.ReadFile(t, out)))
	require.NoError(t, err)
	red, _, _, _ := img.At(0, 0).RGBA()
	assert.Greater(t, red, uint32(0xc000), "light, and with no letterbox")
}

func TestRenderSaysWhatIsWrong(t *testing.T) {
	out := filepath.Join(t.TempDir(), "shot.gif")
	for _, c := range []struct {
		stdin, flag, want string
		status            int
	}{
		{`{"sequenceId": "S", "tickResolutionFps": 30, "durationFrames": 1}`, "--size=large", "is no size", 2},
		{`{"sequenceId": "S", "tickResolutionFps": 30, "durationFrames": 1}`, "--end=2", "within 0..1", 2},
		{`{"sequenceId": "S", "tickResolutionFps": 0, "durationFrames": 1}`, "--light", "needs a frame rate", 1},
		{`{"sequenceId": "S", "tickResolutionFps": 30, "durationFrames": 1}`, "--light", "has errors", 0},
	} {
		assert.NoFileExists(t, out)
		got := run(t, c.stdin, "render", "-", "-o", out, c.flag)
		assert.Equal(t, c.status, got.status, c.want)
		assert.Contains(t, got.stderr, c.want)
	}
}

func TestRenderWritesAMovieAndWarnsOfWhatItLacks(t *testing.T) {
	testkit.Need(t, "ffmpeg")
	const scene = `{"sequenceId": "S", "tickResolutionFps": 30, "durationFrames": 2,
		"bindings": [{"bindingId": "A", "bindingKind": "Entity", "entityId": "A", "editor": {"model": "gone.glb"}}]}`
	out := filepath.Join(t.TempDir(), "review.mp4")
	got := run(t, scene, "render", "-", "-o", out, "--size", "64x36", "--no-grid", "--no-labels", "--no-frame-numbers")
	assert.Zero(t, got.status)
	assert.Contains(t, got.stderr, `warning: Binding "A" cannot show its model: gone.glb: is missing`)
	assert.Equal(t, "ftyp", string(testkit.ReadFile(t, out)[4:8]))
}
