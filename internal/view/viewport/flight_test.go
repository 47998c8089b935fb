package viewport

import (
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/internal/render/paint"
	"cueline/internal/render/stage"
	"cueline/internal/view"
	"cueline/internal/view/viewtest"
)

var sky = paint.Pt(100, 50)

func steps(h *viewtest.Simulator) int {
	_, at := h.Session.Steps()
	return at
}

// facingABall looks level at the middle of a ball 400 ahead, whose near side is 380 away.
func facingABall(d *doc.Document) {
	d.Bindings[1].StandIn, d.Bindings[1].Rest.Location.Z = doc.StandInSphere, 200
}

func TestFlyingACamera(t *testing.T) {
	for name, c := range map[string]struct {
		press view.Pointer
		to    paint.Point
		at    vec
		yaw   float64
	}{
		"look":  {view.Pointer{Button: view.Right}, paint.Pt(100, 0), vec{0, 0, 200}, 100 * 180 / math.Pi / 320},
		"slide": {view.Pointer{Button: view.Middle}, paint.Pt(80, 40), vec{0, -100, 250}, 0},
		"dolly": {view.Pointer{Control: true}, paint.Pt(0, -250*math.Ln2), vec{200, 0, 200}, 0},
		"orbit": {view.Pointer{}, paint.Pt(90/0.35, 0), vec{400, -400, 200}, 90},
	} {
		t.Run(name, func(t *testing.T) {
			h, _ := throughCamera(facingABall)
			h.Session.SelectBinding(1)
			h.Draw()
			c.press.Point = sky
			h.Drag(c.press, paint.Pt(sky.X+c.to.X, sky.Y+c.to.Y))
			assertAt(t, h, 0, 0, c.at)
			assert.InDelta(t, c.yaw, poseAt(h, 0, 0).Keyed.Rotation.Yaw, 1e-3)
			assert.Equal(t, 1, steps(h))
		})
	}
}

func TestKeysFlyWhileThePointerRests(t *testing.T) {
	h, v := throughCamera(func(d *doc.Document) {
		facingABall(d)
		keyed(d, "Cam", doc.PathLocation, doc.VectorValue(0, 0, 200))
	})
	h.Session.SelectBinding(1)
	h.Session.Scrub(30)
	h.Draw()
	p := h.Hold(view.Pointer{Point: sky, Button: view.Right})
	v.Fly(1, 0, 0, time.Second)
	v.Fly(0, -1, 1, time.Second/2)
	h.Release(p)
	assert.False(t, v.Flying())
	assertAt(t, h, 0, 30, vec{200, -100, 300})
	assertAt(t, h, 0, 0, vec{0, 0, 200})
	assert.Equal(t, 1, steps(h))
}

func TestARunOfTheWheelIsOneChangeOfLens(t *testing.T) {
	assert.InDelta(t, 39.6, stage.FieldOfView(50), 0.01)
	h, v := throughCamera(nil)
	for range 4 {
		v.Scroll(viewtest.At(1, 1), 0, 25)
	}
	assert.InDelta(t, 18*1.2*1.2, stage.Millimetres(poseAt(h, 0, 0).Keyed.FieldOfView), 0.01, "90° is 18 mm")
	assert.Equal(t, 1, steps(h))
}

func TestAnyCameraCanBeFlown(t *testing.T) {
	h, v := throughCamera(func(d *doc.Document) { d.Bindings = append(d.Bindings, thing("Other", doc.BindingCamera, 0, 900, 0)) })
	v.LookThrough("Other")
	h.Draw()
	h.Drag(view.Pointer{Point: sky, Button: view.Right}, paint.Pt(sky.X+50, sky.Y))
	assert.Zero(t, poseAt(h, 0, 0).Keyed.Rotation)
	assert.Positive(t, poseAt(h, 2, 0).Keyed.Rotation.Yaw)
}

func TestANewCameraSeesWhatTheViewDid(t *testing.T) {
	d := scene(thing("A", doc.BindingEntity, 0, 0, 0))
	d.Origin = doc.Origin{Location: doc.Vector{X: 50}, Rotation: doc.Rotator{Yaw: 90}}
	h, v := fromAbove(d)
	v.SetViewpoint(stage.Viewpoint{Target: doc.Vector{Z: 100}, Yaw: 180, Distance: 792})
	h.Draw()
	require.NoError(t, v.NewCamera())
	h.Draw()
	assertAt(t, h, 1, 0, vec{792, 0, 100})
	at, _, _ := v.Lens().Project(vec{0, -100, 150})
	assert.InDeltaSlice(t, []float64{420, 130}, []float64{at.X, at.Y}, 0.05)
	assert.Equal(t, 1, v.viewer())
}

func rigged(rigs ...doc.Rig) *doc.Document {
	d := scene(thing("Cam", doc.BindingCamera, 0, 0, 0), thing("Mark", doc.BindingEntity, 0, 0, 0))
	for i := range rigs {
		rigs[i].Weight = 1
	}
	d.Bindings[0].Rigs, d.Bindings[1].StandIn = rigs, doc.StandInNone
	return d
}

func rigOf(h *viewtest.Simulator, i int) doc.Rig { return h.Session.Document().Bindings[0].Rigs[i] }

var (
	crane = doc.Rig{ID: "arm", Kind: doc.RigOrbit, TargetBindingID: "Mark", Distance: 100}
	aim   = doc.Rig{ID: "aim", Kind: doc.RigLookAt, TargetBindingID: "Mark"}
)

func TestAnOrbitIsEditedByItsCamera(t *testing.T) {
	d := rigged(crane, aim)
	d.Origin.Rotation.Yaw = 90
	h, v := fromAbove(d)
	v.AutoKey = func() bool { return false }
	h.Drag(on(0, 100), over(-150, 0), over(0, -150), over(150, 0))
	assert.Equal(t, [3]float64{270, 0, 100}, [3]float64{rigOf(h, 0).Yaw, rigOf(h, 0).Pitch, rigOf(h, 0).Distance})
	h.Drag(on(60, 0), over(90, 0))
	assertAt(t, h, 0, 0, vec{150, 0, 0})
	h.Drag(view.Pointer{Point: over(150, 0), Shift: true}, over(225, 0))
	assert.Equal(t, 30.0, rigOf(h, 0).Pitch, "75 up on an arm of 150")

	h.Drag(on(0, 0), over(0, 20))
	assert.Equal(t, doc.Vector{X: 20}, rigOf(h, 0).Offset, "the scene's X is the world's Y")
	assert.Equal(t, doc.Vector{X: 20}, rigOf(h, 1).Offset)
	assert.Empty(t, h.Session.Document().Tracks)
}

func TestAutoKeyKeysAnOrbit(t *testing.T) {
	h, _ := fromAbove(rigged(crane))
	h.Drag(on(100, 0), over(0, 100))
	require.Len(t, h.Session.Document().Tracks, 1)
	assert.Equal(t, "Rig.arm.yaw", h.Session.Document().Tracks[0].Path)
	assertAt(t, h, 0, 0, vec{0, 100, 0})
}

func TestALookAtIsFramedInThePictureAndOverrulesATurn(t *testing.T) {
	h, v := fromAbove(rigged(crane, aim))
	v.Tool = Rotate
	h.Draw()
	h.Drag(on(140, 40), over(60, 40))
	require.Len(t, h.Errors, 1)
	assert.ErrorContains(t, h.Errors[0], `the Look At rig "aim" sets where Cam looks`)

	v.LookThrough("Cam")
	h.Draw()
	h.Drag(viewtest.At(320, 180), paint.Pt(400, 135))
	at, _, _ := v.Lens().Project(vec{})
	assert.InDeltaSlice(t, []float64{400, 135}, []float64{at.X, at.Y}, 0.01)
}

func TestAPathIsEditedByItsPoints(t *testing.T) {
	d := rigged(doc.Rig{ID: "way", Kind: doc.RigPath, Points: []doc.Vector{{}, {X: 200}}})
	d.Origin.Rotation.Yaw = 90
	h, v := fromAbove(d)
	h.Drag(on(0, 100), over(-50, 100))
	assert.InDeltaSlice(t, []float64{100, 50}, []float64{rigOf(h, 0).Points[1].X, rigOf(h, 0).Points[1].Y}, 2)
	h.Drag(on(0, 200), over(30, 210))
	assert.Equal(t, doc.Vector{X: 210, Y: -30}, rigOf(h, 0).Points[2])

	require.True(t, v.HasPoint())
	require.NoError(t, v.DeletePoint())
	assert.Len(t, rigOf(h, 0).Points, 2)
	assert.ErrorContains(t, v.DeletePoint(), "at least 2 points")

	h.Draw()
	h.Drag(on(0, -40), over(50, -40))
	require.Len(t, h.Errors, 1)
	assert.ErrorContains(t, h.Errors[0], `the Path rig "way" sets the location of Cam`)
}
