package gltf_test

import (
	"bytes"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/dev/testkit"
	"cueline/internal/gltf/asset"
)

func TestKeysCompressedWithMeshoptAreImported(t *testing.T) {
	testkit.Need(t, "gltfpack")
	// In a second, the box rises 2 m and turns a quarter about the vertical.
	var b asset.Builder
	times := b.AddTimes([]float32{0, 1})
	rise, turn := b.AddValues([]float32{0, 0, 0, 0, 2, 0}, 3), b.AddValues([]float32{0, 0, 0, 1, 0, -0.70710678, 0, 0.70710678}, 4)
	b.Nodes, b.Scenes = asset.Nodes{{Name: "Box"}}, []asset.Scene{{Nodes: []asset.Whole{0}}}
	b.Animations = []asset.Animation{{
		Samplers: []asset.Sampler{{Input: &times, Output: &rise}, {Input: &times, Output: &turn}},
		Channels: []asset.Channel{
			{Sampler: new(asset.Whole(0)), Target: asset.Target{Node: new(asset.Whole(0)), Path: "translation"}},
			{Sampler: new(asset.Whole(1)), Target: asset.Target{Node: new(asset.Whole(0)), Path: "rotation"}},
		},
	}}
	var plain bytes.Buffer
	require.NoError(t, b.WriteBinary(&plain))
	for _, option := range []string{"-c", "-cc"} {
		packed := filepath.Join(t.TempDir(), "packed.glb")
		arguments := []string{option, "-kn", "-i", testkit.TempFile(t, "plain.glb", plain.Bytes()), "-o", packed}
		require.NoError(t, exec.CommandContext(t.Context(), "gltfpack", arguments...).Run())
		content := string(testkit.ReadFile(t, packed))
		require.Contains(t, content, "EXT_meshopt_compression")
		d, _, err := tryImport(content, 30)
		require.NoError(t, err)
		values := map[string][3]float64{}
		for i, track := range d.Tracks {
			sampler := engine.Compile(d).Track(i).Sampler()
			channels := sampler.Sample(15).Value.Channels()
			values[track.Path] = [3]float64(channels[:3])
		}
		assert.InDelta(t, 100, values[doc.PathLocation][2], 0.05, option)
		assert.InDelta(t, 45, values[doc.PathRotation][1], 0.1, option)
	}
}
