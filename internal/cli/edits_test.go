package cli

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/internal/dev/testkit"
)

func TestRetimeCases(t *testing.T) {
	for _, c := range testkit.Cases[struct {
		Name     string
		Document json.RawMessage
		Args     []string
		Result   struct {
			DurationFrames int
			Frames         map[string][]int
			Refused        bool
		}
	}](t, "retime.json") {
		t.Run(c.Name, func(t *testing.T) {
			got := run(t, string(c.Document), append([]string{"retime", "-", "--no-keep-motion"}, c.Args...)...)
			if c.Result.Refused {
				assert.Equal(t, outcome{1, "", got.stderr}, got)
				assert.Contains(t, got.stderr, `"T"`)
				return
			}
			d, frames := testkit.Decode(t, got.stdout), map[string][]int{}
			for _, track := range d.Tracks {
				frames[track.ID] = testkit.Frames(track)
			}
			assert.Equal(t, c.Result.Frames, frames)
			assert.Equal(t, c.Result.DurationFrames, d.Duration)
		})
	}
}

func TestRetimeKeepsTheMotionOrWarns(t *testing.T) {
	for _, c := range []struct {
		file, flags, warning string
		want                 map[float64]float64
	}{
		{"baked-ramp.json", "--fps 30", `"Track.Dolly" of B is 10 cm off its old motion on frame 3.`,
			map[float64]float64{0: 0, 1: 20, 2: 40, 2.25: 45, 3: 60, 4: 80}},
		{"one-move.json", "--from 40 --to 60 --length 80", `"Track.Move" of B is 150 cm off its old motion on frame 40.`,
			map[float64]float64{20: 200, 80: 500, 140: 800}},
	} {
		args := append([]string{"retime", testkit.Path("testdata", "cases", "faults", c.file)}, strings.Fields(c.flags)...)
		got := run(t, "", append(args, "--no-keep-motion")...)
		assert.Equal(t, 0, got.status)
		assert.Contains(t, got.stderr, c.warning)

		got = run(t, "", args...)
		assert.Equal(t, outcome{0, run(t, "", append(args, "--keep-motion")...).stdout, ""}, got)
		for frame, want := range c.want {
			assert.InDelta(t, want, testkit.ValueAt(testkit.Decode(t, got.stdout), frame).Vector().X, 1e-9, frame)
		}
	}
}

func TestEachToleranceFlagChangesOnlyItsOwnLimit(t *testing.T) {
	flight := testkit.Path("testdata", "cases", "faults", "flight.json")
	assert.Greater(t, testkit.Decode(t, run(t, "", "reduce", flight, "--tolerance", "0.001").stdout).CountKeyframes(), 50)
	got := run(t, "", "reduce", flight, "--max-distance", "1000")
	assert.Equal(t, 2, testkit.Decode(t, got.stdout).CountKeyframes())
	assert.Regexp(t, `The largest error is [\d.]+ cm on frame \d+ in "Track.Flight"`, got.stderr)
}

func TestRetimeNeedsOneWholeForm(t *testing.T) {
	for _, flags := range []string{"", "--from 1 --to 2", "--fps 24 --from 1", "--fps 0", "--from 9 --to 2 --length 1"} {
		assert.Equal(t, 2, run(t, "", append([]string{"retime", walkShotFile}, strings.Fields(flags)...)...).status, flags)
	}
}

func TestFixKeepsItsRepairsAndListsTheRest(t *testing.T) {
	got := run(t, testkit.Encode(t, testkit.Floats(2000, 1, 5, 2, 5, 3)), "fix", "-")
	assert.Equal(t, 1, got.status)
	assert.Contains(t, got.stderr, "[DuplicateFrame]")
	d := testkit.Decode(t, got.stdout)
	assert.Equal(t, []int{5, 5, 2000}, testkit.Frames(d.Tracks[0]))
	assert.Equal(t, 2000, d.Duration)
}

func TestReduceRemovesKeysOnALine(t *testing.T) {
	got := run(t, testkit.Encode(t, testkit.Floats(0, 0, 5, 10, 20, 40)), "reduce", "-")
	require.Equal(t, 0, got.status)
	assert.Equal(t, []int{0, 20}, testkit.Frames(testkit.Decode(t, got.stdout).Tracks[0]))
	assert.Equal(t, 2, run(t, "", "reduce", walkShotFile, "--tolerance", "-1").status)
}

func TestExportRefusesErrors(t *testing.T) {
	out := testkit.TempFile(t, "out.json", []byte("old"))
	got := run(t, testkit.Encode(t, testkit.Floats(5, 2, 5, 3)), "export", "-", "-o", out)
	assert.Equal(t, 1, got.status)
	assert.Contains(t, got.stderr, "[DuplicateFrame]")
	assert.Equal(t, "old", string(testkit.ReadFile(t, out)))
}
