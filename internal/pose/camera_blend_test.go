package pose_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/model/euler"
	"cueline/internal/pose"
)

// blending has cameras A, B and C at x = 0, 100 and 300, and a shot of 20 frames through each.
func blending(blends ...int) *doc.Document {
	d := doc.New(doc.NewSequence("S", "", 30, 60))
	for i, id := range []string{"A", "B", "C"} {
		b, rest := doc.NewBinding(id, doc.BindingCamera, id), doc.DefaultPose()
		rest.Location.X, rest.Rotation.Yaw, rest.FieldOfView = []float64{0, 100, 300}[i], []float64{170, -170, 0}[i], []float64{40, 72, 60}[i]
		b.Rest = &rest
		d.Bindings = append(d.Bindings, b)
		d.Shots = append(d.Shots, doc.Shot{ID: id, CameraBindingID: id, InFrame: 20 * i, OutFrame: 20*i + 20, BlendFrames: blends[i]})
	}
	return d
}

func liveAndPreview(d *doc.Document, frame float64) (live, preview pose.Camera) {
	scene := pose.Compile(engine.Compile(d), nil)
	live, _ = scene.Poser().LiveCamera(scene.EditFrame(frame))
	preview, _ = scene.Poser().PreviewCamera(scene.EditFrame(frame))
	return live, preview
}

// quarter is 3x² − 2x³ at a quarter.
const quarter = 5.0 / 32

func TestABlendEasesTheShortWayRound(t *testing.T) {
	c, _ := liveAndPreview(blending(0, 8, 0), 22)
	require.True(t, c.Blending)
	require.InDelta(t, 100*quarter, c.Origin[0], 1e-9)
	require.InDelta(t, 170+20*quarter, euler.FromAxes(c.Axes).Yaw, 1e-9)
	require.InDelta(t, 45, c.FieldOfView, 1e-9)
	c, _ = liveAndPreview(blending(0, 8, 0), 28)
	require.False(t, c.Blending)
}

func TestABlendEndsWithItsShotAndSkipsTakes(t *testing.T) {
	d := blending(0, 500, 8)
	for frame, x := range map[float64]float64{30: 50, 40: 100, 44: 200} {
		c, _ := liveAndPreview(d, frame)
		require.InDelta(t, x, c.Origin[0], 1e-9, frame)
	}
	d.Shots[1].Disabled = true
	c, _ := liveAndPreview(d, 24)
	require.InDelta(t, 150, c.Origin[0], 1e-9, "from A to C")
	require.Equal(t, 40, pose.EditLength(d))
	d.Shots[0].Disabled, d.Shots[2].Disabled = true, true
	require.Equal(t, 60, pose.EditLength(d), "the scene plays as it is")
}

func TestTheGameplayCameraShowsOnlyInThePreview(t *testing.T) {
	d := blending(8, 0, 0)
	d.BlendOutFrames, d.GameplayCameraID = 4, "B"
	for frame, want := range map[float64][3]float64{0: {0, 0, 100}, 2: {quarter, 0, 100 - 100*quarter}, 8: {1, 0, 0}, 58: {0.5, 300, 200}} {
		live, preview := liveAndPreview(d, frame)
		require.InDeltaSlice(t, want[:], []float64{live.Weight, live.Origin[0], preview.Origin[0]}, 1e-9, frame)
	}
}

func TestFocusIsTheDepthOfItsTarget(t *testing.T) {
	d := blending(0, 0, 8)
	target, rest := doc.NewBinding("T", doc.BindingEntity, "T"), doc.DefaultPose()
	rest.Location, target.Rest = doc.Vector{X: 700, Y: 300}, &rest
	d.Bindings = append(d.Bindings, target)
	d.Bindings[2].FocusBindingID = "T"
	c, _ := liveAndPreview(d, 50)
	require.InDeltaSlice(t, []float64{400, 2.8}, []float64{c.FocusDistance, c.Aperture}, 1e-9)
	c, _ = liveAndPreview(d, 44)
	require.InDeltaSlice(t, []float64{400, 2 / (1/64.0 + 1/2.8)}, []float64{c.FocusDistance, c.Aperture}, 1e-9, "half the blur")
	d.Bindings[2].FocusNode = "@head"
	require.Len(t, pose.Compile(engine.Compile(d), nil).Blockers(), 1, "the target has no model")
}
