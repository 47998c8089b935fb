package tests

import (
	"image"
	"math"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/internal/dev/testkit"
)

// The steps are those of the manual.
func TestABallThatBouncesSpinsAndSquashesTakesAtMost60Inputs(t *testing.T) {
	locationKeyButton, locationX := image.Pt(1262, 130), image.Pt(1105, 130)
	d := newDesktop(t, 1)
	d.open("before.json", testkit.Floats(0, 0))
	d.keys("ctrl+n")
	d.untilTitle("Untitled")
	d.command("add prop")
	d.run("xdotool", "type", "--delay", "20", "Ball\t")
	d.inputs++
	d.keys("Right", "Return")
	d.untilTitle("Untitled •")
	d.click(locationKeyButton, 1)
	d.keys("ctrl+g")
	d.fill("150")
	d.click(locationX, 1)
	d.fill("900")
	d.keys("ctrl+a", "8", "Home", "shift+b")
	d.fill("5", "200", "2")
	d.keys("ctrl+s")
	d.fill("ball")
	d.untilTitle("ball.json –")
	ticksPerFrame := float64(d.exported().Duration) / 300
	t.Logf("%d inputs", d.inputs)
	assert.LessOrEqual(t, d.inputs, 60)

	game := testkit.Play(t, string(testkit.ReadFile(t, filepath.Join(d.home, "ball.export.json"))))
	played := func(path string, frame float64) [3]float64 {
		return game.Numbers(game.Track("Binding.Prop.Ball", "Transform."+path), frame*ticksPerFrame)
	}
	// Ease Out is the Bezier curve through (0, 0) and (0.58, 1): half way along, it is at (0.3425, 0.5).
	assert.InDelta(t, 450, played("Location", 0.3425*150)[0], 1)
	const radius = 20
	var tops, flattest []float64
	turned := 0.0
	for frame := 1.0; frame <= 150; frame++ {
		z, scale, rotation := played("Location", frame)[2], played("Scale", frame), played("Rotation", frame)
		require.InDelta(t, 1, scale[0]*scale[1]*scale[2], 0.005, "the volume on frame %v", frame)
		sin, cos := math.Sincos(rotation[0] * math.Pi / 180)
		halfHeight := radius * math.Hypot(sin*scale[0], cos*scale[2])
		require.Greater(t, z-halfHeight, -0.15, "it sinks on frame %v", frame)
		if halfHeight < radius-1 {
			require.InDelta(t, 0, z-halfHeight, 0.15, "it is squashed in the air on frame %v", frame)
			flattest = append(flattest, halfHeight)
		}
		if z > radius+1 && z >= played("Location", frame-1)[2] && z > played("Location", frame+1)[2] {
			tops = append(tops, z-radius)
		}
		turned += math.Abs(math.Remainder(rotation[0]-played("Rotation", frame-1)[0], 180))
	}
	assert.InDeltaSlice(t, []float64{200, 120, 72, 43.2, 25.92}, tops, 0.15)
	require.Len(t, tops, 5)
	require.Len(t, flattest, 5)
	assert.InDelta(t, 0.65*radius, flattest[0], 0.1)
	assert.InDelta(t, 720, turned, 30)
}
