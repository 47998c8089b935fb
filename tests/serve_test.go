package tests

import (
	"context"
	"fmt"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/engine"
	"cueline/internal/cli"
	"cueline/internal/dev/linktest"
	"cueline/internal/dev/testkit"
	"cueline/internal/pose"
)

// serve runs `cueline serve` until stop, and returns the page's address.
func serve(t *testing.T, args ...string) (page string, stop func()) {
	ctx, cancel := context.WithCancel(t.Context())
	printed, stdout := io.Pipe()
	var running sync.WaitGroup
	running.Go(func() {
		assert.Zero(t, cli.Run(ctx, append([]string{"serve"}, args...), nil, stdout, io.Discard))
		_ = stdout.Close()
	})
	t.Cleanup(running.Wait)
	var link string
	_, err := fmt.Fscanf(printed, "Link: %s\nExample page: %s\n", &link, &page)
	require.NoError(t, err)
	return page, func() { cancel(); running.Wait() }
}

func printedBy(t *testing.T, args ...string) string {
	var out, messages strings.Builder
	require.Zero(t, cli.Run(t.Context(), args, nil, &out, &messages), messages.String())
	return out.String()
}

func TestTheExamplePageMatchesTheEvaluatedPoses(t *testing.T) {
	for name, nodes := range map[string]string{"duel": "handslot.r handslot.l",
		"hand-over": "handslot.r foot.l", "clips": "handslot.r foot.l", "mirrored": "handslot.l head"} {
		t.Run(name, func(t *testing.T) {
			path := testkit.Path("assets", "examples", name+".json")
			if name == "mirrored" {
				path = testkit.Path("testdata", "versions", "3.json")
			} else if name != "duel" {
				path = testkit.Scenes(t, name)
			}
			d := testkit.Open(t, path)
			scene := pose.Compile(engine.Compile(d), pose.Files(path))
			address, _ := serve(t, path)
			page := linktest.Open(t, address)
			const looks = 12
			for i := range looks {
				frame := i * pose.EditLength(d) / looks
				linktest.Eval[bool](page, fmt.Sprintf("game.transport.scrub(%d)", frame))
				args := []string{"pose", path, "--frames", fmt.Sprint(scene.EditFrame(float64(frame)).Scene)}
				baked := testkit.BakedBindingFlags(scene, scene.EditFrame(float64(frame)))
				worst := page.AssertPoses(printedBy(t, slices.Concat(args, baked)...), 0.1, 0.1)
				t.Logf("frame %d: bindings %.3f cm %.3f°", frame, worst.Centimetres, worst.Degrees)
				for node := range strings.FieldsSeq(nodes) {
					args = append(args, "--node", node)
				}
				worst = page.AssertPoses(printedBy(t, args...), 0.18, 0.18)
				t.Logf("frame %d: joints %.3f cm %.3f°", frame, worst.Centimetres, worst.Degrees)
				if i%3 == 1 && os.Getenv("CUELINE_SNAPSHOTS") != "" {
					page.Picture(fmt.Sprintf("page-%s-%d", name, frame))
				}
			}
		})
	}
}

const spokenScene = `{"format": "cueline.sequence", "version": 2,
"sequence": {"sequenceId": "S", "tickResolutionFps": 30, "durationFrames": 60,
"bindings": [{"bindingId": "Ada", "bindingKind": "Entity", "entityId": "Ada", "editor": {"model": "cueline:figure",
  "clips": [{"clipId": "Go", "animation": "WalkForward", "startFrame": 0, "endFrame": 60, "bLoop": true, "rootMotion": "Carry"}]}},
 {"bindingId": "Hat", "bindingKind": "Entity", "entityId": "Hat", "editor": {"parentBindingId": "Ada", "standIn": "Sphere",
  "restPose": {"location": {"x": 0, "y": 10, "z": 200}, "rotation": {"pitch": 10, "yaw": 20, "roll": 30}}}},
 {"bindingId": "World", "bindingKind": "Global"}],
"tracks": [
 {"trackId": "Says", "trackType": "Property", "bindingId": "Ada", "propertyPath": "Subtitle",
  "keyframes": [{"keyframeId": "a", "frameNumber": 10, "valueType": "String", "stringValue": "<i>Hold</i>"}]},
 {"trackId": "Turn", "trackType": "Property", "bindingId": "Ada", "propertyPath": "Joint.handslot.r.Rotation",
  "keyframes": [{"keyframeId": "a", "frameNumber": 0, "valueType": "Rotator", "rotatorValue": {"pitch": 20, "yaw": 40, "roll": 60}}]},
 {"trackId": "Shift", "trackType": "Property", "bindingId": "Ada", "propertyPath": "Joint.@rightLowerArm.Location",
  "keyframes": [{"keyframeId": "a", "frameNumber": 0, "valueType": "Vector", "vectorValue": {"x": 3, "y": 5, "z": -7}}]},
 {"trackId": "Grow", "trackType": "Property", "bindingId": "Ada", "propertyPath": "Joint.@rightUpperArm.Scale",
  "keyframes": [{"keyframeId": "a", "frameNumber": 0, "valueType": "Vector", "vectorValue": {"x": 1.2, "y": 1.2, "z": 1.2}}]},
 {"trackId": "Step", "trackType": "Audio", "bindingId": "Ada",
  "keyframes": [{"keyframeId": "a", "frameNumber": 0, "valueType": "String", "stringValue": "step.wav"}]},
 {"trackId": "Fade", "trackType": "Property", "bindingId": "World", "propertyPath": "Fade",
  "keyframes": [{"keyframeId": "a", "frameNumber": 0, "valueType": "Float", "floatValue": 0.25}]}]}}`

func TestThePageFollowsAFileThroughErrorsAndARestart(t *testing.T) {
	path := testkit.TempFile(t, "spoken.json", []byte(spokenScene))
	// Three seconds of silence: 8,000 samples a second, of one byte each.
	const header = "RIFF\xe4\x5d\x00\x00WAVEfmt \x10\x00\x00\x00\x01\x00\x01\x00\x40\x1f\x00\x00\x40\x1f\x00\x00\x01\x00\x08\x00" +
		"data\xc0\x5d\x00\x00"
	require.NoError(t, os.WriteFile(filepath.Join(filepath.Dir(path), "step.wav"), []byte(header+strings.Repeat("\x80", 24000)), 0o600))
	const token = "--token=the-same-after-a-restart"
	address, stop := serve(t, path, token)
	page := linktest.Open(t, address)

	linktest.Eval[bool](page, "window.voices = []; "+
		"AudioBufferSourceNode.prototype.start = AudioBufferSourceNode.prototype.stop = "+
		"function () { voices.push(this.buffer.duration) }; true")
	page.Click("#sound")
	page.Until("Math.round(voices[0]) === 3")
	linktest.Eval[bool](page, "game.transport.scrub(44)")
	page.AssertPoses(printedBy(t, "pose", path, "--frames", "44"), 0.18, 0.18)
	page.AssertPoses(printedBy(t, "pose", path, "--frames", "44", "--node", "handslot.r"), 0.18, 0.18)
	assert.Equal(t, []string{"Ada: <i>Hold</i>", "0.25"}, linktest.Eval[[]string](page, "[subtitles.textContent, fade.style.opacity]"))

	require.NoError(t, os.WriteFile(path, []byte(spokenScene[:100]), 0o600))
	page.Until("problems.textContent.includes('spoken.json') && subtitles.textContent.includes('Hold')")
	page.Picture("page-errors")

	stop()
	page.Until("connection.textContent.startsWith('Reconnecting')")
	require.NoError(t, os.WriteFile(path, []byte(strings.Replace(spokenScene, "Hold", "Go on", 1)), 0o600))
	parsed, err := url.Parse(address)
	require.NoError(t, err)
	serve(t, path, token, "--port", parsed.Port())
	page.Until("subtitles.textContent.includes('Go on') && !problems.textContent.includes('spoken.json')")
}

const waitingScene = `{"format": "cueline.sequence", "version": 3,
"sequence": {"sequenceId": "S", "tickResolutionFps": 30, "durationFrames": 3000,
"editor": {"markers": [{"markerId": "W", "name": "Ready", "frame": 1, "kind": "Wait"},
  {"markerId": "S", "name": "Fight", "frame": 2000, "kind": "Skip"}, {"markerId": "X", "name": "Fight", "frame": 2000, "kind": "Wait"}],
 "shots": [{"shotId": "A", "cameraBindingId": "Close", "inFrame": 0, "outFrame": 3000, "blendFrames": 20}]},
"bindings": [{"bindingId": "Ada", "bindingKind": "Entity", "entityId": "Ada", "editor": {"model": "cueline:figure"}},
 {"bindingId": "Close", "bindingKind": "Camera", "entityId": "Close", "editor": {
  "restPose": {"location": {"x": 150, "y": 0, "z": 150}, "rotation": {"pitch": 0, "yaw": 180, "roll": 0}}}},
 {"bindingId": "World", "bindingKind": "Global"}],
"tracks": [{"trackId": "Events", "trackType": "Event", "bindingId": "World", "keyframes": [
 {"keyframeId": "a", "frameNumber": 1900, "valueType": "Name", "nameValue": "FightStart", "editor": {"parameters": {"round": 2}}}]}]}}`

func TestThePageWaitsSkipsAndBlendsFromItsOwnCamera(t *testing.T) {
	address, _ := serve(t, testkit.TempFile(t, "waiting.json", []byte(waitingScene)))
	page := linktest.Open(t, address)
	page.Until("!release.hidden && frame.value === '1 / 3000'")
	page.Click("#release")
	page.Until("release.hidden && scrub.valueAsNumber > 1")
	linktest.Eval[bool](page, "window.shown = []; new MutationObserver(() => shown.push(events.textContent))"+
		".observe(events, {childList: true}); true")
	page.Click("#skip")
	page.Until("!release.hidden && frame.value === '2000 / 3000' && shown[0] === 'FightStart (round: 2)'")
	page.Picture("page-waiting")

	var pictures [3]string
	for i := range pictures {
		weight := linktest.Eval[float64](page, fmt.Sprintf("game.transport.scrub(%d), game.cutscene.stage.cameraWeight", 10*i))
		assert.InDelta(t, float64(i)/2, weight, 0.002)
		page.Picture(fmt.Sprint("page-blend-", i))
		pictures[i] = linktest.Eval[string](page, fmt.Sprintf(
			"game.transport.scrub(%d), new Promise((go) => requestAnimationFrame(() => go(canvas.toDataURL())))", 10*i))
	}
	assert.True(t, pictures[0] != pictures[1] && pictures[1] != pictures[2], "the camera is still, so only the blend changes the picture")
}
