package movie

import (
	"bytes"
	"context"
	"image"
	"image/draw"
	"image/gif"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/dev/testkit"
	"cueline/internal/pose"
	"cueline/internal/sys/parallel"
)

func small(start, end, step int) Options {
	return Options{Width: 160, Height: 90, Start: start, End: end, Step: step, ThroughCamera: true}
}

func stillScene() *doc.Document {
	d := doc.New(doc.NewSequence("S", "", 30, 100))
	d.Bindings = []doc.Binding{doc.NewBinding("a", doc.BindingEntity, "Entity")}
	return d
}

func renderGIF(t *testing.T, p *engine.Program, o Options) *gif.GIF {
	t.Helper()
	result, err := Render(t.Context(), p, filepath.Join(t.TempDir(), "shot.GIF"), o)
	require.NoError(t, err)
	decoded, err := gif.DecodeAll(bytes.NewReader(testkit.ReadFile(t, result.Files[0])))
	require.NoError(t, err)
	return decoded
}

func TestAGIFShowsWhatTheStageDraws(t *testing.T) {
	p, o := engine.Compile(testkit.WalkShot(t)), small(0, 300, 10)
	decoded, shows := renderGIF(t, p, o), newRenderer(pose.Compile(p, o.Models), o)
	require.Len(t, decoded.Image, 31)
	assert.Zero(t, decoded.LoopCount)
	shown := image.NewRGBA(image.Rect(0, 0, 160, 90))
	for i, frame := range decoded.Image {
		draw.Draw(shown, frame.Rect, frame, frame.Rect.Min, draw.Over)
		squares := 0.0
		for at, want := range shows.draw(i).Pix {
			squares += math.Pow(float64(want)-float64(shown.Pix[at]), 2)
		}
		assert.Less(t, math.Sqrt(squares/float64(len(shown.Pix))), 1.5, "frame %d", i)
	}
}

func TestAGIFKeepsTheSequencesSpeed(t *testing.T) {
	for _, c := range []struct {
		fps       float64
		end, step int
		delays    []int
	}{
		{30, 5, 1, []int{3, 4, 3, 3, 4, 3}},
		{25, 9, 5, []int{20, 20}},
		{120, 11, 1, []int{2, 2, 2, 2, 2}},
		{100, 4, 1, []int{2, 3}},
		{30, 0, 1, []int{3}},
	} {
		d := stillScene()
		d.Rate = doc.NewFrameRate(c.fps)
		assert.Equal(t, c.delays, renderGIF(t, engine.Compile(d), small(0, c.end, c.step)).Delay, "at %v fps", c.fps)
	}
}

func namesIn(t *testing.T, folder string) (names []string) {
	t.Helper()
	entries, err := os.ReadDir(folder)
	require.NoError(t, err)
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}

func TestPNGFramesAreNumberedByFrame(t *testing.T) {
	p, folder, o := engine.Compile(testkit.WalkShot(t)), t.TempDir(), small(90, 300, 100)
	o.ThroughCamera = false
	result, err := Render(t.Context(), p, filepath.Join(folder, "100% é.png"), o)
	require.NoError(t, err)
	require.Equal(t, []string{"100% é.0090.png", "100% é.0190.png", "100% é.0290.png"}, namesIn(t, folder))
	for i, file := range result.Files {
		img, err := png.Decode(bytes.NewReader(testkit.ReadFile(t, file)))
		require.NoError(t, err)
		assert.True(t, bytes.Equal(newRenderer(pose.Compile(p, o.Models), o).draw(i).Pix, img.(*image.RGBA).Pix))
	}
}

func TestACancelledRenderLeavesNothing(t *testing.T) {
	for _, name := range []string{"shot.gif", "shot.png"} {
		old := testkit.TempFile(t, name, []byte("old"))
		ctx, cancel := context.WithCancel(t.Context())
		_, err := Render(parallel.WithProgress(ctx, func(fraction float64) {
			if fraction > 0.05 {
				cancel()
			}
		}), engine.Compile(testkit.WalkShot(t)), old, small(0, 300, 1))
		cancel()
		require.ErrorIs(t, err, context.Canceled)
		assert.Equal(t, []string{name}, namesIn(t, filepath.Dir(old)))
		assert.Equal(t, "old", string(testkit.ReadFile(t, old)))
	}
}

func TestRenderRefusesWithTheCause(t *testing.T) {
	d, folder := stillScene(), t.TempDir()
	d.Duration = doc.MaxFrame
	require.NoError(t, os.Mkdir(filepath.Join(folder, "taken.0001.png"), 0o700))
	for want, c := range map[string]struct {
		name string
		o    Options
	}{
		"end in .mp4, .gif or .png": {"a.avi", small(0, 1, 1)},
		"frames 5..4":               {"a.gif", small(5, 4, 1)},
		"step of 0":                 {"a.gif", small(0, 1, 0)},
		"size of 5000×90":           {"a.gif", Options{Width: 5000, Height: 90}},
		"limit of 100000":           {"a.png", small(0, doc.MaxFrame, 1)},
		"it is a folder":            {"taken.png", small(0, 1, 1)},
		"cannot write":              {"gone/a.png", small(0, 1, 1)},
	} {
		_, err := Render(t.Context(), engine.Compile(d), filepath.Join(folder, c.name), c.o)
		require.ErrorContains(t, err, want)
		assert.Equal(t, []string{"taken.0001.png"}, namesIn(t, folder))
	}
}
