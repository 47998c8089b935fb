package cli

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/internal/dev/projecttest"
	"cueline/internal/dev/testkit"
)

// flowScene has FightStart on frame 50, a cosmetic step on 25, a Wait on 30 that loops from 20, and a Skip on 55.
func flowScene(shots string) string {
	return strings.TrimSuffix(projecttest.Sequence("S"), "]}}") + `,
  {"trackId": "Steps", "trackType": "Event", "bindingId": "Blade", "editor": {"bCosmetic": true}, "keyframes": [
   {"keyframeId": "C", "frameNumber": 25, "valueType": "Name", "nameValue": "Step", "editor": {"parameters": {"foot": "<left>"}}}]}],
 "editor": {"shots": [` + shots + `], "markers": [
  {"markerId": "W", "name": "Ready", "frame": 30, "kind": "Wait", "loopFrames": 10},
  {"markerId": "S", "name": "Fight", "frame": 55, "kind": "Skip"}]}}}`
}

func output(t *testing.T, stdin string, args ...string) string {
	t.Helper()
	got := run(t, stdin, args...)
	require.Equal(t, 0, got.status, got.stderr)
	return got.stdout
}

// played lists for each step its time, whether it waits, and its events with their parameters.
func played(t *testing.T, text string, steps ...string) (lines []string) {
	for _, line := range decodeLines[struct {
		TimeSeconds float64
		Waiting     bool `json:"bWaiting"`
		Events      []struct {
			Value      string
			Parameters object
		}
	}](t, output(t, text, append([]string{"play", "-", "play"}, steps...)...))[1:] {
		lines = append(lines, fmt.Sprintf("%.0f %v %v", line.TimeSeconds*30, line.Waiting, line.Events))
	}
	return lines
}

func TestASequenceAndItsExportWaitAndSkipAlike(t *testing.T) {
	scene := flowScene("")
	export := output(t, scene, "export", "-", "--oversample", "4")
	for _, text := range []string{scene, output(t, scene, "fmt", "-"), export, output(t, export, "export", "-", "--oversample", "2")} {
		assert.Equal(t, []string{
			"26 true [{Door.Open map[]} {Step map[foot:<left>]} {Step map[foot:<left>]}]",
			"55 false [{FightStart map[bFinal:true round:2]}]",
			"60 false []",
		}, played(t, text, "tick=1.2", "skip", "skip"))
		assert.Equal(t, outcome{}, run(t, text, "validate", "--strict", "-"))
	}
	assert.Contains(t, output(t, scene, "fmt", "-"), `"version": 3`)
}

func TestMarkersAndParametersGoThroughTheEdit(t *testing.T) {
	// The edit has 0..30 on 0, 20..40 at half speed on 30, and 58..60 on 70. No shot shows FightStart or the Skip.
	scene := flowScene(`{"shotId": "A", "cameraBindingId": "Eye", "inFrame": 0, "outFrame": 30},
		{"shotId": "B", "cameraBindingId": "Eye", "inFrame": 20, "outFrame": 40, "lengthFrames": 40},
		{"shotId": "C", "cameraBindingId": "Eye", "inFrame": 58, "outFrame": 60}`)
	export := output(t, scene, "export", "-", "--oversample", "2")
	var file struct {
		Manifest struct{ Markers, CosmeticTracks json.RawMessage }
	}
	require.NoError(t, json.Unmarshal([]byte(export), &file))
	assert.JSONEq(t, `[{"name": "Ready", "frame": 100, "kind": "Wait", "loopFrames": 40}, {"name": "Fight", "frame": 140, "kind": "Skip"}]`,
		string(file.Manifest.Markers))
	assert.JSONEq(t, `["Steps"]`, string(file.Manifest.CosmeticTracks))
	assert.Equal(t, []string{
		"34 true [{Door.Open map[]} {Step map[foot:<left>]} {Step map[foot:<left>]}]",
		"34 false []",
		"70 false [{FightStart map[bFinal:true round:2]}]",
	}, played(t, export, "tick=1.8", "release", "skip"))
	assert.NotContains(t, export, `"editor"`)
}

func TestALoopAndParametersFollowRetiming(t *testing.T) {
	slowed := testkit.Decode(t, output(t, flowScene(""), "retime", "-", "--from", "25", "--to", "50", "--length", "50"))
	assert.Equal(t, []int{35, 15, 80}, []int{slowed.Markers[0].Frame, slowed.Markers[0].LoopFrames, slowed.Markers[1].Frame})
	assert.Equal(t, "bFinal: true, round: 2", slowed.Tracks[1].Keys.At(1).Parameters().String())
}

func TestChangesToDifferentParametersMerge(t *testing.T) {
	base := projecttest.Sequence("S")
	file := func(from, to string) string {
		return testkit.TempFile(t, "scene.json", []byte(strings.Replace(base, from, to, 1)))
	}
	ours, theirs := file(`"round": 2`, `"round": 3`), file(`"bFinal": true`, `"who": "Mira"`)
	merged := output(t, "", "merge", file("", ""), ours, theirs, "-o", "-")
	assert.Contains(t, merged, `"editor": {"parameters": {"round": 3, "who": "Mira"}}`)
	assert.Regexp(t, `parameter "round".* 2 .* 3`, run(t, "", "diff", file("", ""), ours).stdout)
}

func TestAMalformedParameterOrMarkerIsNamed(t *testing.T) {
	for change, want := range map[[2]string]string{
		{`"round": 2`, `"round": [2]`}:            `-:12:56: "round" has a list where a number, a string, true or false should be`,
		{`"round": 2`, `"bFinal": 2`}:             `the member "bFinal" is repeated`,
		{`"Skip"`, `"Jump"`}:                      `-:17: error: The marker "Fight" on frame 55 has the unknown kind "Jump"`,
		{`"frame": 55`, `"frame": 61`}:            "is past the end, frame 60",
		{`"loopFrames": 10`, `"loopFrames": -10`}: "has loopFrames -10",
	} {
		got := run(t, strings.Replace(flowScene(""), change[0], change[1], 1), "validate", "-")
		assert.NotZero(t, got.status)
		assert.Contains(t, got.stdout+got.stderr, want)
	}
}

func TestOlderFilesKeepTheirOwnMembersOfTheseNames(t *testing.T) {
	old := strings.NewReplacer(`"version": 3`, `"version": 2`, `"round": 2`, `"round": [2]`, `"Skip"`, `"Chapter"`).Replace(flowScene(""))
	saved := output(t, old, "fmt", "-")
	assert.Contains(t, saved, `"parametersV1": {"bFinal": true, "round": [2]}`)
	assert.Contains(t, saved, `"kindV1": "Chapter"`)
	assert.Equal(t, saved, output(t, saved, "fmt", "-"))
}

func TestATrimIsExportedAsAnOffsetAndAKeyThatStops(t *testing.T) {
	const scene = `{"version": 3, "sequence": {"sequenceId": "S", "tickResolutionFps": 30, "durationFrames": 90,
	 "bindings": [{"bindingId": "Eye", "bindingKind": "Camera", "entityId": "E"}],
	 "tracks": [{"trackId": "T", "trackType": "Audio", "bindingId": "Eye", "keyframes": [
	  {"keyframeId": "A", "frameNumber": 10, "valueType": "String", "stringValue": "/Game/A",
	   "editor": {"inSeconds": 0.5, "outSeconds": 1.5}},
	  {"keyframeId": "B", "frameNumber": 60, "valueType": "String", "stringValue": "/Game/B"}]}],
	 "editor": {"shots": [%s]}}}`
	for shots, want := range map[string][]string{
		"": {"10 /Game/A", "40 ", "60 /Game/B", "0 0", "10 0.5", "60 0"},
		`{"shotId": "A", "cameraBindingId": "Eye", "inFrame": 25, "outFrame": 70}`: {"0 /Game/A", "15 ", "35 /Game/B", "0 1", "35 0"},
		`{"shotId": "A", "cameraBindingId": "Eye", "inFrame": 45, "outFrame": 70}`: {"15 /Game/B"},
	} {
		var keys []string
		for _, track := range testkit.Decode(t, output(t, fmt.Sprintf(scene, shots), "export", "-")).Tracks {
			for _, k := range track.Keys.All() {
				if track.ID == "T" || track.Path == "Audio.Offset" {
					keys = append(keys, fmt.Sprint(k.Frame, " ", k.Value))
				}
			}
		}
		assert.Equal(t, want, keys, shots)
	}
}
