package players_test

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/dev/testkit"
	"cueline/internal/export/cueb"
	"cueline/internal/model/vectors"
	"cueline/internal/pose"
)

// The Go engine passes the sampling, playback and flow cases in internal/cli.

func TestSamplingCases(t *testing.T) {
	s := newScript(t)
	var want []expectation
	for _, c := range testkit.Cases[struct {
		Name     string
		Document json.RawMessage
		Samples  []object
	}](t, "sampling.json") {
		file := s.add(t, c.Document)
		for _, sample := range c.Samples {
			s.command("sample", file, sample["trackId"], sample["frame"])
			want = append(want, expectation{fmt.Sprint(c.Name, " on ", sample["frame"]), object{"value": sample["value"]}})
		}
	}
	s.requireOfAll(t, want)
}

type playbackCase struct {
	Name     string
	Document json.RawMessage
	Args     []string
	Results  []any
}

func TestPlaybackAndFlowCases(t *testing.T) {
	s := newScript(t)
	var want []expectation
	for _, c := range slices.Concat(testkit.Cases[playbackCase](t, "playback.json"), testkit.Cases[playbackCase](t, "flow.json")) {
		if strings.Contains(fmt.Sprint(c.Results), "InvalidSequence") {
			requireNoBinaryForm(t, c)
			continue
		}
		s.command("play", s.add(t, c.Document), words(c.Args)...)
		for i, result := range c.Results {
			want = append(want, expectation{fmt.Sprint(c.Name, ", step ", i), result})
		}
	}
	s.requireOfAll(t, want)
}

// requireNoBinaryForm checks the case of a sequence with an error, which only the player that reads JSON can meet.
func requireNoBinaryForm(t *testing.T, c playbackCase) {
	path := testkit.TempFile(t, "broken.json", c.Document)
	_, err := cueb.Encode(testkit.Open(t, path))
	require.Error(t, err)
	s := &script{folder: filepath.Dir(path)}
	s.command("play", "broken", words(c.Args)...)
	assert.Empty(t, difference(c.Results, decodeLines[any](t, s.output(t, allPlayers[2]))))
}

type resultsCase struct {
	Name     string
	Document json.RawMessage
	Frames   []struct {
		Frame float64
		// Origin is a location and a rotator.
		Origin  []any
		Results object
	}
}

func TestResultCases(t *testing.T) {
	s := newScript(t)
	var want []expectation
	for _, c := range testkit.Cases[resultsCase](t, "results.json") {
		file := s.add(t, c.Document)
		for _, f := range c.Frames {
			s.command("results", file, append([]any{f.Frame}, f.Origin...)...)
			want = append(want, expectation{fmt.Sprint(c.Name, " on ", f.Frame), f.Results})
		}
	}
	s.requireOfAll(t, want)
}

// The Go evaluator poses models itself, so of these results it has the poses and the camera.
func TestResultCasesInGo(t *testing.T) {
	for _, c := range testkit.Cases[resultsCase](t, "results.json") {
		d := testkit.Open(t, testkit.TempFile(t, "case.json", c.Document))
		for _, f := range c.Frames {
			var n [6]float64
			for i, number := range f.Origin {
				n[i] = number.(float64)
			}
			d = d.Clone()
			d.Origin = doc.Origin{Location: doc.Vector{X: n[0], Y: n[1], Z: n[2]}, Rotation: doc.Rotator{Pitch: n[3], Yaw: n[4], Roll: n[5]}}
			scene := pose.Compile(engine.Compile(d), nil)
			poser, at := scene.Poser(), scene.Frame(f.Frame)
			poses, _ := f.Results["poses"].([]any)
			for i, want := range poses {
				got := poser.Pose(i, at)
				requireMembers(t, c.Name, want, got.Rigid(), object{"visible": got.Visible, "scale": members(got.Decomposed().Scale)})
			}
			if want := f.Results["camera"]; want != nil {
				got, _ := poser.LiveCamera(at)
				requireMembers(t, c.Name, want, got.Transform, object{"bindingId": d.Bindings[got.Binding].ID, "fieldOfView": got.FieldOfView})
			}
		}
	}
}

func members(v doc.Vector) object { return object{"x": v.X, "y": v.Y, "z": v.Z} }

// requireMembers compares those members of a pose that a case gives.
func requireMembers(t *testing.T, name string, expected any, at pose.Transform, got object) {
	want := expected.(object)
	got["location"] = members(vectors.ToDoc(at.Origin))
	for member, value := range got {
		if want[member] != nil {
			require.Empty(t, difference(want[member], value), "%s: %s", name, member)
		}
	}
	if q, ok := want["rotation"].(object); ok {
		rotation := quaternion{q["x"].(float64), q["y"].(float64), q["z"].(float64), q["w"].(float64)}
		require.InDelta(t, 0, rotation.degreesFrom(at.Axes), 1e-4, name)
	}
}

type quaternion struct{ X, Y, Z, W float64 }

func (q quaternion) degreesFrom(axes mgl64.Mat3) float64 {
	turn := mgl64.Quat{W: q.W, V: mgl64.Vec3{q.X, q.Y, q.Z}}.Conjugate().Mul(mgl64.Mat4ToQuat(axes.Mat4()))
	return mgl64.RadToDeg(2 * math.Atan2(turn.V.Len(), math.Abs(turn.W)))
}

// randomFlow returns an export of 20 frames at 8 a second, crowded with events and markers.
func randomFlow(t *testing.T, r *rand.Rand) []byte {
	const duration = 20
	var tracks, markers []object
	for _, id := range []string{"A", "Cosmetic", "B"} {
		keys := []object{}
		for frame := range duration + 1 {
			if r.IntN(4) == 0 || frame == duration && len(keys) == 0 {
				keys = append(keys, object{"keyframeId": fmt.Sprint(id, frame), "frameNumber": frame, "valueType": "Name", "nameValue": id})
			}
		}
		tracks = append(tracks, object{"trackId": id, "trackType": "Event", "bindingId": "G", "keyframes": keys})
	}
	for frame := range duration + 1 {
		for _, kind := range []string{"Wait", "Skip", "Wait"} {
			if r.IntN(25) == 0 || frame%duration == 0 && r.IntN(8) == 0 {
				markers = append(markers, object{"name": kind, "frame": frame, "kind": kind, "loopFrames": max(r.IntN(12)-4, 0)})
			}
		}
	}
	text, err := json.Marshal(object{
		"format": "cueline.sequence", "version": 1, "manifest": object{"markers": markers, "cosmeticTracks": []string{"Cosmetic"}},
		"sequence": object{
			"sequenceId": "S", "tickResolutionFps": 8, "durationFrames": duration, "tracks": tracks,
			"bindings": []object{{"bindingId": "G", "bindingKind": "Global"}},
		},
	})
	require.NoError(t, err)
	return text
}

func randomSteps(r *rand.Rand) (args []string) {
	for _, flags := range []string{"--loop", "--start 4", "--end 15"} {
		if r.IntN(3) == 0 {
			args = append(args, strings.Fields(flags)...)
		}
	}
	for range 60 {
		steps := []string{
			"play", "play", "play", "release", "release", "release", "skip", "pause", "reverse", "tick=1e-12", "tick=0.1",
			fmt.Sprint("scrub=", r.IntN(21)), fmt.Sprint("tick=", r.IntN(9)),
		}
		if i := r.IntN(2 * len(steps)); i < len(steps) {
			args = append(args, steps[i])
		} else {
			args = append(args, fmt.Sprint("tick=", float64(r.IntN(12))/16))
		}
	}
	return args
}

// With no rollback, every event that fires must count as new, whatever the loops, seeks and skips.
func TestRandomPlaybackAgreesWithTheEngine(t *testing.T) {
	s, r := newScript(t), rand.New(rand.NewPCG(1, 25))
	var want []expectation
	for range 150 {
		export, args := randomFlow(t, r), randomSteps(r)
		file := s.add(t, export)
		s.command("play", file, words(args)...)
		for i, line := range decodeLines[object](t, cueline(t, append([]string{"play", filepath.Join(s.folder, file+".json")}, args...)...)) {
			for _, event := range line["events"].([]any) {
				event.(object)["bNew"] = true
			}
			want = append(want, expectation{fmt.Sprintf("step %d of %v on %s", i, args, export), line})
		}
	}
	s.requireOfAll(t, want)
}

func TestRandomCurvesAgreeWithTheEngine(t *testing.T) {
	s, r := newScript(t), rand.New(rand.NewPCG(2, 25))
	coordinate := func() float64 { return []float64{0, 1, 1.0 / 3, 0.666666667, r.Float64(), r.Float64()}[r.IntN(6)] }
	d := testkit.Floats(0, 0)
	d.Duration, d.Specs = 3000, nil
	var keys []doc.Keyframe
	for i := range 1000 {
		id := fmt.Sprint(i)
		mode := append(doc.Modes(), doc.ModeCubicBezier, doc.ModeCubicBezier, doc.ModeCubicBezier)[r.IntN(7)]
		d.Specs = append(d.Specs, doc.Spec{
			ID: id, Mode: mode, CurveID: "Absent", P1: doc.Point{X: coordinate(), Y: coordinate()}, P2: doc.Point{X: coordinate(), Y: coordinate()},
		})
		keys = append(keys, doc.Keyframe{ID: id, Frame: 3 * i, Value: doc.FloatValue(100 * r.Float64()), InterpolationID: id})
	}
	d = d.WithTrack(0, d.Tracks[0].WithKeys(doc.NewKeys(keys...)))
	file := s.add(t, []byte(testkit.Encode(t, d)))
	sampler := engine.Compile(d).Track(0).Sampler()
	var want []expectation
	for i := range 1000 {
		frame := 3 * (float64(i) + []float64{1e-3, 1 - 1e-3, r.Float64(), r.Float64()}[r.IntN(4)])
		s.command("sample", file, d.Tracks[0].ID, frame)
		want = append(want, expectation{fmt.Sprint(frame, d.Specs[i]), object{"value": sampler.Float(frame)}})
	}
	s.requireOfAll(t, want)
}
