package players_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/internal/dev/testkit"
)

func pageBlocks(t *testing.T, page, language string) []string {
	return testkit.CodeBlocks(t, testkit.Path("docs", page), language)
}

func write(t *testing.T, folder, name, text string) {
	require.NoError(t, os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600))
}

func TestTheJavaScriptPagesExamplesRun(t *testing.T) {
	needThree(t)
	folder := t.TempDir()
	cueline(t, "export", example("walk-shot"), "-o", filepath.Join(folder, "shot.cueb"))
	require.NoError(t, os.Symlink(testkit.Path(), filepath.Join(folder, "cueline")))
	write(t, folder, "package.json", `{"type": "module"}`)
	// Other tests are using what the page's first command would install anew.
	first, rest, _ := strings.Cut(pageBlocks(t, "player.md", "sh")[0], "\n")
	require.Equal(t, "npm ci --prefix cueline/players/js", first)
	run(t, folder, "", "env", "npm_config_offline=true", "npm_config_audit=false", "bash", "-ec", rest)
	require.NoError(t, os.Symlink(testkit.Path("players", "js", "node_modules", "three"), filepath.Join(folder, "node_modules", "three")))

	programs, outputs := pageBlocks(t, "player.md", "js"), pageBlocks(t, "player.md", "text")
	require.Len(t, programs, 2)
	for i, program := range programs {
		write(t, folder, "main.js", program)
		assert.Equal(t, outputs[i], run(t, folder, "", "node", "main.js"))
	}
}

// Godot's own camera projects two points that the contract's forward and right give, and a node carries a third.
const godotCheck = `extends SceneTree
%s
func _init():
	var results = parse_json('%s')
	var viewport = Viewport.new()
	viewport.size = Vector2(200, 100)
	var camera = Camera.new()
	var node = Spatial.new()
	root.add_child(viewport)
	viewport.add_child(camera)
	yield(self, "idle_frame")
	aim(camera, results.camera)
	place(node, results.poses[0])
	var centre = camera.unproject_position(Vector3(%[3]s))
	var edge = camera.unproject_position(Vector3(%[4]s))
	var carried = node.transform.xform(Vector3(%[5]s))
	print(to_json([centre.x, centre.y, edge.x, edge.y, carried.x, carried.y, carried.z]))
	node.free()
	quit()
`

func TestTheGodotExampleRuns(t *testing.T) {
	testkit.Need(t, "godot3-server")
	s := newScript(t)
	s.command("results", s.add(t, []byte(`{"format": "cueline.sequence", "version": 1, "sequence": {
"sequenceId": "S", "tickResolutionFps": 10, "durationFrames": 1, "bindings": [{"bindingId": "C", "bindingKind": "Camera", "entityId": "C"}],
"tracks": [`+strings.Join([]string{
		constantTrack("Transform.Location", `"Vector", "vectorValue": {"x": 100, "y": 200, "z": 300}`),
		constantTrack("Transform.Rotation", `"Rotator", "rotatorValue": {"pitch": 30, "yaw": 60, "roll": 45}`),
		constantTrack("Transform.Scale", `"Vector", "vectorValue": {"x": 2, "y": 3, "z": 4}`),
		constantTrack("CineCamera.FieldOfView", `"Float", "floatValue": 90`),
	}, ",")+`]}}`)), 0)
	// Forward is (0.43301, 0.75, 0.5) and right (-0.43560, 0.65974, -0.61237). The points are at (1, 2, 3) m plus forward,
	// plus both, and plus 2 forward and 3 right, in Godot's axes.
	write(t, s.folder, "check.gd", fmt.Sprintf(godotCheck, pageBlocks(t, "runtime.md", "gdscript")[0], strings.TrimSpace(s.output(t, cPlayer)),
		"2.75, 3.5, -1.43301", "3.40974, 2.88763, -0.99741", "1, 0, -1"))
	output := run(t, s.folder, "", "env", "HOME="+s.folder, "timeout", "60", "godot3-server", "-s", "check.gd")
	require.Contains(t, output, "[")
	got := decodeLines[[]float64](t, output[strings.Index(output, "["):strings.Index(output, "]")+1])[0]
	assert.InDeltaSlice(t, []float64{100, 50, 200, 50, 5.47922, 2.16289, -0.55922}, got, 0.01)
}

func constantTrack(path, value string) string {
	return fmt.Sprintf(`{"trackId": %[1]q, "trackType": "Property", "bindingId": "C", "propertyPath": %[1]q,
"keyframes": [{"keyframeId": "K", "frameNumber": 0, "valueType": %[2]s}]}`, path, value)
}
