package session_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"cueline/doc"
	"cueline/engine"
	"cueline/engine/bake"
	public "cueline/engine/pose"
	"cueline/internal/dev/testkit"
	"cueline/internal/editor/session"
	"cueline/internal/pose"
)

// editedScene has the shots 90..110, 1..60, 60..70 over 40 frames, a freeze of 6 on 70, and 55..120.
// They start on the edit's frames 0, 20, 79, 119 and 125.
func editedScene(t *testing.T) *doc.Document {
	return testkit.Open(t, testkit.Scenes(t, "edited"))
}

// firedThrough plays a frame at a time, and lists each event with the frame of the clock.
func firedThrough(t require.TestingT, transport *session.Transport) (fired []string) {
	transport.Seek(0)
	earlier, _ := transport.Events()
	require.NoError(t, transport.Play(engine.Forward))
	for frame := 0; transport.Clock().Status == engine.Playing; frame++ {
		transport.Tick(0.5 / 30)
		events, _ := transport.Events()
		for _, event := range events[len(earlier)+len(fired):] {
			fired = append(fired, fmt.Sprint(event.Value.Text(), "@", int(transport.Clock().Frame)))
		}
	}
	return fired
}

func TestTheEditFiresEachEventOnceUnlessItIsCosmetic(t *testing.T) {
	require.Equal(t, []string{"At0@0", "At100@10", "At30@49", "At61@83", "At62@87"}, firedThrough(t, session.New(editedScene(t)).Transport()))
	cosmetic := editedScene(t)
	cosmetic.Tracks[4].Cosmetic = true
	transport := session.New(cosmetic).Transport()
	require.Equal(t, []string{"At100@10", "At30@49", "At61@83", "At62@87", "At61@131", "At62@132", "At100@170"}, firedThrough(t, transport))
	require.NoError(t, transport.SetOnEdit(false))
	require.Equal(t, []string{"At0@0", "At30@30", "At61@61", "At62@62", "At100@100"}, firedThrough(t, transport))
}

func TestTheEditFiresWhatItsExportHolds(t *testing.T) {
	source := editedScene(t)
	testkit.Property(t, func(r *rapid.T) {
		d := source.Clone()
		d.Shots, d.Bindings, d.Origin = nil, []doc.Binding{doc.NewBinding("Eye", doc.BindingCamera, "Eye"), d.Bindings[3]}, doc.Origin{}
		for i := range rapid.IntRange(1, 4).Draw(r, "shots") {
			in := testkit.Pick(r, 0, 30, 55, 61, 62, 100)
			d.Shots = append(d.Shots, doc.Shot{
				ID: fmt.Sprint(i), CameraBindingID: "Eye", InFrame: in, OutFrame: max(in, testkit.Pick(r, 30, 61, 62, 100, 120)),
				LengthFrames: doc.Some(rapid.IntRange(1, 20).Draw(r, "length")),
			})
		}
		music := doc.NewTrack("Music", "", doc.TrackEvent, "Global", "Music", doc.Keyframe{ID: "M", Frame: 1, Value: doc.NameValue("Theme")})
		music.OnEdit, d.Tracks = true, []*doc.Track{d.Tracks[4], music}
		export, err := bake.ExportScene(t.Context(), public.Compile(engine.Compile(d), nil), doc.ExportSettings{Oversample: 1})
		require.NoError(r, err)
		var want []string
		for _, track := range export.Document.Tracks {
			for _, k := range track.Keys.All() {
				if track.Type == doc.TrackEvent {
					want = append(want, fmt.Sprint(k.Value.Text(), "@", k.Frame))
				}
			}
		}
		transport := session.New(d).Transport()
		require.ElementsMatch(r, want, firedThrough(r, transport))
		require.NoError(r, transport.SetOnEdit(false))
		require.False(r, slices.Contains(firedThrough(r, transport), "Theme@1"), "the scene has no place for it")
	})
}

func TestThePlayheadOnBothClocks(t *testing.T) {
	s := session.New(editedScene(t))
	transport := s.Transport()
	transport.Seek(88)
	require.Equal(t, pose.Time{Scene: 62.25, Edit: 88, Shot: 2}, transport.Time())
	require.Equal(t, 62, transport.FrameOf(&doc.Track{}))
	require.Equal(t, 88, transport.FrameOf(&doc.Track{OnEdit: true}))

	s.Scrub(65)
	require.Equal(t, pose.Time{Scene: 65, Edit: 99, Shot: 2}, transport.Time())
	require.True(t, transport.OnEdit(), "the shot in view shows that frame")
	transport.SeekOn(&doc.Track{OnEdit: true}, 65)
	require.Equal(t, pose.Time{Scene: 46, Edit: 65, Shot: 1}, transport.Time())
	transport.SeekOn(&doc.Track{}, 80)
	require.False(t, transport.OnEdit())

	transport.SeekEdit(135)
	require.NoError(t, transport.SetOnEdit(false))
	require.Equal(t, pose.Time{Scene: 65, Edit: 135, Shot: 4}, transport.Time(),
		"the picture stays, though an earlier shot shows the frame too")
	transport.EnterShot(3)
	require.Equal(t, pose.Time{Scene: 70, Edit: 119, Shot: 3}, transport.Time())

	transport.SeekEdit(190)
	for range 5 {
		require.NoError(t, session.Shots(s).Delete())
		require.LessOrEqual(t, transport.Clock().Frame, float64(transport.Length()))
	}
	require.ErrorIs(t, transport.SetOnEdit(true), session.ErrNoShots)
}

func TestSteppingThroughTheEditStopsAtKeysAndCuts(t *testing.T) {
	transport := session.New(editedScene(t)).Transport()
	beats := func(t *doc.Track) bool { return t.Type == doc.TrackEvent }
	stops := []float64{0, 10, 20, 49, 79, 83, 87, 119, 125, 131, 132, 170, 190}
	for _, stop := range stops[1:] {
		transport.StepToKey(true, beats)
		require.InDelta(t, stop, transport.Clock().Frame, 0)
	}
	for _, stop := range slices.Backward(stops[:len(stops)-1]) {
		transport.StepToKey(false, beats)
		require.InDelta(t, stop, transport.Clock().Frame, 0)
	}
}

func TestKeysGoOnTheirTracksOwnFrames(t *testing.T) {
	d := editedScene(t)
	d.Tracks[2].OnEdit = true // it rises from 5 to 20 over 120 frames
	s := session.New(d)
	s.Transport().Seek(88)
	require.InDelta(t, 16, s.ValueAtPlayhead(2).Channels()[0], 1e-9)
	for track, want := range map[int][]int{1: {10, 62, 120}, 2: {0, 88, 120}} {
		s.SelectTrack(track, false)
		require.NoError(t, s.Keys().InsertAtPlayhead())
		require.Equal(t, want, testkit.Frames(s.Track()))
	}
}
