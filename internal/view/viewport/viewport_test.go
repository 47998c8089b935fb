package viewport

import (
	"image"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/internal/dev/testkit"
	"cueline/internal/render/paint"
	"cueline/internal/render/stage"
	"cueline/internal/view"
	"cueline/internal/view/viewtest"
)

// throughCamera looks from 200 up at an actor 400 ahead. At 90° across 640 units the focal length is 320.
func throughCamera(change func(d *doc.Document)) (*viewtest.Simulator, *View) {
	d := doc.New(doc.NewSequence("S", "", 30, 100))
	camera, actor := doc.NewBinding("Cam", doc.BindingCamera, "Cam"), doc.NewBinding("Actor.A", doc.BindingEntity, "Actor.A")
	camera.Rest, actor.Rest = new(doc.DefaultPose()), new(doc.DefaultPose())
	camera.Rest.Location.Z, camera.Rest.FieldOfView, actor.Rest.Location.X = 200, 90, 400
	d.Bindings = []doc.Binding{camera, actor}
	if change != nil {
		change(d)
	}
	return viewtest.New(d, 640, 360, func(d *view.EditorContext) *View {
		v := New(d)
		v.ThroughCamera = true
		return v
	})
}

func walking(d *doc.Document) {
	key := doc.Keyframe{ID: "K", Value: doc.VectorValue(400, 0, 0)}
	d.Tracks = []*doc.Track{doc.NewTrack("Walk", "", doc.TrackTransform, "Actor.A", doc.PathLocation, key)}
}

var chest = viewtest.At(320, 240)

// The ground under the actor shows at (320, 340), and 500 ahead and 250 right at (480, 308): 160 across and 32 up.
var slid = paint.Pt(480, 208)

func TestADragKeysTheLocationAtThePlayhead(t *testing.T) {
	h, _ := throughCamera(walking)
	h.Session.Scrub(20)
	h.Drag(chest, paint.Pt(400, 230), slid)
	require.Empty(t, h.Errors)
	d := h.Session.Document()
	require.Len(t, d.Tracks, 3, "only X and Y changed, so the track is split")
	for channel, frames := range [][]int{{0, 20}, {0, 20}, {0}} {
		assert.Equal(t, frames, testkit.Frames(d.Tracks[channel]))
	}
	assertAt(t, h, 1, 0, vec{400, 0, 0})
	assertAt(t, h, 1, 20, vec{500, 250, 0})
	assert.Contains(t, h.Status, "frame 20: 500, 250, 0")

	require.True(t, h.Session.Undo())
	assert.Equal(t, []int{0}, testkit.Frames(h.Session.Document().Tracks[0]), "the drag is one step")
}

func TestShiftLiftsAndABindingWithNoTrackGetsARestPose(t *testing.T) {
	h, _ := throughCamera(func(*doc.Document) {})
	h.Drag(view.Pointer{Point: chest.Point, Shift: true}, paint.Pt(320, 200))
	d := h.Session.Document()
	assert.Empty(t, d.Tracks)
	assert.Equal(t, doc.Vector{X: 400, Z: 50}, d.Bindings[1].Rest.Location, "40 units × 400 / 320")
}

func TestAClickSelectsAndACancelledDragChangesNothing(t *testing.T) {
	h, v := throughCamera(walking)
	h.Session.SelectBinding(0)
	assert.Equal(t, view.Hand, v.Hover(chest).Cursor)
	assert.Equal(t, view.Arrow, v.Hover(viewtest.At(50, 50)).Cursor)
	h.Drag(chest)
	assert.Equal(t, 1, h.Session.Selection().Binding)

	h.Hold(chest, slid)
	assertAt(t, h, 1, 0, vec{500, 250, 0})
	require.True(t, h.CancelDrag())
	assert.Equal(t, doc.VectorValue(400, 0, 0), testkit.ValueAt(h.Session.Document(), 0))
	assert.False(t, h.Session.Dirty())
}

func TestATrackThatCannotBeKeyedSaysWhy(t *testing.T) {
	for _, why := range []string{"locked", "muted"} {
		h, _ := throughCamera(func(d *doc.Document) {
			walking(d)
			d.Tracks[0].Locked, d.Tracks[0].Muted = why == "locked", why == "muted"
		})
		h.Drag(chest, slid)
		require.Len(t, h.Errors, 1)
		assert.ErrorContains(t, h.Errors[0], why)
		assert.False(t, h.Session.Dirty())
	}
}

func TestTheFreeViewOrbitsPansAndZooms(t *testing.T) {
	h, v := throughCamera(nil)
	start := func() {
		// The focal length is 2.2 × 360, so a centimetre at the target is a unit.
		v.ThroughCamera = false
		v.SetViewpoint(stage.Viewpoint{Distance: 792})
		h.Draw()
	}
	start()
	h.Drag(viewtest.At(20, 300), paint.Pt(70, 310), paint.Pt(120, 320))
	assert.InDeltaSlice(t, []float64{35, -7}, []float64{v.Viewpoint().Yaw, v.Viewpoint().Pitch}, 1e-9, "0.35° a unit")

	start()
	h.Drag(view.Pointer{Point: paint.Pt(20, 300), Button: view.Middle}, paint.Pt(50, 310))
	target := v.Viewpoint().Target
	assert.InDeltaSlice(t, []float64{0, -30, 10}, []float64{target.X, target.Y, target.Z}, 1e-9)

	start()
	v.Scroll(viewtest.At(320, 180), 0, 25)
	assert.InDelta(t, 660, v.Viewpoint().Distance, 1e-9, "a notch is 1.2 times")

	require.NoError(t, h.Session.Outline().AddBinding(doc.BindingEntity, "Other"))
	h.Draw()
	assert.InDelta(t, 660, v.Viewpoint().Distance, 1e-9, "an edit leaves the view where the user put it")
}

func TestOnlyAnotherBindingOutdatesThePicture(t *testing.T) {
	h, v := throughCamera(walking)
	h.Session.SelectBinding(1)
	v.Draw(image.NewRGBA(image.Rect(0, 0, 64, 36)), 1)
	h.Session.SelectTrack(0, false)
	assert.True(t, v.ShowsSelection())
	h.Session.SelectBinding(0)
	assert.False(t, v.ShowsSelection())
}
