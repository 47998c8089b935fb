package players_test

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/internal/character/builtin"
	"cueline/internal/cli"
	"cueline/internal/dev/testkit"
	"cueline/internal/model/euler"
	"cueline/internal/model/refs"
	"cueline/internal/model/vectors"
	"cueline/internal/pose"
)

func TestThePlayerAgreesWithCuelinePose(t *testing.T) {
	needThree(t)
	for _, name := range []string{
		"carry-steer", "carry-turn", "carry-stairs", "carry-blend", "inplace-sway", "layer-partial", "fade-flip", "retarget",
		"path-repeat", "path-vertical", "look-down", "look-through", "damp-teleport", "walk-with-still-helpers",
	} {
		t.Run(name, func(t *testing.T) { comparePoses(t, testkit.Path("testdata", "cases", "scene-faults", name+".json")) })
	}
	for _, name := range []string{"hips", "mirrored"} {
		t.Run(name, func(t *testing.T) { comparePoses(t, testkit.Path("testdata", "cases", "motion", name+".json")) })
	}
	t.Run("knight", func(t *testing.T) { comparePoses(t, testkit.Scenes(t, "clips")) })
	for _, animation := range []string{"Walk", "WalkForward"} {
		t.Run("matching the stride of "+animation, func(t *testing.T) {
			comparePoses(t, testkit.TempFile(t, "scene.json", []byte(testkit.Encode(t, testkit.Walking("cueline:figure", animation)))))
		})
	}
	t.Run("version 3", func(t *testing.T) { comparePoses(t, testkit.Path("testdata", "versions", "3.json")) })
	for _, name := range []string{"Knight.glb", "human-kenney.glb", "makehuman-face.glb", "robot.glb"} {
		t.Run("retargeted to "+name, func(t *testing.T) {
			comparePoses(t, testkit.TempFile(t, "scene.json", []byte(testkit.Encode(t, testkit.Retargeted(t, name)))))
		})
	}
}

// printed is a line of `cueline pose`, and the question that the player is asked.
type printed struct {
	BindingID string      `json:"bindingId"`
	Node      string      `json:"node"`
	Seconds   float64     `json:"seconds"`
	Frame     float64     `json:"frame"`
	Location  doc.Vector  `json:"location"`
	Rotation  doc.Rotator `json:"rotation"`
	Scale     doc.Vector  `json:"scale"`
	Filming   bool        `json:"bFilming"`
}

// question is the input of js/test/pose.js.
type question struct {
	Export   string            `json:"export"`
	Models   map[string]string `json:"models"`
	Bindings map[string]string `json:"bindings"`
	Asked    []printed         `json:"asked"`
}

func TestAPipedExportPlaysTheClipFilesInsideIt(t *testing.T) {
	needThree(t)
	file := testkit.Path("testdata", "versions", "3.json")
	q := ask(t, file)
	q.Export = cueline(t, "export", file)
	inside := regexp.MustCompile(`data:model/[^"]+`).FindAllString(q.Export, -1)
	require.NotEmpty(t, inside)
	for _, uri := range inside {
		q.Models[uri] = uri
	}
	compareAnswers(t, q)
}

func comparePoses(t *testing.T, file string) { compareAnswers(t, ask(t, file)) }

func compareAnswers(t *testing.T, q question) {
	// A joint's error adds that of its binding's rotation, over its distance from it, and that of its clips' tracks.
	const centimetres, degrees = 0.3, 0.2
	require.NotEmpty(t, q.Asked)
	answers := play(t, q)
	for _, want := range q.Asked {
		var got struct{ Location, Forward, Up mgl64.Vec3 }
		require.NoError(t, answers.Decode(&got))
		axes := euler.Axes(want.Rotation).Mul3(mgl64.Diag3(vectors.FromDoc(want.Scale)))
		turn := max(axes.Col(0).Normalize().Sub(got.Forward).Len(), axes.Col(2).Normalize().Sub(got.Up).Len())
		place := fmt.Sprintf("%s %s on frame %v", want.BindingID, want.Node, want.Frame)
		if !assert.Less(t, vectors.FromDoc(want.Location).Sub(got.Location).Len(), centimetres, place) {
			return
		}
		require.Less(t, mgl64.RadToDeg(turn), degrees, place)
	}
}

// ask exports a file with no settings, and poses every binding and node of it on and between frames.
func ask(t *testing.T, file string) question {
	d := testkit.Open(t, file)
	exported := filepath.Join(t.TempDir(), "game.json")
	cueline(t, "export", file, "-o", exported)
	q := question{Export: string(testkit.ReadFile(t, exported)), Models: map[string]string{}, Bindings: map[string]string{}}
	clipFiles, err := filepath.Glob(filepath.Join(filepath.Dir(exported), "*.glb"))
	require.NoError(t, err)
	for _, path := range clipFiles {
		q.Models[filepath.Base(path)] = path
	}
	var frames []string
	for frame := 0.0; frame < float64(pose.EditLength(d)); frame += 1.75 {
		frames = append(frames, fmt.Sprint(frame))
	}
	for _, b := range d.Bindings {
		q.Bindings[b.ID] = b.Model
		args := []string{"pose", file, "--edit", "--frames", strings.Join(frames, ","), "--binding", b.ID}
		lines := cueline(t, args...)
		if b.Model != "" {
			q.Models[b.Model] = modelPath(t, file, b.Model)
			model, err := pose.Files(file)(b.Model)
			require.NoError(t, err)
			for _, node := range model.Holders() {
				args = append(args, "--node", model.Nodes[node].Name)
			}
			lines += cueline(t, args...)
		}
		for _, c := range b.Clips {
			if c.Source != "" {
				q.Models[c.Source] = modelPath(t, file, c.Source)
			}
		}
		for line := range strings.Lines(lines) {
			var p printed
			require.NoError(t, json.Unmarshal([]byte(line), &p))
			p.Seconds = d.Rate.Seconds(p.Frame)
			// With shots, a camera is exported only while it is live.
			if b.Kind != doc.BindingCamera || p.Filming || len(d.Shots) == 0 {
				q.Asked = append(q.Asked, p)
			}
		}
	}
	slices.SortStableFunc(q.Asked, func(a, b printed) int { return cmp.Compare(a.Frame, b.Frame) })
	return q
}

func modelPath(t *testing.T, sequence, name string) string {
	if !strings.HasPrefix(name, builtin.Prefix) {
		path, err := refs.Locate(filepath.Dir(sequence), name)
		require.NoError(t, err)
		return path
	}
	data, err := builtin.GLB(name)
	require.NoError(t, err)
	return testkit.TempFile(t, "model.glb", data)
}

func cueline(t *testing.T, args ...string) string {
	var output, messages strings.Builder
	require.Zero(t, cli.Run(t.Context(), args, strings.NewReader(""), &output, &messages), messages.String())
	return output.String()
}

func needThree(t *testing.T) {
	testkit.Need(t, "node")
	if _, err := os.Stat(testkit.Path("players", "js", "node_modules", "three")); err != nil {
		testkit.Lacks(t, "three.js is not installed; run `npm ci` in players/js")
	}
}

// play returns the player's answer to each thing asked.
func play(t *testing.T, q question) *json.Decoder {
	input, err := json.Marshal(q)
	require.NoError(t, err)
	var messages bytes.Buffer
	node := exec.CommandContext(t.Context(), "node", testkit.Path("players", "js", "test", "pose.js"))
	node.Stdin, node.Stderr = bytes.NewReader(input), &messages
	output, err := node.Output()
	require.NoError(t, err, messages.String())
	return json.NewDecoder(bytes.NewReader(output))
}
