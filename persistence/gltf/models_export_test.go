package gltf_test

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/internal/character/builtin"
	"cueline/internal/dev/gltftest"
	"cueline/internal/dev/testkit"
	"cueline/persistence/gltf"
)

// showing returns two seconds of an actor, A, with the model at a path.
func showing(path string, clips ...doc.Clip) *doc.Document {
	d := shot(track(doc.PathLocation, key(0, doc.VectorValue(0, 0, 0), "")))
	d.Bindings[0].Model, d.Bindings[0].Clips = filepath.Base(path), clips
	return d
}

func TestAnExportedWalkPlaysOnTheOriginalModel(t *testing.T) {
	t.Parallel()
	for name, walk := range map[string]string{"figure": "Walk", "Knight": "Walking_A"} {
		t.Run(name, func(t *testing.T) {
			figure, err := builtin.GLB(builtin.Figure)
			require.NoError(t, err)
			path := testkit.TempFile(t, "figure.glb", figure)
			if name == "Knight" {
				path = testkit.Shared(t, "models", "Knight.glb")
			}
			file, err := gltf.Open(path)
			require.NoError(t, err)
			index, err := file.FindAnimation(walk)
			require.NoError(t, err)
			original, err := gltftest.Open(path, index)
			require.NoError(t, err)
			borrowed := played(t, sceneOf(showing(path, doc.NewClip("C", walk, 0, 60)), path), doc.Tolerance{}).On(original)
			for _, joint := range []string{"hand.l", "hand.r", "foot.l", "head"} {
				want, found := original.Node(joint)
				require.True(t, found, joint)
				got, _ := borrowed.Node(joint)
				for _, seconds := range evenTimes(original.Seconds, 37) {
					distance, angle := gltftest.Apart(got.World(seconds), want.World(seconds))
					require.Less(t, max(distance, angle), 0.1, "%s at %v s", joint, seconds)
				}
			}
		})
	}
}

func TestASetComesBackInItsOwnAxes(t *testing.T) {
	path := testkit.Path("testdata", "cases", "scene-faults", "set-and-camera.gltf")
	d := showing(path)
	d.Bindings[0].Rest = &doc.Pose{Rotation: doc.Rotator{Yaw: 90}, Scale: doc.Vector{X: 1, Y: 1, Z: 1}}
	d.Bindings[0].HiddenNodes = []string{"BlueLeft"}
	p := played(t, sceneOf(d, path), doc.Tolerance{})
	red, _ := p.Node("RedAhead")
	got := red.Matrix(0)
	assert.InDeltaSlice(t, []float64{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 1, -5, 1}, got[:], 1e-9)
	_, found := p.Node("BlueLeft")
	assert.False(t, found)
}

func TestAMorphTrackMovesItsModelsTarget(t *testing.T) {
	t.Parallel()
	path := testkit.Path("testdata", "cases", "scene-faults", "face-with-smile.json")
	d := testkit.Open(t, path)
	p, err := gltftest.Read(exportWhole(t, d, path).glb)
	require.NoError(t, err)
	face := p.Index(2) // below the binding's node and the model's
	assert.Equal(t, []string{"Smile"}, face.TargetNames())
	assert.InDelta(t, 0, face.Weights(0)[0], 1e-6)
	assert.InDelta(t, 1, face.Weights(1)[0], 1e-6)
}

func TestMaterialsAndTexturesAreCopiedWithNoPathOfTheAuthors(t *testing.T) {
	t.Parallel()
	var picture bytes.Buffer
	require.NoError(t, png.Encode(&picture, image.NewGray(image.Rect(0, 0, 4096, 2))))
	const material = `{"name":"Brass","emissiveFactor":[1,0.5,0],"alphaMode":"BLEND","extras":{"from":%q},
		"pbrMetallicRoughness":{"metallicFactor":0.9,"roughnessFactor":0.2},
		"normalTexture":{"index":%d,"scale":2,"extensions":{"KHR_texture_transform":{"offset":[0.5,0]}}},%s
		"extensions":{"KHR_materials_clearcoat":{"clearcoatFactor":1,"clearcoatTexture":{"index":%[2]d}}}}`
	s := &sketch{nodes: `[{"name":"Plate","mesh":0}]`}
	uv := s.accessor(`{"bufferView":%d,"componentType":5126,"count":3,"type":"VEC2"}`, s.view(make([]float32, 6), ""))
	s.more = fmt.Sprintf(`"meshes":[{"primitives":[{"attributes":{"POSITION":%d,"TEXCOORD_0":%d},"material":1}]}],
		"materials":[{"name":"Unused"},%s],"textures":[{"source":1},{"source":0,"sampler":0}],"samplers":[{"minFilter":9984}],
		"images":[{"name":"C:\\Users\\ann\\brass.png","uri":"data:image/png;base64,%s"},{"uri":"notes.txt"}],`,
		s.floats(3, 0, 0, 0, 1, 0, 0, 0, 1, 0), uv, fmt.Sprintf(material, "/home/ann/brass.blend", 1, `"emissiveTexture":{"index":0},`),
		base64.StdEncoding.EncodeToString(picture.Bytes()))
	path := testkit.TempFile(t, "plate.gltf", []byte(s.String()))
	require.NoError(t, os.WriteFile(filepath.Join(filepath.Dir(path), "notes.txt"), []byte("private notes"), 0o600))
	d := showing(path)
	d.Bindings[0].Model = path

	w := exportWhole(t, d, path)
	for _, private := range []string{"ann/", `ann\`, "private notes", filepath.Dir(path)} {
		assert.NotContains(t, string(w.glb), private)
	}
	assert.Contains(t, w.notes[0], "image 1 is no PNG")
	var file struct{ Materials, Samplers []json.RawMessage }
	require.NoError(t, json.NewDecoder(strings.NewReader(string(w.glb[20:]))).Decode(&file))
	require.Len(t, file.Materials, 1)
	assert.JSONEq(t, fmt.Sprintf(material, "brass.blend", 0, ""), string(file.Materials[0]))
	assert.JSONEq(t, `{"minFilter":9984}`, string(file.Samplers[0]))
	copied, err := w.file.Image(0)
	require.NoError(t, err)
	content, err := io.ReadAll(copied)
	require.NoError(t, err)
	assert.Equal(t, picture.Bytes(), content)
}

func TestEveryPublicModelGivesAValidFile(t *testing.T) {
	t.Parallel()
	d := showing("")
	d.Bindings[0].Model = ""
	for i, path := range testkit.PublicModels(t) {
		b := doc.NewBinding(fmt.Sprint("M", i), doc.BindingEntity, fmt.Sprint("M", i))
		b.Model = path
		d.Bindings = append(d.Bindings, b)
	}
	assert.Empty(t, exportWhole(t, d, "").notes)
}
