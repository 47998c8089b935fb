package tests

import (
	"image"
	"math"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/dev/testkit"
	"cueline/internal/view/style"
)

// drawBall makes, in a new file, a ball that slows as it goes forward, bounces five times and spins on.
func drawBall(d *desktop) {
	canvas := curveCanvas
	addTrack := func(path string) {
		d.keys("ctrl+t")
		d.fill(path)
	}
	typeValue := func(key image.Point, text string) {
		d.click(key, 2)
		d.fill(text)
	}
	d.keys("ctrl+n")
	d.untilTitle("Untitled")
	d.command("add prop")
	d.fill("Ball")
	addTrack("Transform.Location")

	d.keys("1", "End", "Return")
	end := d.find(style.Dark.Selected, canvas, image.Point{})
	typeValue(end, "900")
	d.keys("ctrl+a", "8")

	d.keys("3", "ctrl+a")
	start := d.find(style.Dark.Selected, image.Rect(canvas.Min.X, end.Y-8, end.X-100, end.Y+8), image.Point{})
	// at is the position of a frame, that many pixels above the ground.
	at := func(frame, height int) image.Point {
		return image.Pt(start.X+(frame*(end.X-start.X)+150)/300, start.Y-height)
	}
	for _, contact := range []int{72, 132, 186, 234, 276} {
		d.click(at(contact, 0), 2)
	}
	for _, top := range [][2]int{{36, 96}, {102, 78}, {159, 60}, {210, 46}, {255, 33}} {
		d.click(at(top[0], top[1]), 2)
	}
	d.drag(at(290, -30), at(-8, 10))
	d.keys("x")
	d.drag(at(82, 30), at(82, 45)) // one handle steepens the way out of every contact
	d.drag(at(122, 30), at(122, 45))
	d.snapshot("bounces")

	d.keys("Home")
	addTrack("Transform.Rotation")
	d.keys("1")
	d.click(at(60, 0), 2)
	typeValue(at(60, 0), "360")
	d.keys("ctrl+a", "shift+k")
	d.command("cycle with offset after")
	d.snapshot("spin")
}

func TestABouncingBallPlaysAsDrawn(t *testing.T) {
	d := newDesktop(t, 1)
	d.open("before.json", testkit.Floats(0, 0))
	drawBall(d)
	d.keys("ctrl+s")
	d.fill("ball")
	d.untilTitle("ball.json –")
	drawn := engine.Compile(testkit.Open(t, filepath.Join(d.home, "ball.json")))
	ticksPerFrame := float64(d.exported().Duration) / 300
	game := testkit.Play(t, string(testkit.ReadFile(t, filepath.Join(d.home, "ball.export.json"))))
	inGame := func(track *testkit.RuntimeTrack, frame float64) [3]float64 {
		return game.Numbers(track, frame*ticksPerFrame)
	}

	curves := map[doc.Channel]*engine.Track{}
	for i, track := range drawn.Document().Tracks {
		curves[track.Channel] = drawn.Track(i)
	}
	forward, bounces, spin := curves[doc.ChannelX], curves[doc.ChannelZ], curves[doc.ChannelPitch]
	require.Equal(t, []float64{0, 300}, forward.Frames(), "the bounces put no key on X")
	require.Len(t, bounces.Frames(), 11)
	require.Len(t, spin.Frames(), 2)
	location, rotation := game.Track(forward.Source().BindingID, "Transform.Location"),
		game.Track(spin.Source().BindingID, "Transform.Rotation")
	height := func(frame float64) float64 { return inGame(location, frame)[2] - bounces.KeyNumber(0, 0) }

	// Ease Out is the Bezier curve through (0, 0) and (0.58, 1): half way along, it is at (0.3425, 0.5).
	assert.InDelta(t, 450, inGame(location, 0.3425*300)[0], 1)
	assert.Greater(t, height(bounces.Frames()[1]), 50.0)
	for n := 2; n < 11; n += 2 {
		contact, top := bounces.Frames()[n], bounces.Frames()[n-1]
		assert.InDelta(t, 0, height(contact), 0.1)
		assert.Greater(t, height(contact-1), 1.2*height(top)/(contact-top), "it lands faster than it fell on average")
		if n < 10 {
			next := bounces.Frames()[n+1]
			assert.Greater(t, height(contact+1), 1.2*height(next)/(next-contact), "and leaves at speed")
			assert.Less(t, height(next), height(top))
		}
	}
	x := forward.Sampler()
	z := bounces.Sampler()
	for frame := 0.0; frame <= 300; frame++ {
		played := inGame(location, frame)
		require.InDeltaSlice(t, []float64{x.Float(frame), 0, z.Float(frame)}, played[:], 1, "frame %v", frame)
		require.InDelta(t, 0, math.Remainder(inGame(rotation, frame)[0]-360*frame/spin.Frames()[1], 360), 0.5, "frame %v", frame)
	}
}
