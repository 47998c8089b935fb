package export_test

import (
	"context"
	"encoding/base64"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/internal/character"
	"cueline/internal/character/library"
	"cueline/internal/dev/testkit"
	"cueline/internal/export"
)

func mirroredScene(t *testing.T) *doc.Document {
	return testkit.Open(t, testkit.Path("testdata", "versions", "3.json"))
}

func TestAMirroredClipIsWrittenBesideTheExport(t *testing.T) {
	folder, scene := t.TempDir(), sceneOf(mirroredScene(t), "")
	file, notes := written(t, export.Request{Scene: scene, Output: filepath.Join(folder, "game.json")})
	assert.Contains(t, notes, "game.Hero.clips.glb")
	assert.Contains(t, string(file), `"stringValue": "game.Hero.clips.glb"`)
	assert.Contains(t, string(file), `"files":["Voice_Hero_01","game.Hero.clips.glb"]`)
	assert.Contains(t, string(file), `"Joint.head.Rotation"`)
	assert.NotRegexp(t, `"(Joint\.)?@`, string(file), "a game knows no roles")

	clips, err := library.Open(filepath.Join(folder, "game.Hero.clips.glb"))
	require.NoError(t, err)
	figure := scene.Model(0)
	var original, mirrored character.Pose
	figure.Animation("Strike").Sample(0.4, &original)
	clips.Animation("Strike_Mirrored").Sample(0.4, &mirrored)
	right, _ := figure.Node("hand.r")
	left, _ := clips.Node("hand.l")
	want, got := figure.Matrix(&original, right).Col(3), clips.Matrix(&mirrored, left).Col(3)
	assert.InDeltaSlice(t, []float64{want[0], -want[1], want[2]}, got[:3], 0.01)
}

func TestAPipeGetsTheClipFilesInTheExport(t *testing.T) {
	folder, scene := t.TempDir(), sceneOf(mirroredScene(t), "")
	beside, _ := written(t, export.Request{Scene: scene, Output: filepath.Join(folder, "Game.json")})
	clips := base64.StdEncoding.EncodeToString(testkit.ReadFile(t, filepath.Join(folder, "Game.Hero.clips.glb")))
	piped, _ := written(t, export.Request{Scene: scene, Output: "-"})
	assert.Equal(t, strings.ReplaceAll(string(beside), "Game.Hero.clips.glb", "data:model/gltf-binary;base64,"+clips), string(piped))
}

func TestClipFilesReplaceNoSource(t *testing.T) {
	d, folder := mirroredScene(t), t.TempDir()
	path, output := filepath.Join(folder, "scene.json"), filepath.Join(folder, "game.json")
	written(t, export.Request{Scene: sceneOf(d, path), Path: path, Output: output})
	before := testkit.ReadFile(t, filepath.Join(folder, "game.Hero.clips.glb"))
	d = d.Clone()
	d.Bindings = slices.Clone(d.Bindings)
	d.Bindings[0].Clips = slices.Clone(d.Bindings[0].Clips)
	d.Bindings[0].Clips[1].Source, d.Bindings[0].Clips[1].Animation = "game.Hero.clips.glb", "Strike_Mirrored"
	_, err := export.WriteFile(t.Context(), export.Request{Scene: sceneOf(d, path), Path: path, Output: output}, export.Write)
	require.ErrorContains(t, err, "game.Hero.clips.glb is a model that is in use")
	after, err := os.ReadFile(filepath.Join(folder, "game.Hero.clips.glb"))
	require.NoError(t, err)
	assert.Equal(t, before, after)
}

func TestRetargetedClipsPlayInEveryFormat(t *testing.T) {
	scene := sceneOf(testkit.Retargeted(t, "human-kenney.glb"), "")
	for name, play := range players {
		file, notes := written(t, export.Request{Scene: scene, Output: filepath.Join(t.TempDir(), name)})
		require.NotContains(t, notes, "warning")
		play(t, file, scene, someTimes(scene.Program().Document(), 1))
	}
}

func TestACancelledOrFailedExportLeavesItsClipFilesAsTheyWere(t *testing.T) {
	for _, cancels := range []bool{true, false} {
		folder := t.TempDir()
		for _, name := range []string{"game.json", "game.Hero.clips.glb"} {
			require.NoError(t, os.WriteFile(filepath.Join(folder, name), []byte("old"), 0o666))
		}
		ctx, cancel := context.WithCancel(t.Context())
		request := export.Request{Scene: sceneOf(mirroredScene(t), ""), Output: filepath.Join(folder, "game.json")}
		_, err := export.WriteFile(ctx, request, func(ctx context.Context, w io.Writer, r export.Request) ([]string, error) {
			notes, err := export.Write(ctx, w, r)
			require.NoError(t, err)
			if !cancels {
				return nil, io.ErrShortWrite
			}
			cancel()
			return notes, nil
		})
		cancel()
		require.Error(t, err)
		left, err := os.ReadDir(folder)
		require.NoError(t, err)
		require.Len(t, left, 2)
		for _, file := range left {
			assert.Equal(t, "old", string(testkit.ReadFile(t, filepath.Join(folder, file.Name()))))
		}
	}
}
