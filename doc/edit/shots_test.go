package edit_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/engine"
	"cueline/internal/dev/testkit"
	"cueline/internal/model/timemap"
	"cueline/internal/pose"
)

// cutScene is a scene of 120 frames with a camera on the move, and any shots.
func cutScene(t *rapid.T) *doc.Document {
	d := doc.New(doc.NewSequence("S", "", 30, 120))
	d.Bindings = []doc.Binding{doc.NewBinding("A", doc.BindingCamera, "A"), doc.NewBinding("B", doc.BindingCamera, "B")}
	d.Tracks = []*doc.Track{doc.NewTrack("T", "", doc.TrackTransform, "A", doc.PathLocation,
		doc.Keyframe{ID: "K0", Value: doc.VectorValue(0, 0, 0)}, doc.Keyframe{ID: "K1", Frame: 120, Value: doc.VectorValue(1200, 0, 0)})}
	for i := range rapid.IntRange(2, 5).Draw(t, "shots") {
		s := doc.Shot{ID: fmt.Sprint("Shot", i), CameraBindingID: testkit.Pick(t, "A", "B"), InFrame: rapid.IntRange(0, 120).Draw(t, "in")}
		s.OutFrame = rapid.IntRange(s.InFrame, 120).Draw(t, "out")
		if s.InFrame == s.OutFrame || rapid.Bool().Draw(t, "retimed") {
			s.LengthFrames = doc.Some(rapid.IntRange(1, 90).Draw(t, "length"))
		}
		d.Shots = append(d.Shots, s)
	}
	return d
}

func TestShotEditsMoveNoKeyAndLeaveASoundEdit(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		d := cutScene(t)
		before, shot := testkit.Encode(t, d), rapid.IntRange(0, len(d.Shots)-1)
		i, frames, end := shot.Draw(t, "shot"), rapid.IntRange(-300, 300).Draw(t, "frames"), edit.ShotEnd(rapid.Bool().Draw(t, "end"))
		check := func(out *doc.Document, err error) {
			require.NoError(t, err)
			require.Equal(t, d.Sequence, out.Sequence)
			for issue := range engine.Compile(out).Report().All() {
				require.NotContains(t, []engine.IssueType{engine.InvalidShot, engine.UnknownShotCamera}, issue.Type, issue.Message)
			}
		}
		check(edit.TrimShot(d, i, end, frames))
		check(edit.RollShot(d, 0, edit.ShotOut, frames))
		check(edit.DuplicateShot(d, i))
		check(edit.DeleteShot(d, i))
		check(edit.MoveShot(d, i, shot.Draw(t, "to")), nil)
		if d.Shots[i].InFrame < d.Duration {
			check(edit.SetShotSpeed(d, i, testkit.Pick(t, 0, 0.25, 1, 300)))
		}
		frozen, at, err := edit.InsertFreeze(d, rapid.IntRange(0, pose.EditLength(d)).Draw(t, "frame"), 30)
		check(frozen, err)
		require.Equal(t, pose.EditLength(d)+30, pose.EditLength(frozen))
		require.Zero(t, timemap.ShotSpeed(frozen.Shots[at]))
		require.Equal(t, before, testkit.Encode(t, d), "the source is not written to")
	})
}

func TestSplittingAShotKeepsThePicture(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		d := cutScene(t)
		first := d.Shots[0]
		if first.Length() == 1 {
			return
		}
		frame := rapid.IntRange(1, first.Length()-1).Draw(t, "frame")
		out, err := edit.SplitShot(d, frame)
		require.NoError(t, err)
		require.Len(t, out.Shots, len(d.Shots)+1)
		require.Equal(t, pose.EditLength(d), pose.EditLength(out))
		reach := 5 + 1e-9 // half a frame of the camera's travel
		if frame*(first.OutFrame-first.InFrame)%first.Length() == 0 {
			reach = 1e-9
		}
		was, is := pose.Compile(engine.Compile(d), nil).Poser(), pose.Compile(engine.Compile(out), nil).Poser()
		for g := range pose.EditLength(d) + 1 {
			a, b := was.Scene().EditFrame(float64(g)), is.Scene().EditFrame(float64(g))
			require.LessOrEqual(t, math.Abs(was.Pose(0, a).Origin[0]-is.Pose(0, b).Origin[0]), reach, "frame %d", g)
			require.Equal(t, was.Camera(a), is.Camera(b))
		}
	})
}

func TestATrimWithNoRippleKeepsTheLength(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		d := cutScene(t)
		i, frames := rapid.IntRange(1, len(d.Shots)-1).Draw(t, "shot"), rapid.IntRange(-300, 300).Draw(t, "frames")
		out, err := edit.RollShot(d, i, edit.ShotIn, frames)
		require.NoError(t, err)
		require.Equal(t, pose.EditLength(d), pose.EditLength(out))
		require.Equal(t, d.Shots[i-1].InFrame, out.Shots[i-1].InFrame)
		require.Equal(t, d.Shots[i].OutFrame, out.Shots[i].OutFrame)
	})
}

func TestShotTiming(t *testing.T) {
	// Its shots are 90..110, 1..60, 60..70 over 40 frames, a freeze of 6 on 70, and 55..120.
	d := testkit.Open(t, testkit.Scenes(t, "edited"))
	timing := func(out *doc.Document, err error) (all [][3]int) {
		require.NoError(t, err)
		for _, s := range out.Shots {
			all = append(all, [3]int{s.InFrame, s.OutFrame, s.Length()})
		}
		return all
	}
	require.Equal(t, [3]int{90, 120, 30}, timing(edit.TrimShot(d, 0, edit.ShotOut, 50))[0], "it stops at the scene's end")
	require.Equal(t, [3]int{109, 110, 1}, timing(edit.TrimShot(d, 0, edit.ShotIn, 50))[0])
	require.Equal(t, [3]int{58, 70, 48}, timing(edit.TrimShot(d, 2, edit.ShotIn, -8))[2], "it keeps its speed")
	require.Equal(t, [3]int{70, 70, 10}, timing(edit.TrimShot(d, 3, edit.ShotOut, 4))[3])
	require.Equal(t, [][3]int{{1, 68, 67}, {62, 70, 32}}, timing(edit.RollShot(d, 1, edit.ShotOut, 8))[1:3])
	require.Equal(t, [3]int{90, 110, 40}, timing(edit.SetShotSpeed(d, 0, 0.5))[0])
	require.Equal(t, [3]int{90, 90, 20}, timing(edit.SetShotSpeed(d, 0, 0))[0])
	require.Equal(t, [3]int{70, 76, 6}, timing(edit.SetShotSpeed(d, 3, 1))[3])

	copied, _ := edit.DuplicateShot(d, 0)
	copied, _ = edit.DuplicateShot(copied, 1)
	require.Equal(t, []string{"Teaser 2", "Teaser 3"}, []string{copied.Shots[1].Name, copied.Shots[2].Name})

	refusal := func(_ *doc.Document, err error) error { return err }
	require.ErrorContains(t, refusal(edit.RollShot(d, 0, edit.ShotIn, 1)), "no shot lies beyond")
	require.ErrorContains(t, refusal(edit.SplitShot(d, 20)), "inside a shot")
	require.ErrorContains(t, refusal(edit.SetShotSpeed(d, 0, 1e-300)), "over the limit")
	require.ErrorContains(t, refusal(edit.SetShotSpeed(d, 0, -1)), "below zero")
	require.ErrorIs(t, refusal(edit.AddShot(d, 0, "Hero", doc.FrameRange{End: 9})), edit.ErrNoCamera)
}

func TestShotsFromCutsFilmAsTheCutsDid(t *testing.T) {
	walk, uncut := testkit.WalkShot(t), testkit.Open(t, testkit.Scenes(t, "crane"))
	for _, d := range []*doc.Document{walk, uncut} {
		out, err := edit.ShotsFromCuts(engine.Compile(d))
		require.NoError(t, err)
		require.NotEmpty(t, out.Shots)
		require.Equal(t, d.Duration, pose.EditLength(out))
		was, is := pose.Compile(engine.Compile(d), nil).Poser(), pose.Compile(engine.Compile(out), nil).Poser()
		for frame := range d.Duration {
			at := is.Scene().EditFrame(float64(frame))
			require.InDelta(t, frame, at.Scene, 1e-9)
			require.Equal(t, was.Camera(was.Scene().Frame(at.Scene)), is.Camera(at))
		}
	}
}
