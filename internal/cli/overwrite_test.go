package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/internal/dev/testkit"
)

// inProject makes the working folder one with a sequence and every kind of file that it can use.
func inProject(t *testing.T) (files map[string]string) {
	d := testkit.WalkShot(t).Clone()
	d.Bindings[0].Model = "models/set.gltf"
	d.Bindings[0].Clips = []doc.Clip{{ID: "Clip.1", Source: "walk.glb"}}
	voice := doc.NewKeyframe(0, doc.NameValue("voice.wav"), "")
	d.Tracks = append(d.Tracks, doc.NewTrack("Voice", "", doc.TrackAudio, d.Bindings[0].ID, "", voice))
	files = map[string]string{
		"a.json": testkit.Encode(t, d), "walk.glb": "clips", "voice.wav": "sound",
		"models/set.gltf": `{"asset": {"version": "2.0"}, "buffers": [{"uri": "set%20data.bin", "byteLength": 4}],
			"images": [{"uri": "skin.0001.png"}, {"uri": "../outside.png"}]}`,
		"models/set data.bin": "data", "models/skin.0001.png": "picture", "outside.png": "picture",
	}
	t.Chdir(t.TempDir())
	require.NoError(t, os.Mkdir("models", 0o700))
	for name, content := range files {
		require.NoError(t, os.WriteFile(name, []byte(content), 0o600))
	}
	t.Cleanup(func() {
		for name, content := range files {
			assert.Equal(t, content, string(testkit.ReadFile(t, name)), name)
		}
	})
	return files
}

func assertRefusesOutput(t *testing.T, args ...string) {
	t.Helper()
	got := run(t, "", args...)
	assert.Equal(t, statusTrouble, got.status, args)
	assert.Contains(t, got.stderr, "; choose another name", args)
}

func TestNoCommandReplacesItsInputs(t *testing.T) {
	for name := range inProject(t) {
		whole, err := filepath.Abs(name)
		require.NoError(t, err)
		spellings := []string{name, whole, "models/../" + name}
		for prefix, link := range map[string]func(from, to string) error{"soft-": os.Symlink, "hard-": os.Link} {
			if other := prefix + filepath.Base(name); link(whole, other) == nil { // Windows may allow no symbolic link
				spellings = append(spellings, other)
			}
		}
		for _, output := range spellings {
			for _, command := range []string{"plot", "pose", "sample", "render --end 0"} {
				assertRefusesOutput(t, append(strings.Fields(command), "a.json", "-o", output)...)
			}
			if strings.HasSuffix(name, ".json") || strings.Contains(name, ".gl") {
				assertRefusesOutput(t, "export", "a.json", "-o", output)
			}
			if name == "a.json" {
				continue
			}
			for _, command := range []string{"fmt", "fix", "reduce", "retime --fps 60", "merge a.json a.json"} {
				assertRefusesOutput(t, append(strings.Fields(command), "a.json", "-o", output)...)
			}
		}
	}
	assertRefusesOutput(t, "render", "a.json", "--end", "2", "-o", "models/skin.png")
	assertRefusesOutput(t, "import", "models/set.gltf", "--list", "-o", "models/set.gltf")
	assertRefusesOutput(t, "import", "models/set.gltf", "--list", "-o", "models/set data.bin")
	assert.Equal(t, statusDone, run(t, "", "fmt", "a.json", "-o", "a.json").status)
}

func TestAFileBehindStandardInputIsNotReplaced(t *testing.T) {
	inProject(t)
	stdin, err := os.Open("a.json")
	require.NoError(t, err)
	defer func() { _ = stdin.Close() }()
	var messages strings.Builder
	assert.Equal(t, statusTrouble, Run(t.Context(), []string{"sample", "-", "-o", "a.json"}, stdin, &messages, &messages))
	assert.Contains(t, messages.String(), "a.json is the sequence itself")
}
