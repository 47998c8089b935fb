package gltf_test

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/dev/testkit"
	"cueline/internal/model/euler"
	"cueline/persistence/gltf"
)

// reference holds the values that three.js gives one animation of a Khronos sample.
type reference struct {
	Animation int
	Name      string
	Channels  []struct {
		Node           int
		NodeName, Path string
		Times          []float64
		Values         [][]float64
	}
}

func TestKhronosSamplesImportAndExportAsThreePlaysThem(t *testing.T) {
	paths, err := filepath.Glob(filepath.Join(testkit.Shared(t, "gltf", "files"), "*.gl*"))
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		name := strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
		var references []reference
		require.NoError(t, json.Unmarshal(testkit.ReadFile(t, testkit.Shared(t, "gltf", "reference", name+".json")), &references))
		file, err := gltf.Open(path)
		require.NoError(t, err)
		require.Len(t, file.Animations(), len(references))
		for _, ref := range references {
			t.Run(fmt.Sprint(name, "/", ref.Animation), func(t *testing.T) {
				t.Parallel()
				checkSample(t, file, ref)
			})
		}
	}
}

func checkSample(t *testing.T, file *gltf.File, ref reference) {
	times := ref.Channels[0].Times
	listed := file.Animations()[ref.Animation]
	assert.Equal(t, ref.Name, listed.Name)
	assert.InDelta(t, times[len(times)-1], listed.Seconds, 1e-5)

	d, notes, err := file.Import(t.Context(), ref.Animation, 0)
	require.NoError(t, err)
	require.Empty(t, slices.Collect(engine.Validate(d).All()))
	if ref.Name != "Walk" { // there the Fox's arms cross a pole
		assert.NotContains(t, strings.Join(notes, "\n"), "between two")
	}
	assert.InDelta(t, listed.Seconds, d.Rate.Seconds(float64(d.Duration)), 1e-4)
	// Seven digits may put a time a hair before the step that it falls on.
	after := make([]float64, len(times))
	for i, seconds := range times {
		after[i] = seconds + 5e-7
	}
	worst := map[string]float64{}
	for _, ch := range ref.Channels {
		b := d.Bindings[ch.Node]
		if ch.NodeName == "" {
			ch.NodeName = fmt.Sprint("node", ch.Node)
		}
		assert.Equal(t, ch.NodeName, b.ID)
		gap := requireClose(t, ch.Path, ch.Values, inFileTerms(t, d, b.ID, ch.Path, len(ch.Values[0]), after), "imported "+b.ID)
		worst["imported "+ch.Path] = max(worst["imported "+ch.Path], gap)
	}

	content, _ := exported(t, d, []gltf.Form{gltf.Binary, gltf.Text}[ref.Animation%2])
	played := playInThree(t, content, times)
	assert.Empty(t, played.Errors)
	assert.Empty(t, played.Warnings)
	again, _ := imported(t, content)
	for _, ch := range ref.Channels {
		b := d.Bindings[ch.Node]
		gap := requireClose(t, ch.Path, ch.Values, played.series(ch.Node, ch.Path), "exported "+b.ID)
		worst["exported "+ch.Path] = max(worst["exported "+ch.Path], gap)
		requireClose(t, ch.Path, ch.Values, inFileTerms(t, again, b.ID, ch.Path, len(ch.Values[0]), after), "imported again "+b.ID)
		assert.Equal(t, b.Parent, again.Bindings[ch.Node].Parent)
	}
	t.Logf("%d keys at %s fps, then %d at %s; largest gaps in degrees or %% of range: %v",
		d.CountKeyframes(), d.Rate, again.CountKeyframes(), again.Rate, worst)
}

func TestTheFoxWalksWithNoWindingAndNoBoxAtItsFeet(t *testing.T) {
	file, err := gltf.Open(testkit.Shared(t, "gltf", "files", "Fox.glb"))
	require.NoError(t, err)
	d, notes, err := file.Import(t.Context(), 1, 0)
	require.NoError(t, err)
	assert.NotContains(t, strings.Join(notes, "\n"), "winding")
	for _, arm := range []string{"b_RightUpperArm_06", "b_LeftUpperArm_09"} {
		assert.Contains(t, notes[0], arm, "the crossing is named")
		play := player(t, d, arm, doc.PathRotation)
		var turns []doc.Rotator
		for frame := range d.Duration + 1 {
			c := play(d.Rate.Seconds(float64(frame)))
			turns = append(turns, doc.Rotator{Pitch: c[0], Yaw: c[1], Roll: c[2]})
			assert.InDelta(t, turns[0].Yaw, c[1], 200)
		}
		for frame := 1; frame < len(turns); frame++ {
			assert.InDelta(t, 0, euler.Travel(euler.Nearest(turns[frame], turns[frame-1]), turns[frame]), 1e-6)
		}
	}
	for _, b := range d.Bindings {
		assert.Equal(t, b.Parent == "" || b.Parent == "Character", b.StandIn == doc.StandInNone, b.ID)
	}
}
