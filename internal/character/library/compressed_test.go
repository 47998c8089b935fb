package library_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/internal/character/builtin"
	"cueline/internal/character/library"
	"cueline/internal/dev/testkit"
)

func TestWhatGltfpackWritesMatchesThreeJS(t *testing.T) {
	testkit.Need(t, "gltfpack")
	plain := testkit.TempFile(t, "plain.glb", builtIn(t, builtin.Figure))
	for _, options := range []string{"", "-c", "-cc", "-cc -noq"} {
		t.Run(options, func(t *testing.T) {
			packed := filepath.Join(t.TempDir(), "packed.glb")
			require.NoError(t, exec.CommandContext(t.Context(), "gltfpack", append(strings.Fields(options), "-i", plain, "-o", packed)...).Run())
			data := testkit.ReadFile(t, packed)
			assert.Equal(t, options != "", strings.Contains(string(data), "EXT_meshopt_compression"))
			requireMatchesThreeJS(t, data, 1)
		})
	}
}

func TestAnUnknownRequiredExtensionIsNamed(t *testing.T) {
	_, err := library.Read(square(`"scenes"`, `"extensionsRequired":["KHR_lights_punctual","ACME_mesh_zip"],"scenes"`))
	require.ErrorContains(t, err, `requires the extension "ACME_mesh_zip"`)
	read(t, square(`"scenes"`, `"extensionsUsed":["ACME_mesh_zip"],"extensionsRequired":["KHR_lights_punctual"],"scenes"`))
}

func TestAnUnlistedParentShowsOnlyItsListedChild(t *testing.T) {
	m := read(t, square(`"nodes":[0,1,3]`, `"nodes":[0,1]`,
		`{"name":"Twin"},{"name":"Outside"}`, `{"name":"Sibling","mesh":0},{"name":"Wrapper","mesh":0,"children":[3,0]}`))
	var drawn []string
	for i, shown := range m.Shown(nil, nil) {
		if shown && m.Nodes[i].Mesh != nil {
			drawn = append(drawn, m.Nodes[i].Name)
		}
	}
	assert.Equal(t, []string{"Square"}, drawn)
}

func TestEmissiveAndTransmissionMapsHaveTheirOwnCoordinates(t *testing.T) {
	m := read(t, square(`"alphaMode":"MASK"`, `"emissiveFactor":[0.1,0.5,0],
		"emissiveTexture":{"index":0,"extensions":{"KHR_texture_transform":{"offset":[3,0]}}},
		"extensions":{"KHR_materials_emissive_strength":{"emissiveStrength":5},
			"KHR_materials_transmission":{"transmissionFactor":0.5,"transmissionTexture":{"index":0}}}`))
	part := m.Nodes[0].Mesh.Parts[0]
	assert.InDeltaSlice(t, []float32{0.5, 1, 0}, part.Material.Emissive[:], 1e-6)
	assert.Equal(t, []float32{4, 1, 0.5}, []float32{part.EmissiveUVs[1][0], part.TransmissionUVs[1][0], part.Material.Transmission})
	assert.Empty(t, m.Notes)
}

func TestAPathInAnotherCaseNamesTheFileThatIsThere(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("the file system may ignore case")
	}
	t.Chdir(t.TempDir())
	for name, data := range map[string][]byte{
		"Data.bin": squareBuffer(), "Skin.PNG": picture(2),
		"Buffer.gltf": square("BUFFER", "data.bin"), "texture.gltf": square("PICTURE", "skin.png"),
	} {
		require.NoError(t, os.WriteFile(name, data, 0o600))
	}
	_, err := library.Open("buffer.gltf")
	require.EqualError(t, err, `is named "Buffer.gltf" on disk, which differs only in case`)
	_, err = library.Open("Buffer.gltf")
	require.ErrorContains(t, err, `("data.bin") is named "Data.bin" on disk`)
	m, err := library.Open("texture.gltf")
	require.NoError(t, err)
	assert.Contains(t, strings.Join(m.Notes, " "), `is named "Skin.PNG" on disk`)
}
