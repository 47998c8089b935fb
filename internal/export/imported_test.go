package export_test

import (
	"bytes"
	"errors"
	"flag"
	"math"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"cueline/engine/bake"
	"cueline/internal/dev/gltftest"
	"cueline/internal/dev/testkit"
	"cueline/internal/export"
	"cueline/internal/pose"
	"cueline/persistence/gltf"
)

var everyAnimation = flag.Bool("all", false, "import and export every public animation, not a sample")

// With -v -all this prints the figures of docs/performance.md.
func TestPublicAnimationsPlayAsImported(t *testing.T) {
	for _, path := range testkit.PublicModels(t) {
		file, err := gltf.Open(path)
		require.NoError(t, err)
		animations, random := file.Animations(), rand.New(rand.NewPCG(19, 2))
		if len(animations) == 0 {
			continue
		}
		if !*everyAnimation {
			random.Shuffle(len(animations), func(i, j int) { animations[i], animations[j] = animations[j], animations[i] })
			animations = animations[:min(len(animations), 2)]
		}
		t.Run(filepath.Base(path), func(t *testing.T) {
			var total importedFigures
			for _, animation := range animations {
				t.Run(animation.Name, func(t *testing.T) {
					d, _, err := file.Import(t.Context(), animation.Index, 0)
					require.NoError(t, err)
					total.imported += d.CountKeyframes()
					frames := []float64{0, float64(d.Duration)}
					for range 100 {
						frames = append(frames, random.Float64()*float64(d.Duration))
					}
					total.playGLTF(t, sceneOf(d, ""), frames)
					total.playJSON(t, sceneOf(d, ""), frames)
				})
			}
			t.Logf("%d animations, %d keys; JSON: %d refused for shear, %d keys, %.3g cm, %.3g°; glTF: %d keys, %.3g cm, %.3g°",
				len(animations), total.imported, total.sheared, total.jsonKeys, total.json.Distance, total.json.Angle,
				total.gltfKeys, total.gltf.Distance, total.gltf.Angle)
		})
	}
}

// importedFigures adds up the exports of one file's animations.
type importedFigures struct {
	imported, sheared, jsonKeys, gltfKeys int
	json, gltf                            testkit.Errors
}

func (f *importedFigures) playGLTF(t *testing.T, scene *pose.Scene, frames []float64) {
	file, notes := written(t, export.Request{Scene: scene, Output: "game.glb"})
	require.NotContains(t, notes, "warning")
	player, err := gltftest.Read(file)
	require.NoError(t, err)
	f.gltfKeys += player.Keys()
	f.gltf = f.gltf.Max(testkit.RequireGLTFPoses(t, player, scene, frames, 0.1, 0.1))
}

func (f *importedFigures) playJSON(t *testing.T, scene *pose.Scene, frames []float64) {
	var file bytes.Buffer
	notes, err := export.Write(t.Context(), &file, export.Request{Scene: scene, Output: "game.json"})
	if _, refused := errors.AsType[*bake.RefusedError](err); refused && strings.Contains(err.Error(), "shear") {
		require.True(t, shears(scene), err)
		f.sheared++
		return
	}
	require.NoError(t, err)
	require.NotContains(t, strings.Join(notes, "\n"), "warning")
	game := testkit.Play(t, file.String())
	for _, track := range game.Sequence.Tracks {
		f.jsonKeys += len(track.Keyframes)
	}
	f.json = f.json.Max(game.RequirePoses(t, scene, frames))
}

// shears reports whether any binding's axes are ever out of square by over a twentieth of a degree.
func shears(scene *pose.Scene) bool {
	d, poser := scene.Program().Document(), scene.Poser()
	for frame := 0.0; frame <= float64(d.Duration); frame += 0.25 {
		for binding := range d.Bindings {
			axes := poser.Pose(binding, scene.Frame(frame)).Axes
			for i := range 3 {
				if math.Abs(axes.Col(i).Normalize().Dot(axes.Col((i+1)%3).Normalize())) > math.Sin(0.05*math.Pi/180) {
					return true
				}
			}
		}
	}
	return false
}
