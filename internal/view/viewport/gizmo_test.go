package viewport

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/internal/dev/testkit"
	"cueline/internal/model/vectors"
	"cueline/internal/pose"
	"cueline/internal/render/paint"
	"cueline/internal/render/stage"
	"cueline/internal/view"
	"cueline/internal/view/viewtest"
)

func thing(id string, kind doc.BindingKind, x, y, z float64) doc.Binding {
	b := doc.NewBinding(id, kind, id)
	b.Rest = new(doc.DefaultPose())
	b.Rest.Location = doc.Vector{X: x, Y: y, Z: z}
	return b
}

func scene(bindings ...doc.Binding) *doc.Document {
	d := doc.New(doc.NewSequence("S", "", 30, 100))
	d.Bindings = bindings
	return d
}

// fromAbove selects the first binding in a top view in which a centimetre is a unit.
func fromAbove(d *doc.Document) (*viewtest.Simulator, *View) {
	h, v := viewtest.New(d, 640, 360, New)
	v.Inset, v.touched = false, true
	v.SetViewpoint(stage.Viewpoint{Pitch: -90, Distance: 792, Orthographic: true})
	h.Session.SelectBinding(0)
	h.Draw()
	return h, v
}

// over returns where a place on the ground shows from above.
func over(x, y float64) paint.Point { return paint.Pt(320+y, 180-x) }

func on(x, y float64) view.Pointer { return view.Pointer{Point: over(x, y)} }

func poseAt(h *viewtest.Simulator, binding int, frame float64) pose.Pose {
	return h.Poser().Pose(binding, h.Scene().Frame(frame))
}

func assertAt(t *testing.T, h *viewtest.Simulator, binding int, frame float64, want vec) {
	t.Helper()
	got := poseAt(h, binding, frame).Origin
	assert.InDeltaSlice(t, want[:], got[:], 0.02)
}

func keyed(d *doc.Document, binding, path string, values ...doc.Value) *doc.Track {
	var keys []doc.Keyframe
	for i, v := range values {
		keys = append(keys, doc.Keyframe{ID: path + string(rune('a'+i)), Frame: 20 * i, Value: v})
	}
	d.Tracks = append(d.Tracks, doc.NewTrack(path, "", doc.TrackProperty, binding, path, keys...))
	return d.Tracks[len(d.Tracks)-1]
}

func TestMoveHandlesKeepToTheirAxes(t *testing.T) {
	for name, c := range map[string]struct {
		from view.Pointer
		to   paint.Point
		own  bool
		want vec
	}{
		"X":       {on(53, 0), over(90, 25), false, vec{40, 0, 0}},
		"Y":       {on(3, 50), over(-40, 27), false, vec{3, -23, 0}},
		"plane":   {on(28, 25), over(38, 55), false, vec{13, 30, 0}},
		"snapped": {view.Pointer{Point: over(53, 0), Control: true}, over(76, 0), false, vec{30, 0, 0}},
		"own X":   {on(3, 50), over(20, 80), true, vec{3, 30, 0}},
		"own Y":   {on(-47, 0), over(-67, 9), true, vec{-17, 0, 0}},
	} {
		t.Run(name, func(t *testing.T) {
			d := scene(thing("A", doc.BindingEntity, 3, 0, 0))
			d.Bindings[0].Rest.Rotation.Yaw = 90
			h, v := fromAbove(d)
			v.LocalAxes = c.own
			h.Draw()
			h.Drag(c.from, c.to)
			assertAt(t, h, 0, 0, c.want)
		})
	}
}

func TestAnAxisIsFollowedInPerspective(t *testing.T) {
	h, _ := throughCamera(nil)
	h.Session.SelectBinding(1)
	h.Draw()
	// X runs up the picture from the feet: y = 180 + 320 × 200 / x. Y is level: 1.25 cm a unit.
	h.Drag(viewtest.At(360, 340), paint.Pt(440, 300))
	assertAt(t, h, 1, 0, vec{400, 100, 0})
}

func TestLocalAxesAreRightInEverySpace(t *testing.T) {
	parent := thing("P", doc.BindingEntity, 0, 0, -300)
	parent.Rest.Rotation, parent.Rest.Scale = doc.Rotator{Pitch: 20, Yaw: 70, Roll: -30}, doc.Vector{X: 2, Y: 2, Z: 2}
	for name, change := range map[string]func(d *doc.Document){
		"parent": func(d *doc.Document) { d.Bindings[0].Parent = "P" },
		"origin": func(d *doc.Document) {
			d.Origin = doc.Origin{Location: doc.Vector{X: 20}, Rotation: doc.Rotator{Yaw: 50}}
		},
		"attach": func(d *doc.Document) {
			d.Bindings[0].Rigs = []doc.Rig{{ID: "hold", Kind: doc.RigAttach, Weight: 1, TargetBindingID: "P"}}
		},
		"split tracks": func(d *doc.Document) {
			keyed(d, "A", doc.PathLocation, doc.FloatValue(5)).Channel = doc.ChannelY
			keyed(d, "A", doc.PathRotation, doc.FloatValue(10)).Channel = doc.ChannelPitch
		},
	} {
		t.Run(name, func(t *testing.T) {
			d := scene(thing("A", doc.BindingEntity, 0, 0, 0), parent)
			change(d)
			h, v := fromAbove(d)
			before := poseAt(h, 0, 0)
			v.LocalAxes = true
			v.SetViewpoint(stage.Viewpoint{Target: vectors.ToDoc(before.Origin), Pitch: -90, Distance: 792, Orthographic: true})
			h.Draw()
			forward := before.Rigid().Axes.Col(0)
			h.Drag(on(50*forward[0], 50*forward[1]), over(80*forward[0], 80*forward[1]))
			require.Empty(t, h.Errors)
			assertAt(t, h, 0, 0, before.Origin.Add(forward.Mul(30)))
		})
	}
}

func TestALongRotationDoesNotWrapAndKeysOnlyTheYaw(t *testing.T) {
	d := scene(thing("A", doc.BindingEntity, 0, 0, 0))
	keyed(d, "A", doc.PathRotation, doc.RotatorValue(0, 170, 0))
	h, v := fromAbove(d)
	v.Tool = Rotate
	h.Session.Scrub(10)
	h.Draw()
	h.Drag(on(40, 40), over(-40, 40), over(-40, -40), over(40, -40), over(40, 40), over(-40, 40))
	assert.Equal(t, doc.Rotator{Yaw: 170 + 450}, poseAt(h, 0, 10).Keyed.Rotation)
	for channel, frames := range [][]int{{0}, {0, 10}, {0}} {
		assert.Equal(t, frames, testkit.Frames(h.Session.Document().Tracks[channel]))
	}
}

func TestScaleHandles(t *testing.T) {
	h, v := fromAbove(scene(thing("A", doc.BindingEntity, 0, 0, 0)))
	v.Tool = Scale
	h.Draw()
	h.Drag(on(0, 56), over(0, 84))
	assert.Equal(t, doc.Vector{X: 1, Y: 1.5, Z: 1}, poseAt(h, 0, 0).Keyed.Scale)
	h.Drag(on(0, 0), over(0, 112))
	assert.Equal(t, doc.Vector{X: 2, Y: 3, Z: 2}, poseAt(h, 0, 0).Keyed.Scale)
}

func TestWithoutAutoKeyOnlyAKeyThatIsThereChanges(t *testing.T) {
	d := scene(thing("A", doc.BindingEntity, 0, 0, 0))
	keyed(d, "A", doc.PathLocation, doc.FloatValue(0)).Channel = doc.ChannelX
	h, v := fromAbove(d)
	v.AutoKey = func() bool { return false }
	h.Drag(on(50, 0), over(60, 0))
	assertAt(t, h, 0, 0, vec{10, 0, 0})

	h.Session.Scrub(5)
	h.Drag(on(60, 0), over(90, 0))
	require.Len(t, h.Errors, 1)
	assert.ErrorContains(t, h.Errors[0], "no key on frame 5")

	h.Drag(on(10, 50), over(10, 70))
	assert.Len(t, h.Session.Document().Tracks, 1)
	assert.Equal(t, doc.Vector{Y: 20}, h.Session.Document().Bindings[0].Rest.Location, "a channel with no track rests")
}

func TestAKeyOfAMotionPathIsDraggedOnItsOwnFrame(t *testing.T) {
	d := scene(thing("A", doc.BindingEntity, 0, 0, 0))
	keyed(d, "A", doc.PathLocation, doc.VectorValue(0, 0, 0), doc.VectorValue(100, 200, 0))
	h, _ := fromAbove(d)
	h.Drag(on(100, 200), over(60, 250))
	assert.Equal(t, doc.VectorValue(60, 250, 0), testkit.ValueAt(h.Session.Document(), 20))
	assert.Equal(t, []int{0, 20}, testkit.Frames(h.Session.Document().Tracks[0]))
	assert.Equal(t, 0, h.Session.Frame())
	h.Drag(on(60, 250))
	assert.Equal(t, 20, h.Session.Frame())
}

func TestKeyPoseStartsTracks(t *testing.T) {
	h, v := fromAbove(scene(thing("A", doc.BindingEntity, 10, 0, 0)))
	require.NoError(t, v.KeyPose())
	h.Session.Scrub(20)
	h.Drag(on(60, 0), over(100, 0))
	assertAt(t, h, 0, 0, vec{10, 0, 0})
	assertAt(t, h, 0, 20, vec{50, 0, 0})
}

func TestABindingUnderAFlatParentSaysWhyItCannotMove(t *testing.T) {
	d := scene(thing("A", doc.BindingEntity, 0, 0, 0), thing("P", doc.BindingEntity, 0, 0, 0))
	d.Bindings[0].Parent, d.Bindings[1].Rest.Scale.Z = "P", 0
	h, _ := fromAbove(d)
	h.Drag(on(50, 0), over(90, 0))
	require.Len(t, h.Errors, 1)
	assert.ErrorContains(t, h.Errors[0], "scaled to nothing")
}

func TestFitFramesTheSelectionAndThenAll(t *testing.T) {
	h, v := fromAbove(scene(thing("A", doc.BindingEntity, 0, 1000, 0), thing("B", doc.BindingEntity, 0, -3000, 0)))
	for _, middle := range []float64{1000, -1000, 1000} {
		v.Fit()
		h.Draw()
		assert.InDelta(t, middle, v.Viewpoint().Target.Y, 1)
	}
}

func TestPickingAJoint(t *testing.T) {
	h, v := throughCamera(func(d *doc.Document) { d.Bindings[1].Model, d.Bindings[0].Rest.Location.Z = "cueline:figure", 100 })
	h.SetModels(pose.Files(""))
	h.Draw()
	var picked []string
	ask := Picking{Prompt: "Click", Picked: func(binding, node string) { picked = append(picked, binding+"/"+node) }}
	hand, ok := h.Poser().Node(1, "handslot.r", h.Time())
	require.True(t, ok)
	at := viewtest.At(320+320*hand.Origin[1]/hand.Origin[0], 180-320*(hand.Origin[2]-100)/hand.Origin[0])
	v.StartPicking(ask)
	h.Drag(at)
	v.StartPicking(ask)
	h.Drag(view.Pointer{Point: paint.Pt(320, 160), Shift: true})
	v.StartPicking(ask)
	h.Session.SelectKeys(nil, doc.KeyRef{})
	assert.False(t, v.IsPicking(), "Select None cancels")
	assert.Equal(t, []string{"Actor.A/@rightGrip", "Actor.A/"}, picked)
}
