package edit_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/engine"
	"cueline/internal/dev/testkit"
	"cueline/internal/pose"
)

func threeCameras() *doc.Document {
	d := doc.New(doc.NewSequence("S", "", 30, 300))
	for _, id := range []string{"A", "B", "C"} {
		d.Bindings = append(d.Bindings, doc.NewBinding(id, doc.BindingCamera, id))
	}
	return d
}

func TestFadesHoldBetweenThem(t *testing.T) {
	d := threeCameras()
	fade := func(toBlack bool, frame float64) error {
		out, keys, err := edit.AddFade(d, toBlack, frame, doc.Optional[float64]{})
		if err == nil {
			d = out
			assert.Equal(t, 2, keys.Len())
		}
		return err
	}
	require.NoError(t, fade(true, 300), "at the end, it ends there")
	require.NoError(t, fade(false, 0))
	require.NoError(t, fade(true, 60))
	require.ErrorContains(t, fade(true, 100), "black on frame 100 already")
	require.NoError(t, fade(false, 120))
	require.NoError(t, fade(false, 200))
	require.ErrorContains(t, fade(true, 250), "has a key on frame 270")
	require.Zero(t, engine.Validate(d).Errors())
	sampler := engine.Compile(d).Track(0).Sampler()
	for frame, want := range map[float64]float64{
		0: 1, 15: 0.5, 45: 0, 75: 0.5, 110: 1, 135: 0.5, 199: 0, 200: 1, 215: 0.5, 250: 0, 285: 0.5, 300: 1,
	} {
		assert.InDelta(t, want, sampler.Float(frame), 1e-9, "frame %v", frame)
	}
}

func TestTwoEventsOnOneFrameAreBothKept(t *testing.T) {
	d := threeCameras()
	for _, event := range []struct {
		name  string
		frame int
	}{{"Start", 10}, {"Bell", 10}, {" End ", 20}} {
		var err error
		d, _, err = edit.AddEvent(d, event.name, event.frame)
		require.NoError(t, err)
	}
	require.Len(t, d.Bindings, 4)
	require.Len(t, d.Tracks, 2)
	assert.Equal(t, []int{10, 20}, testkit.Frames(d.Tracks[0]))
	assert.Equal(t, doc.NameValue("End"), d.Tracks[0].Keys.At(1).Value)
	assert.Equal(t, doc.NameValue("Bell"), d.Tracks[1].Keys.At(0).Value)
	_, _, err := edit.AddEvent(d, " ", 0)
	require.EqualError(t, err, "give the event a name")
}

// The model is a vision mixer: a list with the camera of each frame, and the frames on which a shot starts.
func TestCuttingChangesOnlyTheCameraUpToTheNextCut(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d, live, cuts := threeCameras(), make([]int, 300), map[int]bool{}
		if rapid.Bool().Draw(t, "camera cuts") {
			d.Bindings = append(d.Bindings, doc.NewBinding("G", doc.BindingGlobal, ""))
			d.Tracks = append(d.Tracks, doc.NewTrack("Cuts", "", doc.TrackCamera, "G", doc.PathCameraCut,
				doc.Keyframe{ID: "0", Value: doc.NameValue("A")}, doc.Keyframe{ID: "1", Frame: 150, Value: doc.NameValue("C")}))
			cuts[150] = true
			for f := 150; f < len(live); f++ {
				live[f] = 2
			}
		}
		for range 5 {
			frame, camera := 50*rapid.IntRange(0, 5).Draw(t, "frame"), rapid.IntRange(0, 2).Draw(t, "camera")
			out, _, err := edit.CutTo(d, d.Bindings[camera].ID, float64(frame), doc.Optional[float64]{Value: float64(frame), Set: d.HasEdit()})
			if live[frame] == camera && d.HasEdit() {
				require.ErrorContains(t, err, "live on this frame already")
				continue
			}
			require.NoError(t, err)
			d, cuts[frame] = out, cuts[frame] || live[frame] != camera
			for f := frame; f < len(live) && (f == frame || !cuts[f]); f++ {
				live[f] = camera
			}
			scene := pose.Compile(engine.Compile(d), nil)
			require.Equal(t, 300, pose.EditLength(d))
			for f := 0; f < len(live); f += 25 {
				at := scene.EditFrame(float64(f))
				require.InDelta(t, f, at.Scene, 0)
				require.Equal(t, live[f], scene.Poser().Camera(at), "frame %d", f)
			}
		}
	})
}
