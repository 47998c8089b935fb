package linktest

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// PoseError is how far a thing on the page is from its pose.
type PoseError struct {
	Name                 string
	Centimetres, Degrees float64
}

// errorsScript takes lines of `cueline pose`. It has the contract's axes, and none of the player's code.
const errorsScript = `((lines) => lines.map(({ bindingId, node, location, rotation }) => {
	let object = game.cutscene.objects.get(bindingId), found;
	if (node) object.traverse((below) => { if (below.userData.name === node) found ??= below; });
	object = node ? found : object;
	object.updateWorldMatrix(true, false);
	const m = object.matrixWorld.elements, column = (i) => [m[4 * i + 2], -m[4 * i], m[4 * i + 1]], { sin, cos, hypot, PI } = Math;
	const [p, y, r] = [rotation.pitch, rotation.yaw, rotation.roll].map((degrees) => degrees * PI / 180);
	const angle = (got, want) => 2 * Math.asin(Math.min(hypot(...got.map((n, i) => n / hypot(...got) - want[i])) / 2, 1)) * 180 / PI;
	const at = column(3).map((metres) => 100 * metres);
	return {
		Name: bindingId + ' ' + (node ?? ''),
		Centimetres: hypot(at[0] - location.x, at[1] - location.y, at[2] - location.z),
		Degrees: Math.max(
			angle(column(2), [cos(p) * cos(y), cos(p) * sin(y), sin(p)]),
			angle(column(0).map((n) => -n), [sin(r) * sin(p) * cos(y) - cos(r) * sin(y), sin(r) * sin(p) * sin(y) + cos(r) * cos(y), -sin(r) * cos(p)])),
	};
}))([%s])`

// AssertPoses compares what the page shows now with the output of `cueline pose` for one frame, and returns the largest errors.
func (p *Page) AssertPoses(lines string, centimetres, degrees float64) (worst PoseError) {
	p.t.Helper()
	var posed struct{ Frame float64 }
	require.NoError(p.t, json.NewDecoder(strings.NewReader(lines)).Decode(&posed))
	for _, s := range Eval[[]PoseError](p, fmt.Sprintf(errorsScript, strings.ReplaceAll(lines, "\n", ","))) {
		assert.LessOrEqual(p.t, s.Centimetres, centimetres, "the place of %s on frame %v", s.Name, posed.Frame)
		assert.LessOrEqual(p.t, s.Degrees, degrees, "the turn of %s on frame %v", s.Name, posed.Frame)
		worst.Centimetres, worst.Degrees = max(worst.Centimetres, s.Centimetres), max(worst.Degrees, s.Degrees)
	}
	return worst
}
