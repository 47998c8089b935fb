package cli

import (
	"bytes"
	"math"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/internal/dev/testkit"
)

func exportFault(t *testing.T, name string, flags ...string) (*testkit.Runtime, outcome) {
	t.Helper()
	got := run(t, "", append([]string{"export", testkit.Path("testdata", "cases", "faults", name)}, flags...)...)
	require.Equal(t, 0, got.status, got.stderr)
	return testkit.Play(t, got.stdout), got
}

func TestExportPicksATickRateUnlessItIsFixed(t *testing.T) {
	for _, c := range []struct {
		file, warning string
		channel       int
		at            map[float64]float64
	}{
		// Between its two keys of 40° the whip is 40 + 40 t(1 − t).
		{"whip.json", `off by 10° on frame 1.5 in "Track.Whip"`, 0, map[float64]float64{1.25: 47.5, 1.5: 50, 1.53125: 49.9609375}},
		{"spin.json", `off by 180° on frame 0.5 in "Track.Rotor"`, 1, map[float64]float64{0.5: 100, 3.25: 650, 9.75: 1950}},
	} {
		_, got := exportFault(t, c.file, "--oversample", "1")
		assert.Contains(t, got.stderr, c.warning)

		game, got := exportFault(t, c.file)
		assert.NotContains(t, got.stderr, "warning")
		assert.Equal(t, 60.0, game.Sequence.TickResolutionFps)
		for frame, want := range c.at {
			assert.InDelta(t, 0, math.Remainder(game.Numbers(&game.Sequence.Tracks[0], 2*frame)[c.channel]-want, 360),
				0.1, "%s on frame %v", c.file, frame)
		}
	}
}

func TestTheRiderStaysOnTheCartInWorldSpace(t *testing.T) {
	local, got := exportFault(t, "rider.json", "--space", "local")
	assert.Empty(t, got.stderr)
	assert.Equal(t, [3]float64{100, 0, 0}, local.Numbers(local.Track("Rider", doc.PathLocation), 15))

	world, got := exportFault(t, "rider.json")
	assert.NotContains(t, got.stderr, "warning")
	assert.Equal(t, [3]float64{150, 100, 0}, world.Numbers(world.Track("Rider", doc.PathLocation), 15))
	assert.Equal(t, [3]float64{0, 90, 0}, world.Numbers(world.Track("Rider", doc.PathRotation), 15))
	assert.Equal(t, "Key.Rider.0", world.Track("Rider", doc.PathLocation).Keyframes[0].KeyframeID)
	assert.Contains(t, got.stdout, `"bMuted": false`)
}

func TestExportFindsItsSettingsInTheFileUnlessAFlagSaysOtherwise(t *testing.T) {
	d := testkit.Open(t, testkit.Path("testdata", "cases", "faults", "rider.json"))
	d.Rate, d.Export = doc.NewFrameRate(29.97), doc.ExportSettings{Space: doc.SpaceWorld, Oversample: 2}
	game := testkit.Play(t, run(t, testkit.Encode(t, d), "export", "-").stdout)
	assert.Equal(t, 59.94, game.Sequence.TickResolutionFps)
	assert.Equal(t, [3]float64{150, 100, 0}, game.Numbers(game.Track("Rider", doc.PathLocation), 30))
	game = testkit.Play(t, run(t, testkit.Encode(t, d), "export", "-", "--space=local", "--oversample=1").stdout)
	assert.Equal(t, 30, game.Sequence.DurationFrames)
	assert.Equal(t, [3]float64{100, 0, 0}, game.Numbers(game.Track("Rider", doc.PathLocation), 15))
}

func TestExportRefusesFlagsThatMeanNothing(t *testing.T) {
	for flag, want := range map[string]string{
		"--oversample=0": "from 1 to", "--oversample=1.5": "--oversample", "--space=up": "world", "--max-angle=-1": "0 or more",
		"--max-distance=NaN": "finite", "--tolerance=5": "fraction",
	} {
		got := run(t, "", "export", walkShotFile, flag)
		assert.True(t, got.status == 2 && got.stdout == "" && strings.Contains(got.stderr, want), "%s: %v", flag, got)
	}
}

func TestExportRefusesAnUnknownFormatAndAFlagThatItCannotHonour(t *testing.T) {
	folder := t.TempDir()
	for args, want := range map[string]string{"a.edl": "the formats are JSON",
		"a.srt --max-angle=1": "--max-angle", "a.glb --space=local": "--space"} {
		got := run(t, "", append([]string{"export", walkShotFile, "-o"}, strings.Fields(folder+"/"+args)...)...)
		assert.True(t, got.status == 2 && strings.Contains(got.stderr, want), "%s: %v", args, got)
	}
	written, _ := filepath.Glob(filepath.Join(folder, "*"))
	assert.Empty(t, written)
}

// The file was made in the window: one camera rides a walking actor, and another stands by its rest pose.
func TestRendersOfASavedFileAndOfItsExportMatch(t *testing.T) {
	saved, folder := testkit.Path("testdata", "scenes", "ridden-camera.json"), t.TempDir()
	picture := func(file, frame string) []byte {
		out := filepath.Join(folder, "frame.png")
		require.Zero(t, run(t, "", "render", file, "-o", out, "--start", frame, "--end", frame, "--size", "320x180").status)
		return testkit.ReadFile(t, out)
	}
	for space, matches := range map[string]bool{"world": true, "local": false} {
		exported := filepath.Join(folder, space+".json")
		require.Zero(t, run(t, "", "export", saved, "--space", space, "--oversample", "1", "-o", exported).status)
		for _, frame := range []string{"0", "100", "200"} {
			assert.Equal(t, matches, bytes.Equal(picture(saved, frame), picture(exported, frame)), "%s, frame %s", space, frame)
		}
	}
}

func TestExportRefusesAnUnsettledConflict(t *testing.T) {
	side := func(name string) string {
		return testkit.Path("testdata", "cases", "scene-faults", "merge", "lines-overlap", name+".json")
	}
	merged := run(t, "", "merge", side("base"), side("ours"), side("theirs"))
	for _, output := range []string{"game.json", "game.glb", "game.srt"} {
		got := run(t, merged.stdout, "export", "-", "-o", filepath.Join(t.TempDir(), output))
		assert.Equal(t, 1, got.status)
		assert.Contains(t, got.stderr, "a merge conflict is not settled")
	}
}
