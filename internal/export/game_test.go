package export_test

import (
	"bytes"
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"cueline/assets"
	"cueline/doc"
	"cueline/engine"
	"cueline/internal/dev/gltftest"
	"cueline/internal/dev/testkit"
	"cueline/internal/export"
	"cueline/internal/pose"
)

// players holds an independent player for each format that carries poses.
var players = map[string]func(t require.TestingT, file []byte, scene *pose.Scene, frames []float64){
	"game.json": playJSON,
	"game.glb":  playGLTF,
}

func playGLTF(t require.TestingT, file []byte, scene *pose.Scene, frames []float64) {
	player, err := gltftest.Read(file)
	require.NoError(t, err)
	d := scene.Program().Document()
	require.InDelta(t, d.Rate.Seconds(float64(pose.EditLength(d))), player.Seconds, 1e-4)
	testkit.RequireGLTFPoses(t, player, scene, frames, 0.1, 0.1)
}

func playJSON(t require.TestingT, file []byte, scene *pose.Scene, frames []float64) {
	require.NotContains(t, string(file), `"editor"`)
	for issue := range engine.Validate(testkit.Decode(t, string(file))).All() {
		if issue.Severity() == engine.SeverityError || issue.Type == engine.UnknownField {
			require.Fail(t, issue.Message)
		}
	}
	game := testkit.Play(t, string(file))
	game.RequirePoses(t, scene, frames)
	var events, fired []string
	for _, track := range scene.Program().Document().Tracks {
		for _, k := range track.Keys.All() {
			if track.Type == doc.TrackEvent {
				events = append(events, k.Value.Text())
			}
		}
	}
	for _, track := range game.Sequence.Tracks {
		for _, k := range track.Keyframes {
			if track.TrackType == "Event" {
				fired = append(fired, k.NameValue)
			}
		}
	}
	require.ElementsMatch(t, events, fired)
}

func written(t require.TestingT, r export.Request) (file []byte, notes string) {
	if filepath.IsAbs(r.Output) {
		lines, err := export.WriteFile(context.Background(), r, export.Write)
		require.NoError(t, err)
		file, err = os.ReadFile(r.Output)
		require.NoError(t, err)
		return file, strings.Join(lines, "\n")
	}
	var out bytes.Buffer
	if r.Output != "-" { // it only names the format, so nothing goes beside it
		r.Beside = func(string, []byte) error { return nil }
	}
	lines, err := export.Write(context.Background(), &out, r)
	require.NoError(t, err)
	return out.Bytes(), strings.Join(lines, "\n")
}

func sceneOf(d *doc.Document, path string) *pose.Scene {
	return pose.Compile(engine.Compile(d), pose.Files(path))
}

// someTimes returns every whole frame of the edit, and random times between them.
func someTimes(d *doc.Document, seed uint64) (frames []float64) {
	random, length := rand.New(rand.NewPCG(seed, 1)), pose.EditLength(d)
	for frame := range length {
		frames = append(frames, float64(frame), float64(frame)+random.Float64(), float64(frame+1)-random.Float64()/16)
	}
	return append(frames, float64(length))
}

// requirePlays exports a scene with no settings in every format.
func requirePlays(t require.TestingT, output string, scene *pose.Scene, seed uint64) {
	r := export.Request{Scene: scene, Output: output}
	file, notes := written(t, r)
	require.NotContains(t, notes, "warning")
	players[output](t, file, scene, someTimes(scene.Program().Document(), seed))
	again, _ := written(t, r)
	require.True(t, bytes.Equal(file, again), "the same document gives the same bytes")
}

func withEvents(t *rapid.T, d *doc.Document) *doc.Document {
	for track := range rapid.IntRange(0, 2).Draw(t, "event tracks") {
		var keys []doc.Keyframe
		for _, frame := range slices.Sorted(slices.Values(rapid.SliceOfNDistinct(rapid.IntRange(0, d.Duration),
			1, 6, rapid.ID).Draw(t, "events"))) {
			keys = append(keys, doc.Keyframe{ID: fmt.Sprint("K", frame), Frame: frame, Value: doc.NameValue(fmt.Sprint(track, ".", frame))})
		}
		d.Tracks = append(d.Tracks, doc.NewTrack(fmt.Sprint("Events", track), "", doc.TrackEvent, "B0", doc.PathEvent, keys...))
	}
	return d
}

func TestEveryFormatPlaysWhatTheEditorShowed(t *testing.T) {
	for output := range players {
		for name, draw := range map[string]func(*rapid.T) *doc.Document{"hierarchies": testkit.Hierarchy, "scenes": testkit.Scene} {
			t.Run(output+"/"+name, func(t *testing.T) {
				testkit.Property(t, func(t *rapid.T) {
					scene := sceneOf(withEvents(t, draw(t)), "")
					testkit.SkipIfUndersampled(t, scene)
					requirePlays(t, output, scene, rapid.Uint64().Draw(t, "seed"))
				})
			})
		}
	}
}

func TestTheExamplesAndTheCasesPlay(t *testing.T) {
	for output := range players {
		for _, name := range []string{"duel", "walk-shot", "council-intro"} {
			t.Run(output+"/"+name, func(t *testing.T) {
				d, err := assets.Example(name)
				require.NoError(t, err)
				assert.Zero(t, d.Export)
				requirePlays(t, output, sceneOf(d, ""), 1)
			})
		}
		for _, name := range []string{"channels", "crane", "edited", "clips", "hand-over"} {
			t.Run(output+"/"+name, func(t *testing.T) {
				path := testkit.Scenes(t, name)
				requirePlays(t, output, sceneOf(testkit.Open(t, path), path), 1)
			})
		}
	}
}
