package link_test

import (
	"bytes"
	"image"
	"image/png"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/internal/character/library"
	"cueline/internal/dev/testkit"
	"cueline/internal/link"
)

// served offers a sequence with one model, and returns which of those names can be fetched beside it.
func served(t *testing.T, s *link.Server, g game, d *doc.Document, sequencePath string, names ...string) (found []string) {
	offer(s, d, sequencePath)
	folder := path.Dir(g.next("export").Files[d.Bindings[0].Model])
	for _, name := range names {
		if code, _ := fetch(t, http.MethodGet, s.Page()+folder+"/"+name); code == http.StatusOK {
			found = append(found, name)
		}
	}
	return found
}

func TestARelativePathServesWhatAnAbsoluteOneDoes(t *testing.T) {
	s := listen(t)
	g := connect(t, s)
	t.Chdir(testkit.Path("testdata", "cases"))
	for _, folder := range []string{"scene-faults", testkit.Path("testdata", "cases", "scene-faults")} {
		for scene, want := range map[string][]string{"crate-with-bin.json": {"crate-with-bin.bin"}, "names-text-as-image.json": nil} {
			scene = filepath.Join(folder, scene)
			assert.Equal(t, want, served(t, s, g, testkit.Open(t, scene), scene, "crate-with-bin.bin", "not-a-picture.txt"), scene)
		}
	}
}

func TestAFileThatAModelOnlyNamesIsNotServed(t *testing.T) {
	var picture bytes.Buffer
	require.NoError(t, png.Encode(&picture, image.NewGray(image.Rect(0, 0, 2, 2))))
	const private = "private, and long enough for a vertex"
	files := map[string]string{
		"mesh.bin": private, "no-view.txt": private, "no-accessor.txt": private, "no-node.txt": private, "image-view.txt": private,
		"maps/skin.png": picture.String(), "no-texture.png": picture.String(), "text.png": private, "header.png": picture.String()[:33] + private,
		"model.gltf": `{"asset":{"version":"2.0"},"nodes":[{"mesh":0}],
			"meshes":[{"primitives":[{"attributes":{"POSITION":0}}]},{"primitives":[{"attributes":{"POSITION":1}}]}],
			"accessors":[{"bufferView":0,"componentType":5121,"count":3,"type":"VEC3"},
				{"bufferView":2,"componentType":5121,"count":3,"type":"VEC3"}],
			"bufferViews":[{"buffer":0,"byteLength":9},{"buffer":2,"byteLength":9},{"buffer":3,"byteLength":9},{"buffer":4,"byteLength":9}],
			"buffers":[{"uri":"./mesh.bin"},{"uri":"no-view.txt"},{"uri":"no-accessor.txt"},{"uri":"no-node.txt"},{"uri":"image-view.txt"}],
			"textures":[{"source":0},{"source":2},{"source":3},{"source":4},{"source":99}],
			"images":[{"uri":"maps/skin.png"},{"uri":"no-texture.png"},{"uri":"text.png"},{"uri":"header.png"},{"bufferView":3}]}`,
	}
	t.Chdir(t.TempDir())
	require.NoError(t, os.Mkdir("maps", 0o700))
	var names []string
	for name, content := range files {
		require.NoError(t, os.WriteFile(name, []byte(content), 0o600))
		names = append(names, name)
	}
	s, d := listen(t), testkit.Floats(0, 0)
	d.Bindings[0].Model = "model.gltf"
	g, want := connect(t, s), []string{"model.gltf", "mesh.bin", "maps/skin.png"}
	assert.ElementsMatch(t, want, served(t, s, g, d, "scene.json", names...))

	assert.False(t, s.Outdated())
	require.NoError(t, os.WriteFile("text.png", picture.Bytes(), 0o600))
	require.NoError(t, os.WriteFile("maps/skin.png", []byte(private), 0o600))
	assert.True(t, s.Outdated())
	assert.ElementsMatch(t, []string{"model.gltf", "mesh.bin", "text.png"}, served(t, s, g, d, "scene.json", names...))
}

func TestAMirroredClipIsServedFromMemory(t *testing.T) {
	s, scene := listen(t), testkit.Path("testdata", "versions", "3.json")
	g := connect(t, s)
	offer(s, testkit.Open(t, scene), scene)
	code, body := fetch(t, http.MethodGet, s.Page()+g.next("export").Files["Version3.Hero.clips.glb"])
	require.Equal(t, http.StatusOK, code)
	clips, err := library.Read([]byte(body))
	require.NoError(t, err)
	assert.NotNil(t, clips.Animation("Strike_Mirrored"))
}
