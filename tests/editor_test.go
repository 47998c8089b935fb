package tests

import (
	"image"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/dev/testkit"
	"cueline/internal/view/style"
)

// pixel is the most that a value can be off when it comes from the pointer.
const pixel = 0.8

func TestAuthoringWithMouseAndKeys(t *testing.T) {
	for name, scale := range map[string]int{"scale 1": 1, "scale 2": 2} {
		t.Run(name, func(t *testing.T) {
			d := newDesktop(t, scale)
			path := d.ramp()
			d.launch("a ramp", path)
			at := d.calibrate(scale)

			d.click(at(50, 50), 2)
			d.drag(at(50, 50), at(60, 30))
			// The first segment now ends at (60, 30), so its handles start at thirds of that.
			d.drag(at(20, 10), at(45, 3))
			d.keys("ctrl+z")
			undone := d.saved(path)
			assert.Equal(t, []int{0, 60, 100}, testkit.Frames(undone.Tracks[0]))
			assert.InDelta(t, 15, testkit.ValueAt(undone, 30).Float(), pixel)
			d.keys("ctrl+y")
			d.saved(path)

			ruler := scaled(rulerTop, scale)
			start := d.find(style.Dark.Accent, ruler, image.Point{})
			d.keys("space")
			assert.Greater(t, d.find(style.Dark.Accent, ruler, start).X, start.X, "the playhead runs")
			d.keys("space")

			out := d.exported()
			assert.Equal(t, []int{0, 60, 100}, testkit.Frames(out.Tracks[0]))
			assert.InDelta(t, 30, out.Tracks[0].Keys.At(1).Value.Float(), pixel)
			ease := out.Specs[out.SpecIndex(out.Tracks[0].Keys.At(0).InterpolationID)]
			assert.Equal(t, doc.ModeCubicBezier, ease.Mode)
			assert.InDelta(t, 45.0/60, ease.P1.X, 0.02)
			assert.InDelta(t, 3.0/30, ease.P1.Y, 0.04)
			assert.InDelta(t, 65, testkit.ValueAt(out, 80).Float(), pixel, "the second segment is still straight")
		})
	}
}

func TestAnAnimatorsTools(t *testing.T) {
	d := newDesktop(t, 1)
	path := d.ramp()
	d.launch("a ramp", path)
	at := d.calibrate(1)

	d.click(at(40, 40), 2)
	d.drag(at(20, 105), at(120, 20))
	d.drag(at(40, 40), at(50, 30))
	moved := d.saved(path)
	assert.Equal(t, []int{0, 50, 110}, testkit.Frames(moved.Tracks[0]), "a box took two keys, and a drag moved both")
	assert.InDelta(t, 90, testkit.ValueAt(moved, 110).Float(), pixel)

	d.click(at(50, 30), 1)
	d.command("flat")
	d.drag(at(70, 30), at(60, 10))
	tangent := engine.ResolveTangent(d.saved(path).Tracks[0], 1, 0)
	assert.Equal(t, doc.TangentAligned, tangent.Mode)
	assert.InDelta(t, 10.0/60, tangent.Out.Time, 0.01)
	assert.InDelta(t, -20, tangent.Out.Value, pixel)

	d.keys("ctrl+c", "End", "ctrl+v", "ctrl+r")
	d.fill("50", "110", "120")
	shot := d.saved(path)
	assert.Equal(t, []int{0, 50, 170, 260}, testkit.Frames(shot.Tracks[0]))
	assert.Equal(t, 260, shot.Duration)
	assert.Equal(t, doc.TangentAligned, shot.Tracks[0].Keys.At(3).Tangents.Channels[0].Mode, "the pasted key kept its tangents")
	exported := d.exported()
	testkit.RequireSameCurve(t, shot, exported, 0, 0.001, func(frame int) float64 {
		return float64(frame * exported.Duration / shot.Duration)
	})
}

func TestAFieldKeepsItsKeysFromTheTimeline(t *testing.T) {
	d := newDesktop(t, 1)
	path := d.ramp()
	d.launch("a ramp", path)
	d.keys("ctrl+a", "shift+Right")
	d.click(trackFilter, 1)
	d.keys("x", "space", "ctrl+z", "ctrl+a", "ctrl+c", "Delete", "Escape", "shift+Right")
	assert.Equal(t, []int{2, 102}, testkit.Frames(d.saved(path).Tracks[0]))
}

func TestLookingAroundChangesNothingAndTheWindowIsRemembered(t *testing.T) {
	d := newDesktop(t, 1)
	path := d.ramp()
	before := testkit.ReadFile(t, path)
	d.launch("a ramp", path)
	d.keys("space", "equal", "ctrl+a", "d", "End", "ctrl+p")
	d.fill("light theme")
	d.find(style.Light.Canvas, curveCanvas, image.Point{})
	d.run("xdotool", "windowsize", d.window, "1340", "760")
	d.find(style.Light.Canvas, image.Rect(300, 722, 950, 730), image.Point{})
	d.keys("ctrl+q")
	require.NoError(t, d.editor.Wait(), "it quits with no prompt")
	assert.Equal(t, before, testkit.ReadFile(t, path))

	d.launch("Duel")
	d.keys("Escape", "v") // the start screen goes, and the curves have a plain background
	d.find(style.Light.Canvas, image.Rect(300, 722, 950, 730), image.Point{})
	d.command("recent ramp")
	d.untilTitle("a ramp")
}

func TestWorkSurvivesAKillAndALogout(t *testing.T) {
	for _, signal := range []syscall.Signal{syscall.SIGKILL, syscall.SIGHUP, syscall.SIGTERM} {
		t.Run(signal.String(), func(t *testing.T) {
			d := newDesktop(t, 1)
			path := d.ramp()
			before := testkit.ReadFile(t, path)
			d.launch("a ramp", path)
			d.keys("ctrl+a", "shift+Right")
			d.untilTitle("a ramp é.json •")
			if signal == syscall.SIGKILL { // the others leave time to write
				d.until("the autosave", func() bool { return len(d.recoveryCopies()) > 0 })
			}
			require.NoError(t, d.editor.Process.Signal(signal))
			_ = d.editor.Wait()

			d.launch("Duel")
			d.untilDialog(image.Point{})
			d.keys("Return")
			d.untilTitle("a ramp é.json •")
			assert.Equal(t, before, testkit.ReadFile(t, path))
			assert.Equal(t, []int{1, 101}, testkit.Frames(d.saved(path).Tracks[0]))
		})
	}
}

func TestTheEditorWithNoDisplay(t *testing.T) {
	run := func(display string, args ...string) (string, int) {
		cmd := exec.CommandContext(t.Context(), installed(t, "cueline-editor"), args...)
		cmd.Env = []string{"HOME=" + t.TempDir(), "DISPLAY=" + display, "PATH=" + os.Getenv("PATH")}
		out, _ := cmd.CombinedOutput()
		return string(out), cmd.ProcessState.ExitCode()
	}
	for _, display := range []string{"", "no display"} {
		out, status := run(display)
		assert.Equal(t, 2, status)
		assert.Contains(t, out, "the cueline command")
		assert.Equal(t, 1, strings.Count(out, "\n"), out)
	}
	for flag, want := range map[string]string{"--help": "Usage: cueline-editor", "--version": "cueline-editor 0."} {
		out, status := run("", flag)
		assert.Equal(t, 0, status)
		assert.Contains(t, out, want)
	}
}
