package players_test

import (
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/dev/testkit"
	"cueline/internal/model/vectors"
	"cueline/internal/pose"
)

func TestCueSamplePrintsWhatCuelineSampleDoes(t *testing.T) {
	s := newScript(t)
	for _, sequence := range []string{example("duel"), example("walk-shot"), example("council-intro")} {
		path := filepath.Join(s.folder, s.export(t, sequence))
		frames := []string{"-1", "0"}
		for i, duration := 1, testkit.Open(t, path+".json").Duration; i <= 40; i++ {
			frames = append(frames, fmt.Sprint(float64(i*duration)/39))
		}
		want := decodeLines[any](t, cueline(t, "sample", path+".json", "--frames="+strings.Join(frames, ",")))
		for _, line := range want {
			delete(line.(object), "sourceKeyframeId")
			delete(line.(object), "targetKeyframeId")
		}
		got := decodeLines[any](t, run(t, "", "", append([]string{cProgram(t, "cue-sample"), path + ".cueb"}, frames...)...))
		assert.Empty(t, difference(want, got), sequence)

		size := len(testkit.ReadFile(t, path+".cueb"))
		assert.LessOrEqual(t, 8*size, len(testkit.ReadFile(t, path+".json")), "%s takes %d bytes", sequence, size)
	}
}

func TestCueSampleNamesWhatIsWrong(t *testing.T) {
	for want, args := range map[string][]string{
		"usage": {"scene.cueb"}, `"1,2" is no frame`: {"scene.cueb", "1,2"}, `"nan" is no frame`: {"scene.cueb", "nan"},
		"absent.cueb: No such file": {"absent.cueb", "0"}, "this is no .cueb file": {example("duel"), "0"},
	} {
		output, err := exec.CommandContext(t.Context(), cProgram(t, "cue-sample"), args...).CombinedOutput()
		require.Error(t, err)
		assert.Contains(t, string(output), want)
		assert.Equal(t, 1, strings.Count(string(output), "\n"), string(output))
	}
}

func TestTheBinaryFormKeepsTheManifestAndHasItsClipFiles(t *testing.T) {
	s := newScript(t)
	s.command("manifest", s.export(t, example("duel")))
	s.command("manifest", s.add(t, []byte(strings.Replace(waitingScene, `"manifest": {`,
		`"manifest": {"space": "world", "variant": {"cast": {"G": "Mira"}, "bMirrored": true, "language": "fr"}, `, 1))))
	s.command("manifest", s.export(t, testkit.Path("testdata", "versions", "3.json"), "--space", "local"))
	assert.Equal(t, decodeLines[any](t, s.output(t, allPlayers[2])), decodeLines[any](t, s.output(t, jsPlayer)))

	output := filepath.Join(t.TempDir(), "game.cueb")
	cueline(t, "export", testkit.Path("testdata", "cases", "scene-faults", "retarget.json"), "-o", output)
	clips, err := filepath.Glob(filepath.Join(filepath.Dir(output), "game.*.clips.glb"))
	require.NoError(t, err)
	require.Len(t, clips, 1)
	assert.Contains(t, run(t, "", "", cProgram(t, "cue-sample"), output, "0"), filepath.Base(clips[0]))
}

func TestBadFilesAreRefusedWithTheCause(t *testing.T) {
	s := newScript(t)
	good := testkit.ReadFile(t, filepath.Join(s.folder, s.export(t, example("council-intro"))+".cueb"))
	changed := func(at int, to byte) []byte { return slices.Concat(good[:at], []byte{to}, good[at+1:]) }
	resealed := func(file []byte) []byte {
		file = slices.Clone(file)
		binary.LittleEndian.PutUint32(file[8:], uint32(len(file)))
		binary.LittleEndian.PutUint32(file[12:], crc32.ChecksumIEEE(file[16:]))
		return file
	}
	var causes []string
	bad := func(cause string, file []byte) {
		name := fmt.Sprint("bad", len(causes))
		require.NoError(t, os.WriteFile(filepath.Join(s.folder, name+".cueb"), file, 0o600))
		s.command("refuse", name)
		causes = append(causes, cause)
	}
	bad("newer than this player", changed(4, 2))
	bad("damaged", changed(4, 0))
	bad("damaged", append(slices.Clone(good), 0))
	bad("invalid", resealed(append(slices.Clone(good), 0)))
	for i := 4; i < len(good); i++ {
		bad("truncated", good[:i])
		if i >= 16 {
			bad("checksum", changed(i, good[i]^1<<(i%8)))
			bad("invalid", resealed(good[:i]))
		}
	}
	for _, p := range []player{cPlayer, jsPlayer} {
		got := decodeLines[struct{ Error string }](t, s.output(t, p))
		require.Len(t, got, len(causes))
		for i, cause := range causes {
			require.Contains(t, got[i].Error, cause, "%s, file %d", p.name, i)
		}
	}
}

// `make -C players/c fuzz` goes on from where this stops.
func TestMutatedFilesAreRefusedOrPlaySafely(t *testing.T) {
	s := newScript(t)
	s.command("mutate", s.export(t, example("duel")), 100)
	s.command("mutate", s.add(t, testkit.Cases[playbackCase](t, "flow.json")[0].Document), 1000)
	s.command("mutate", s.add(t, []byte(waitingScene)), 2000)
	for _, c := range testkit.Cases[resultsCase](t, "results.json") {
		s.command("mutate", s.add(t, c.Document), 1000)
	}
	counts := decodeLines[struct{ Loaded, Refused int }](t, s.output(t, cPlayer))
	require.Len(t, counts, len(s.commands))
	for _, c := range counts {
		assert.Positive(t, c.Loaded)
		assert.Positive(t, c.Refused)
	}
}

type placement struct {
	BindingID   string
	Location    doc.Vector
	Rotation    quaternion
	Visible     bool
	FieldOfView float64
}

func TestTheDuelsResultsAreTheEvaluatorsPoses(t *testing.T) {
	s := newScript(t)
	file := s.export(t, example("duel"))
	d := testkit.Open(t, example("duel")).Clone()
	ticks := testkit.Open(t, filepath.Join(s.folder, file+".json")).Rate.Nominal() / d.Rate.Nominal()
	require.Zero(t, d.Origin)
	d.Origin = doc.Origin{Location: doc.Vector{X: 500, Y: -200, Z: 30}, Rotation: doc.Rotator{Pitch: 10, Yaw: 130, Roll: -20}}
	scene := pose.Compile(engine.Compile(d), pose.Files(example("duel")))
	var frames []float64
	for frame := 0.0; frame < float64(pose.EditLength(d)); frame += 2.75 {
		frames = append(frames, frame)
		s.command("results", file, frame*ticks, "500 -200 30 10 130 -20")
	}
	near := func(want pose.Transform, got placement, place string) {
		require.Less(t, want.Origin.Sub(vectors.FromDoc(got.Location)).Len(), 0.1, place)
		require.Less(t, got.Rotation.degreesFrom(want.Axes), 0.1, place)
	}
	output := s.output(t, cPlayer)
	all, poser := decodeLines[struct {
		Poses  []placement
		Camera placement
	}](t, output), scene.Poser()
	require.Len(t, all, len(frames))
	for i, got := range all {
		at := scene.EditFrame(frames[i])
		camera, _ := poser.LiveCamera(at)
		near(camera.Transform, got.Camera, fmt.Sprint("the camera on ", frames[i]))
		require.InDelta(t, camera.FieldOfView, got.Camera.FieldOfView, 0.1)
		for n, b := range d.Bindings {
			if want := poser.Pose(n, at); b.Kind == doc.BindingEntity {
				near(want.Rigid(), got.Poses[n], fmt.Sprint(b.ID, " on ", frames[i]))
				require.Equal(t, want.Visible, got.Poses[n].Visible)
			}
		}
	}
	// The three.js stage, which other tests hold to the evaluator's joints, is built on the JavaScript results.
	for _, p := range allPlayers[1:] {
		assert.Empty(t, difference(decodeLines[any](t, output), decodeLines[any](t, s.output(t, p))), p.name)
	}
}

func TestTheExampleGameFiresEachEventOnce(t *testing.T) {
	s := newScript(t)
	duel, waiting := s.export(t, example("duel"))+".cueb", s.add(t, []byte(waitingScene))+".cueb"
	for _, skip := range []string{"999", "0", "2.5"} {
		assert.Equal(t, 1, strings.Count(run(t, s.folder, "", cProgram(t, "game"), duel, skip), "event FightStart"), skip)
	}
	// Spark fires on the way to the wait, and once more in the second that the game waits.
	assert.Contains(t, run(t, s.folder, "", cProgram(t, "game"), waiting), "events applied: 4\n")
}
