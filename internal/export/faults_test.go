package export_test

import (
	"encoding/csv"
	"encoding/json"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/engine/bake"
	"cueline/internal/dev/testkit"
	"cueline/internal/export"
)

func faultRequest(t *testing.T, name string) export.Request {
	path := testkit.Path("testdata", "cases", "scene-faults", name+".json")
	return export.Request{Scene: sceneOf(testkit.Open(t, path), path), Path: path}
}

func playFault(t *testing.T, name string) *testkit.Runtime {
	file, notes := written(t, faultRequest(t, name))
	assert.NotContains(t, notes, "warning")
	return testkit.Play(t, string(file))
}

func trackOf(t *testing.T, game *testkit.Runtime, id string) *testkit.RuntimeTrack {
	i := slices.IndexFunc(game.Sequence.Tracks, func(t testkit.RuntimeTrack) bool { return t.TrackID == id })
	require.GreaterOrEqual(t, i, 0, id)
	return &game.Sequence.Tracks[i]
}

// timed lists a track's texts and flags, each with its frame at 30 fps.
func timed(game *testkit.Runtime, track *testkit.RuntimeTrack) (list []string) {
	for _, k := range track.Keyframes {
		value := k.NameValue + k.StringValue
		if k.ValueType == "Bool" {
			value = strconv.FormatBool(k.BoolValue)
		}
		list = append(list, value+"@"+strconv.FormatFloat(float64(k.FrameNumber)*30/game.Sequence.TickResolutionFps, 'g', -1, 64))
	}
	return list
}

func TestTheEditLosesNothing(t *testing.T) {
	for _, c := range []struct {
		name, track string
		want        []string
	}{
		{"event-at-out", "Track.E", []string{"OpenDoor@30", "End@50"}},
		{"event-in-last-shot-out", "Track.E", []string{"End@20"}},
		{"event-freeze", "E", []string{"At10@10", "At30@30"}},
		{"fast-blink", "Track.V", []string{"false@0", "true@5.25", "false@5.75"}},
		{"fast-blink", "Track.Sub", []string{"@0", "Hey@5.25", "@5.75"}},
		{"sound-trim", "Snd", []string{"sound-trim.wav@0"}},
		{"sound-stop", "Snd", []string{"sound-stop.wav@0", "@15"}},
	} {
		game := playFault(t, c.name)
		assert.Equal(t, c.want, timed(game, trackOf(t, game, c.track)), c.name)
	}
	game := playFault(t, "sound-trim")
	assert.InDelta(t, 2.0/30, game.Numbers(game.Track("A", doc.PathSoundOffset), 0)[0], 1e-12)
}

func TestMotionGoesOnUpToAJump(t *testing.T) {
	at := func(name, track string, frame float64) [3]float64 {
		game := playFault(t, name)
		return game.Numbers(trackOf(t, game, track), frame/30*game.Sequence.TickResolutionFps)
	}
	assert.InDelta(t, 590, at("cut-hold", "P", 29.5)[0], 0.1)
	assert.InDeltaSlice(t, []float64{295, 0, 0}, new(at("step-channel", "Track", 29.5))[:], 0.1)
	assert.InDelta(t, 9, math.Mod(at("cycle-spin", "P", 20.5)[1], 360), 0.1)
	// It moves 20 cm in a frame, so a hold is within 0.1 cm from 200 ticks on.
	assert.Equal(t, 256*30.0, playFault(t, "cut-hold").Sequence.TickResolutionFps)
	assert.Equal(t, 30.0, playFault(t, "cycle-spin").Sequence.TickResolutionFps, "a whole turn is no jump")
}

func TestOnlyAFixedTickRateWarns(t *testing.T) {
	r := faultRequest(t, "cut-hold")
	r.Settings.Oversample = 3
	file, notes := written(t, r)
	assert.Contains(t, notes, `warning: The game will be off by 6.67 cm on frame 29.99999`)
	assert.Equal(t, 90.0, testkit.Play(t, string(file)).Sequence.TickResolutionFps)
}

func TestTheManifestHasWhatTracksDoNot(t *testing.T) {
	file, _ := written(t, faultRequest(t, "hidden-lens"))
	var members struct{ Manifest json.RawMessage }
	require.NoError(t, json.Unmarshal(file, &members))
	assert.JSONEq(t, `{"frameRate": 30, "space": "world", "aspectRatio": 2.39, "bindings": [
		{"bindingId": "H", "model": "cueline:figure", "hiddenNodes": ["head"]},
		{"bindingId": "C", "lens": {"aspectRatio": 2.39, "near": 50, "far": 900}}]}`, string(members.Manifest))
}

func TestNoPathOfTheAuthorsMachineIsExported(t *testing.T) {
	r := faultRequest(t, "crate-with-bin")
	d := r.Scene.Program().Document().Clone()
	d.Bindings = slices.Clone(d.Bindings)
	d.Bindings[0].Model = testkit.Path("testdata", "cases", "scene-faults", "crate-with-bin.gltf")
	var keys []doc.Keyframe
	for i, name := range []string{`C:\Users\ann\a.wav`, `/elsewhere/ann/a.wav`, `voice\b.wav`, "/Game/Voice/Line.Line"} {
		keys = append(keys, doc.Keyframe{ID: strconv.Itoa(i), Frame: i, Value: doc.StringValue(name)})
	}
	d.Tracks = append(slices.Clone(d.Tracks), doc.NewTrack("Sounds", "", doc.TrackAudio, d.Bindings[0].ID, "", keys...))
	r.Scene = sceneOf(d, r.Path)
	file, _ := written(t, r)
	assert.NotContains(t, string(file), "ann")
	assert.NotContains(t, string(file), "testdata")
	assert.Contains(t, string(file), `"files":["a.wav","crate-with-bin.bin","crate-with-bin.gltf","other/a.wav","voice/b.wav"]`)
	assert.Contains(t, string(file), `"/Game/Voice/Line.Line"`)
}

func TestEndlessWorkIsRefused(t *testing.T) {
	for name, output := range map[string]string{"cycle-4.9M": "a.json", "long-cycle": "a.csv"} {
		r := faultRequest(t, name)
		r.Output = output
		_, err := export.Write(t.Context(), io.Discard, r)
		require.ErrorAs(t, err, new(*bake.RefusedError))
		assert.ErrorContains(t, err, `"Track.AL" of A, from frame 0, changes on more than 1000000 frames`)
	}
}

func TestAFormatRefusesWhatItCannotHonour(t *testing.T) {
	_, err := export.FormatOf("duel.edl")
	require.ErrorContains(t, err, "JSON (.json), Binary (.cueb), glTF (.glb, .gltf), CSV (.csv), Subtitles (.srt, .vtt)")
	gltf, err := export.FormatOf("DUEL.GLB")
	require.NoError(t, err)
	require.NoError(t, gltf.Accept(doc.ExportSettings{Tolerance: doc.Tolerance{MaxDistance: doc.Some(1.0)}}))
	assert.ErrorContains(t, gltf.Accept(doc.ExportSettings{Oversample: 2}), "--oversample does not apply to an export as glTF")
}

func TestATableIsWhatTheGamePlays(t *testing.T) {
	d := testkit.PlainDuel(t)
	scene := sceneOf(d, "")
	file, _ := written(t, export.Request{Scene: scene, Output: "duel.csv"})
	rows, err := csv.NewReader(strings.NewReader(string(file))).ReadAll()
	require.NoError(t, err)
	cell := func(frame int, heading string) string { return rows[frame+1][slices.Index(rows[0], heading)] }
	x, err := strconv.ParseFloat(cell(50, "Track.Crane.Transform.Location.x"), 64)
	require.NoError(t, err)
	assert.InDelta(t, scene.Poser().Pose(scene.Find("Binding.Crane"), scene.EditFrame(50)).Origin[0], x, 0.1)
	assert.Equal(t, "Binding.Crane", cell(50, "Track.Global.CameraCut"))
	// Frame 290 of the scene is 28 frames into the last shot, which starts on the edit's frame 298.
	assert.Equal(t, []string{"", "FightStart", ""},
		[]string{cell(325, "Track.Global.Events"), cell(326, "Track.Global.Events"), cell(327, "Track.Global.Events")})
}
