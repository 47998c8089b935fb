package cli

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/internal/character/builtin"
	"cueline/internal/dev/projecttest"
	"cueline/internal/dev/testkit"
	"cueline/internal/project"
	"cueline/internal/sys/atomicfile"
)

const heroSequence = `{"format": "cueline.sequence", "version": 3,
 "sequence": {"sequenceId": "S", "tickResolutionFps": 30, "durationFrames": 10,
 "bindings": [{"bindingId": "Binding.Hero", "bindingKind": "Entity", "entityId": "Actor.Hero", "bRebindable": true, "editor": {
  "model": "cueline:figure", "clips": [{"clipId": "C", "animation": "Strike", "startFrame": 0, "endFrame": 10}]}}],
 "tracks": [{"trackId": "T", "trackType": "Transform", "bindingId": "Binding.Hero", "propertyPath": "Transform.Location", "keyframes": [
  {"keyframeId": "K", "frameNumber": 0, "valueType": "Vector", "vectorValue": {"x": 40, "y": 5, "z": 0}}]}]}}`

const heroProject = `{"format": "cueline.project", "version": 1, "languages": ["en"], "characters": [
 {"characterId": "Golem", "entityId": "Actor.Golem", "model": "cueline:huge"}, {"characterId": "Pip", "model": "cueline:short"}]}`

func heroFile(t *testing.T) string {
	path := testkit.TempFile(t, "hero.json", []byte(heroSequence))
	require.NoError(t, os.WriteFile(filepath.Join(filepath.Dir(path), project.FileName), []byte(heroProject), 0o600))
	return path
}

func TestTheFlagsChooseAVariant(t *testing.T) {
	file := heroFile(t)
	posed := run(t, "", "pose", file, "--frames", "0", "--mirror")
	assert.Contains(t, posed.stdout, `"location":{"x":-40,"y":5,"z":0},"rotation":{"pitch":0,"yaw":180,"roll":0}`, posed.stderr)

	out := filepath.Join(t.TempDir(), "out.json")
	exported := run(t, "", "export", file, "--cast", "Hero=Golem", "--mirror", "--language", "EN", "-o", out)
	require.Zero(t, exported.status, exported.stderr)
	text := string(testkit.ReadFile(t, out))
	assert.Contains(t, text, `"Actor.Golem"`)
	assert.Regexp(t, `"variant": ?\{\s*"cast": ?\{\s*"Binding.Hero": ?"Golem"\s*\},\s*"bMirrored": ?true\s*\}`, text)
}

func TestWrongVariantFlagsSayWhatIsMeant(t *testing.T) {
	file := heroFile(t)
	for want, flags := range map[string][]string{
		`no binding "Herp"; did you mean "Hero"?`:     {"--cast", "Herp=Golem"},
		`no character "Golen"; did you mean "Golem"?`: {"--cast", "Hero=Golen"},
		"write BINDING=CHARACTER":                     {"--cast", "Hero"},
		`names the binding "Binding.Hero" twice`:      {"--cast", "Hero=Pip", "--cast", "Binding.Hero=Pip"},
		`no language "xx"; choose from en`:            {"--language", "xx"},
		"needs -o FOLDER":                             {"--all-variants"},
		"is a file; the variants need a folder":       {"--all-variants", "-o", file},
		`--format "fbx" is no format`:                 {"--all-variants", "-o", t.TempDir(), "--format", "fbx"},
		"so it needs -o FOLDER":                       {"--format", "glb"},
		"is a project file that is in use":            {"--mirror", "-o", filepath.Join(filepath.Dir(file), project.FileName)},
	} {
		got := run(t, "", append([]string{"export", file}, flags...)...)
		assert.NotZero(t, got.status)
		assert.Contains(t, got.stderr, want)
	}
}

func TestFlagsNarrowTheExportOfAllVariants(t *testing.T) {
	file, folder := heroFile(t), filepath.Join(t.TempDir(), "out")
	all := run(t, "", "export", file, "--all-variants", "-o", folder)
	require.Zero(t, all.status, all.stderr)
	assert.Contains(t, all.stderr, "Exported 4 variants")
	assert.FileExists(t, filepath.Join(folder, "hero.Hero-Pip.mirrored.json"))

	one := run(t, "", "export", file, "--all-variants", "--no-mirror", "--cast", "Hero=Pip", "--format", "glb", "-o", folder)
	assert.Contains(t, one.stderr, "Exported 1 variant ")
	assert.FileExists(t, filepath.Join(folder, "hero.Hero-Pip.glb"))
	assert.FileExists(t, filepath.Join(folder, "hero.Hero-Pip.mirrored.json"), "each format has its own index")
}

func TestServeFollowsTheProjectFile(t *testing.T) {
	file := heroFile(t)
	ctx, stop := context.WithTimeout(t.Context(), time.Minute)
	defer stop()
	out, printed := io.Pipe()
	status := make(chan int)
	go func() {
		status <- Run(ctx, []string{"serve", file, "--cast", "Hero=Golem", "--mirror"}, nil, printed, io.Discard)
	}()
	line, err := bufio.NewReader(out).ReadString('\n')
	require.NoError(t, err)
	conn, _, err := websocket.Dial(ctx, strings.TrimSpace(strings.TrimPrefix(line, "Link: ")), nil)
	require.NoError(t, err)
	conn.SetReadLimit(-1)
	for _, step := range [][2]string{
		{heroProject, `"bMirrored"`}, {"{", `"errors":["`}, {strings.Replace(heroProject, "Actor.Golem", "Actor.Stone", 1), `"Actor.Stone"`},
	} {
		require.NoError(t, atomicfile.Write(filepath.Join(filepath.Dir(file), project.FileName), func(w io.Writer) error {
			_, err := io.WriteString(w, step[0])
			return err
		}))
		for text := []byte{}; !strings.Contains(string(text), step[1]); {
			_, text, err = conn.Read(ctx)
			require.NoError(t, err)
		}
	}
	stop()
	assert.Zero(t, <-status)
}

func TestAManifestLeavesOutASourceWhoseClipsAreAllGenerated(t *testing.T) {
	model, err := builtin.GLB(builtin.Rival)
	require.NoError(t, err)
	folder := filepath.Dir(testkit.TempFile(t, "moves.glb", model))
	borrowing := strings.Replace(heroSequence, `"animation"`, `"source": "moves.glb", "animation"`, 1)
	file, out := filepath.Join(folder, "hero.json"), filepath.Join(folder, "out.json")
	require.NoError(t, os.WriteFile(file, []byte(borrowing), 0o600))
	require.Zero(t, run(t, "", "export", file, "-o", out).status)
	assert.Contains(t, string(testkit.ReadFile(t, out)), "moves.glb")
	require.Zero(t, run(t, "", "export", file, "--mirror", "-o", out).status)
	assert.NotContains(t, string(testkit.ReadFile(t, out)), "moves.glb")
}

func TestMessagesAboutALargeRosterNameTheCharacter(t *testing.T) {
	file, characters := heroFile(t), []string{`{"characterId": "Mira", "model": "cueline:huge", "hiddenNodes": ["Cape"]}`}
	for n := range 19 {
		characters = append(characters, fmt.Sprintf(`{"characterId": "C%d", "model": "cueline:huge"}`, n))
	}
	projecttest.Put(t, filepath.Dir(file), project.FileName, `{"characters": [`+strings.Join(characters, ",")+`]}`)
	assert.Contains(t, run(t, "", "pose", file, "--frames", "0", "--cast", "Hero=Mira").stderr,
		`is played by "Mira", whose entry in the project file hides the node "Cape"`)
	assert.Contains(t, run(t, "", "pose", file, "--cast", "Hero=Nobody").stderr, "C9, C10 and 8 more\n")
}
