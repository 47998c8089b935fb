package stage

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"pgregory.net/rapid"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/dev/testkit"
	"cueline/internal/model/vectors"
	"cueline/internal/render/paint"
)

func shownAt(s *Stage, world vec) paint.Point {
	at, _, _ := s.lens.Project(world)
	return at
}

func assertAt(t assert.TestingT, x, y float64, got paint.Point, within float64) {
	assert.InDeltaSlice(t, []float64{x, y}, []float64{got.X, got.Y}, within)
}

// At 90° across 640 units, a point shows 320 × offset / depth from the centre (320, 180).
func TestProjectionOfHandComputedPoints(t *testing.T) {
	for name, c := range map[string]struct {
		camera doc.Binding
		world  vec
		x, y   float64
	}{
		"Y is right and Z is up": {at("Cam", "", 0, 0, 0, seeing(90)), vec{400, 100, 50}, 400, 140},
		"moved":                  {at("Cam", "", -100, 20, 150, seeing(90)), vec{100, -80, 100}, 160, 260},
		"yaw turns to the right": {at("Cam", "", 0, 0, 0, seeing(90), turned(0, 90, 0)), vec{100, 400, 0}, 240, 180},
		"pitch looks up":         {at("Cam", "", 0, 0, 0, seeing(90), turned(45, 0, 0)), vec{100, 0, 200}, 320, 180 - 320.0/3},
		"roll dips the right":    {at("Cam", "", 0, 0, 0, seeing(90), turned(0, 0, 90)), vec{400, 50, -100}, 400, 140},
		"the angle is across":    {at("Cam", "", 0, 0, 0, seeing(60)), vec{100 * math.Sqrt(3), 100, 0}, 640, 180},
		"scale changes nothing":  {at("Cam", "", 0, 0, 0, seeing(90), scaled(2, -3, 5)), vec{400, 100, 50}, 400, 140},
	} {
		t.Run(name, func(t *testing.T) {
			s, _ := drawnThroughCamera(sceneOf(c.camera))
			assertAt(t, c.x, c.y, shownAt(s, c.world), 1e-9)
		})
	}
}

// From the wide camera the guard's feet are 200 right, 900 ahead and 250 down. Pitched by -10°, their depth is
// 900 cos 10° + 250 sin 10° = 929.739 and their height 900 sin 10° - 250 cos 10° = -89.919; the focal length is 554.256.
func TestProjectionOfTheWalkShot(t *testing.T) {
	s, _ := drawnThroughCamera(testkit.WalkShot(t))
	assertAt(t, 439.228, 233.604, shownAt(s, vec{}), 0.002)
	id, _ := s.Pick(paint.Point{X: 441, Y: 160})
	assert.Equal(t, "Binding.Actor.Guard", id, "the pixels are where the projection says")
}

func TestTheCameraViewIsLetterboxed(t *testing.T) {
	s, _ := drawnThroughCamera(sceneOf(at("Cam", "", 0, 0, 100)))
	img := picture(s, 900, 270, 0)
	assert.Equal(t, paint.Rect{X: 210, W: 480, H: 270}, s.lens.window)
	assert.EqualValues(t, darkPalette.letterbox, img.RGBAAt(209, 100))
	assert.NotEqualValues(t, darkPalette.letterbox, img.RGBAAt(210, 100))
	picture(s, 160, 200, 0)
	assert.Equal(t, paint.Rect{Y: 55, W: 160, H: 90}, s.lens.window)
}

func TestTheFreeViewFollowsThePointer(t *testing.T) {
	s := New(engine.Compile(sceneOf()))
	s.SetViewpoint(Viewpoint{Distance: 660})
	shown := func(world vec) paint.Point {
		picture(s, 600, 300, 0)
		return shownAt(s, world)
	}
	// The focal length is 660, so a centimetre at the target is a unit.
	assertAt(t, 340, 120, shown(vec{0, 40, 30}), 1e-9)
	s.Pan(10, -20)
	assertAt(t, 350, 100, shown(vec{0, 40, 30}), 1e-9)
	s.Zoom(2, paint.Point{X: 350, Y: 100})
	assertAt(t, 350, 100, shown(vec{0, 40, 30}), 1e-9)
	assertAt(t, 270, 160, shown(vec{}), 1e-9)

	near := vectors.FromDoc(s.Viewpoint().Target).Sub(vec{100, 0, 0})
	s.Orbit(20, 20)
	assert.Greater(t, shown(near).X, 300.0)
	assert.Greater(t, shown(near).Y, 150.0)
}

func TestFitShowsEveryStandInAsLargeAsItCan(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		n := rapid.SliceOfN(rapid.Float64Range(-1e5, 1e5), 6, 6).Draw(t, "places")
		d := sceneOf(at("a", "", 0, 0, 0))
		animate(d, "a", doc.PathLocation, doc.VectorValue(n[0], n[1], n[2]), doc.VectorValue(n[3], n[4], n[5]))
		s := New(engine.Compile(d))
		s.Orbit(rapid.Float64Range(-999, 999).Draw(t, "dx"), rapid.Float64Range(-300, 300).Draw(t, "dy"))
		picture(s, 90, 30, 0)
		for _, p := range []vec{{n[0], n[1], n[2]}, {n[3], n[4], n[5] + figureHeight}} {
			at, _, inFront := s.lens.Project(p)
			assert.True(t, inFront && s.area.Inset(2).Contains(at), "%v shows at %v", p, at)
		}
	})
	s := New(engine.Compile(sceneOf(at("a", "", 5000, 0, 0))))
	picture(s, 900, 300, 0)
	assert.InDelta(t, 225, shownAt(s, vec{5000, 0, 0}).Y-shownAt(s, vec{5000, 0, figureHeight}).Y, 15)
}

func TestSliding(t *testing.T) {
	// From 200 up, feet 400 ahead show at (320, 340). At (480, 308) the ground is 500 ahead and 250 right.
	s, _ := drawnThroughCamera(sceneOf(at("Cam", "", 0, 0, 200, seeing(90))))
	slide := s.Lens().StartDrag(vec{400, 0, 0}, paint.Pt(320, 240))
	slid, lifted := slide.To(paint.Pt(480, 208), false), slide.To(paint.Pt(400, 176), true)
	assert.InDeltaSlice(t, []float64{100, 250, 0}, slid[:], 1e-9)
	assert.InDeltaSlice(t, []float64{100, 250, 50}, lifted[:], 1e-9)
	assert.Less(t, slide.To(paint.Pt(320, -1e6), false).Len(), 2e4, "dragged past the horizon")
}
