package players_test

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/engine"
	"cueline/internal/dev/gltftest"
	"cueline/internal/dev/testkit"
	"cueline/internal/pose"
)

func TestTheDuelsMouthsMoveInThePlayerAndInGLTFAsOnTheStage(t *testing.T) {
	needThree(t)
	file := testkit.Path("assets", "examples", "duel.json")
	d := testkit.Open(t, file)
	scene := pose.Compile(engine.Compile(d), pose.Files(file))
	folder := t.TempDir()
	cueline(t, "export", file, "-o", filepath.Join(folder, "game.json"))
	q := question{Export: string(testkit.ReadFile(t, filepath.Join(folder, "game.json"))), Bindings: map[string]string{}}
	q.Models = map[string]string{}
	for _, name := range []string{"game.Champion.clips.glb", "game.Challenger.clips.glb"} {
		q.Models[name] = filepath.Join(folder, name)
	}
	var frames []float64
	for frame := 110.0; frame < 240; frame += 1.25 {
		frames = append(frames, frame)
	}
	for _, id := range []string{"Binding.Champion", "Binding.Challenger"} {
		model := d.Bindings[d.BindingIndex(id)].Model
		q.Bindings[id] = model
		q.Models[model] = modelPath(t, file, model)
		for _, frame := range frames {
			q.Asked = append(q.Asked, printed{BindingID: id, Node: "Figure", Frame: frame, Seconds: d.Rate.Seconds(frame)})
		}
	}
	answers, widest := play(t, q), map[string]float64{}
	for _, asked := range q.Asked {
		var got struct{ Weights [][]float64 }
		require.NoError(t, answers.Decode(&got))
		want, _ := scene.Poser().Nodes(scene.Find(asked.BindingID), scene.EditFrame(asked.Frame))
		require.NotEmpty(t, got.Weights)
		for _, weights := range got.Weights {
			require.InDeltaSlice(t, want.Weights, weights, 0.002, "%s on frame %v", asked.BindingID, asked.Frame)
		}
		widest[asked.BindingID] = max(widest[asked.BindingID], want.Weights[0])
	}
	for id, weight := range widest {
		assert.Greater(t, weight, 0.5, id)
	}

	glb := filepath.Join(t.TempDir(), "duel.glb")
	cueline(t, "export", file, "-o", glb)
	player, err := gltftest.Open(glb, 0)
	require.NoError(t, err)
	testkit.RequireGLTFPoses(t, player, scene, frames, 0.5, 0.5)
}
