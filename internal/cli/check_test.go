package cli

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/internal/dev/testkit"
)

// tallScene is a close-up that is aimed at the height of an ordinary head, with a line that is too fast for anyone.
const tallScene = `{"format": "cueline.sequence", "version": 2, "sequence": {
 "sequenceId": "Tall", "tickResolutionFps": 30, "durationFrames": 10,
 "bindings": [
  {"bindingId": "Hero", "bindingKind": "Entity", "entityId": "Actor.Hero", "bRebindable": true, "editor": {"model": "cueline:figure"}},
  {"bindingId": "Close", "bindingKind": "Camera", "entityId": "Camera.Close", "editor": {
   "restPose": {"location": {"x": 200, "y": 0, "z": 165}, "fieldOfView": 30},
   "rigs": [{"rigId": "Look", "kind": "LookAt", "targetBindingId": "Hero", "offset": {"x": 0, "y": 0, "z": 165}}]}}],
 "tracks": [{"trackId": "Line", "trackType": "Property", "bindingId": "Hero", "propertyPath": "Subtitle",
  "keyframes": [{"keyframeId": "K", "frameNumber": 0, "valueType": "String", "stringValue": "<script>alert(1)</script>"}]}],
 "editor": {"shots": [{"shotId": "S", "name": "<i>Close</i>", "cameraBindingId": "Close", "inFrame": 0, "outFrame": 10}]}}}`

func tallProject(t *testing.T) (folder string) {
	folder = t.TempDir()
	for name, text := range map[string]string{"tall.json": tallScene, "cueline.project.json": `{"format": "cueline.project", "version": 1,
		"characters": [{"characterId": "Mira", "model": "cueline:figure"},
		{"characterId": "Golem", "displayName": "<b>Golem", "model": "cueline:huge"}]}`} {
		require.NoError(t, os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600))
	}
	return folder
}

func TestCheckReportsAFaultOnceToPeople(t *testing.T) {
	out := run(t, "", "check", tallProject(t))
	assert.Equal(t, 1, out.status, out.stderr)
	assert.Equal(t, 1, strings.Count(out.stdout, "[SubjectOutOfFrame]"))
	assert.Contains(t, out.stdout, "whenever <b>Golem is the Hero")
	assert.Contains(t, out.stdout, "at 75 characters a second, in every variant. [SubtitleTooFast]")
	assert.Contains(t, out.stderr, "2 faults in 4 variants")

	out = run(t, "", "check", walkShotFile)
	assert.Equal(t, 0, out.status, out.stderr)
	assert.Empty(t, out.stdout)
}

func TestCheckPrintsEachFindingOfEachVariant(t *testing.T) {
	type line struct {
		Type, ShotID, Message, Language string
		Frames                          []int
		Amount                          float64
		Cast                            map[string]string
		BMirrored                       bool
	}
	folder := tallProject(t)
	assert.Len(t, decodeLines[line](t, run(t, "", "check", folder, "--json").stdout), 6)
	lines := decodeLines[line](t, run(t, "", "check", folder, "--json", "--cast", "Hero=Mira", "--mirror").stdout)
	assert.Equal(t, []line{{
		Type: "SubtitleTooFast", ShotID: "S", Frames: []int{0, 9}, Amount: 75, Cast: map[string]string{"Hero": "Mira"}, BMirrored: true,
		Message: "Hero's subtitle “<script>alert(1)</script>” must be read at 75 characters a second.",
	}}, lines)
	assert.Contains(t, run(t, tallScene, "check", "-", "--json").stdout, `"cast":{},"bMirrored":false,"language":""`)
}

func TestCheckGoesOnPastABadFileAndKeepsTextAsText(t *testing.T) {
	folder, report := tallProject(t), filepath.Join(t.TempDir(), "new", "report")
	require.NoError(t, os.WriteFile(filepath.Join(folder, "broken.json"), []byte(tallScene[:200]), 0o600))
	noModel := strings.Replace(tallScene, `"entityId": "Camera.Close", "editor": {`, `"entityId": "C", "editor": {"model": "gone.glb",`, 1)
	require.NoError(t, os.WriteFile(filepath.Join(folder, "missing.json"), []byte(noModel), 0o600))
	out := run(t, "", "check", folder, "--report", report)
	assert.Equal(t, 2, out.status)
	assert.Contains(t, out.stdout, "[SubjectOutOfFrame]")
	page := string(testkit.ReadFile(t, filepath.Join(report, "index.html")))
	for _, want := range []string{"broken.json", "gone.glb"} {
		assert.Contains(t, out.stderr, want)
		assert.Contains(t, page, want)
	}
	assert.Equal(t, 2, strings.Count(page, `<img src="data:image/png;base64,`))
	assert.Contains(t, page, "Aim at the head for &lt;b&gt;Golem")
	for _, markup := range []string{"<script", "<i>", "<b>Golem"} {
		assert.NotContains(t, page, markup)
	}
}

func TestAnInterruptedCheckWritesNoReport(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	var output strings.Builder
	report := t.TempDir()
	assert.Equal(t, 2, Run(ctx, []string{"check", walkShotFile, "--report", report}, nil, &output, &output))
	assert.Equal(t, "cueline: interrupted\n", output.String())
	assert.NoFileExists(t, filepath.Join(report, "index.html"))
}
