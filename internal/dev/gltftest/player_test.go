package gltftest_test

import (
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/internal/dev/gltftest"
	"cueline/internal/dev/testkit"
)

func TestACameraLooksAlongItsForwardAxis(t *testing.T) {
	p, err := gltftest.Open(testkit.Path("testdata", "cases", "scene-faults", "set-and-camera.gltf"), 0)
	require.NoError(t, err)
	camera, _ := p.Node("Cam")
	red, _ := p.Node("RedAhead")
	assert.InDelta(t, 0, red.World(0).Col(3).Sub(mgl64.Vec4{0, -500, 100, 1}).Len(), 1e-9)
	// Half way from glTF's (0, 1, -1) to (0, 1, 0), facing -Y with +X to its right.
	want, got := mgl64.Mat4{0, -1, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0, 0, -50, 100, 1}, camera.World(0.5)
	assert.InDeltaSlice(t, want[:], got[:], 1e-9)
}

// The references were sampled with three.js.
func TestTheKhronosSamplesPlayAsInThree(t *testing.T) {
	paths, err := filepath.Glob(filepath.Join(testkit.Shared(t, "gltf", "files"), "*.gl*"))
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		var references []struct {
			Animation int
			Channels  []struct {
				Node   int
				Path   string
				Times  []float64
				Values [][]float64
			}
		}
		name := strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
		require.NoError(t, json.Unmarshal(testkit.ReadFile(t, testkit.Shared(t, "gltf", "reference", name+".json")), &references))
		for _, reference := range references {
			p, err := gltftest.Open(path, reference.Animation)
			require.NoError(t, err)
			for _, c := range reference.Channels {
				for i, want := range c.Values {
					got := p.Index(c.Node).Sampler(c.Path).At(c.Times[i] + 5e-7) // the times are rounded, some to just before a step
					if c.Path == "rotation" {
						q := mgl64.Vec4(got).Normalize()
						got, want = []float64{q.Dot(mgl64.Vec4(want)) * q.Dot(mgl64.Vec4(want))}, []float64{mgl64.Vec4(want).LenSqr()}
					}
					require.InDeltaSlice(t, want, got, 1e-4, "%s %d %s", name, c.Node, c.Path)
				}
			}
		}
	}
}
