package edit_test

import (
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/engine"
	"cueline/internal/dev/testkit"
	"cueline/internal/pose"
)

// threeShots has the shots A, B and C, of 30 frames each, through cameras with those names.
func threeShots() *doc.Document {
	d := doc.New(doc.NewSequence("S", "", 30, 90))
	for i, id := range []string{"A", "B", "C"} {
		d.Bindings = append(d.Bindings, doc.NewBinding(id, doc.BindingCamera, id))
		d.Shots = append(d.Shots, doc.Shot{ID: id, CameraBindingID: id, InFrame: 30 * i, OutFrame: 30*i + 30})
	}
	return d
}

// accepted returns a function that gives an edit's document, which must be valid.
func accepted(t require.TestingT) func(*doc.Document, error) *doc.Document {
	return func(d *doc.Document, err error) *doc.Document {
		require.NoError(t, err)
		for issue := range engine.Validate(d).All() {
			require.NotEqual(t, engine.SeverityError, issue.Severity(), issue.Message)
		}
		return d
	}
}

// layout gives the camera of each shot, in brackets for a disabled one.
func layout(d *doc.Document) (text string) {
	for _, s := range d.Shots {
		if s.Disabled {
			text += "(" + s.CameraBindingID + ")"
		} else {
			text += s.CameraBindingID
		}
	}
	return text
}

func TestTakesStayWithTheirShot(t *testing.T) {
	ok := accepted(t)
	d := ok(edit.AddTake(threeShots(), 0, "C"))
	require.Equal(t, "C(A)BC", layout(d))
	require.Equal(t, "A Take 2", d.Shots[0].Name)
	require.Equal(t, 90, pose.EditLength(d))
	require.Equal(t, "A(C)BC", layout(ok(edit.UseTake(d, 1))))
	require.Equal(t, "BC(A)C", layout(edit.MoveShot(d, 0, 2)))
	require.Equal(t, "ABC", layout(ok(edit.DeleteShot(d, 0))))
	require.Equal(t, "C(A)CBC", layout(ok(edit.DuplicateShot(d, 0))))
	require.Equal(t, "C(A)C(A)BC", layout(ok(edit.SplitShot(d, 10))))
	rolled := ok(edit.RollShot(d, 2, edit.ShotIn, 5))
	require.Equal(t, []int{35, 30, 35}, []int{rolled.Shots[0].OutFrame, rolled.Shots[1].OutFrame, rolled.Shots[2].InFrame})
}

func TestABrokenTakeIsNoErrorUntilItIsUsed(t *testing.T) {
	d := threeShots()
	d.Shots[1].Disabled, d.Shots[1].OutFrame, d.Shots[1].CameraBindingID = true, 500, "Gone"
	accepted(t)(d, nil)
	_, err := edit.UseTake(d, 1)
	require.ErrorContains(t, err, "within the scene")
}

func TestBlendsFollowTheEditsOfShots(t *testing.T) {
	ok := accepted(t)
	blends := func(d *doc.Document) (all []int) {
		for _, s := range d.Shots {
			all = append(all, s.BlendFrames)
		}
		return append(all, d.BlendOutFrames)
	}
	d := ok(edit.OverlapShot(ok(edit.OverlapShot(ok(edit.SetBlend(threeShots(), 0, 4)), 1, -10)), 2, 6))
	require.Equal(t, []int{4, 10, 0, 6}, blends(d))
	require.Equal(t, []int{4, 0, 2, 6}, blends(ok(edit.OverlapShot(d, 1, 12))))
	require.Equal(t, []int{4, 30, 0, 6}, blends(ok(edit.SetBlend(d, 1, 99))))
	require.Equal(t, []int{4, 7, 0, 0, 6}, blends(ok(edit.SplitShot(d, 37))))
	require.Equal(t, []int{4, 0, 10, 6}, blends(edit.MoveShot(d, 2, 0)), "the blend from gameplay stays at the start")
	doubled, _, err := edit.ChangeTiming(d, edit.Timing{Rate: doc.NewFrameRate(60)}, edit.Refuse)
	require.Equal(t, []int{8, 20, 0, 12}, blends(ok(doubled, err)))
	stretched, _, err := edit.ChangeTiming(d, edit.Timing{From: 30, To: 60, Length: 60}, edit.Refuse)
	require.Equal(t, []int{4, 20, 0, 6}, blends(ok(stretched, err)))
}

func TestHitStopAndSlowMotionLeaveTheOtherFramesWhole(t *testing.T) {
	ok, d := accepted(t), threeShots()
	d.Bindings = append(d.Bindings, doc.NewBinding("G", doc.BindingGlobal, ""))
	key := func(id string, frame int, v float64) doc.Keyframe {
		return doc.Keyframe{ID: id, Frame: frame, Value: doc.FloatValue(v)}
	}
	fade := doc.NewTrack("Fade", "", doc.TrackProperty, "G", doc.PathFade, key("A", 80, 0), key("B", 90, 1))
	fade.OnEdit, d.Tracks = true, []*doc.Track{fade}
	d = ok(edit.AddHitStop(ok(edit.AddSlowMotion(d, 45)), 10))
	// The hit-stop adds 4 frames. The slow motion plays 5, 6 and 5 frames over 8, 24 and 8.
	for frame, want := range map[float64]float64{10: 10, 14: 10, 15: 11, 41: 37, 49: 42, 53: 43, 73: 48, 81: 53, 118: 90} {
		require.Equal(t, want, pose.EditOf(d).At(frame).Scene, frame)
	}
	require.Equal(t, []int{108, 118}, []int{d.Tracks[0].Keys.At(0).Frame, d.Tracks[0].Keys.At(1).Frame}, "the fade still ends the edit")

	later, _, err := edit.ChangeTiming(d, edit.Timing{From: 2, To: 2, Length: 5}, edit.Refuse)
	require.Equal(t, []doc.SpeedPoint{{Frame: 15, Speed: 1, HoldFrames: 4}}, ok(later, err).Shots[0].SpeedCurve)
	require.Equal(t, 123, pose.EditLength(later))
	doubled, _, err := edit.ChangeTiming(d, edit.Timing{Rate: doc.NewFrameRate(60)}, edit.Refuse)
	require.Equal(t, 86.0, pose.EditOf(ok(doubled, err)).At(106).Scene)
	shorter, _, err := edit.DeleteTime(d, 8, 12)
	require.Equal(t, 110, pose.EditLength(ok(shorter, err)), "the hit-stop goes with its frame")
}

func TestSplittingAndTrimmingACurveChangeNoPictureOrEvent(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		ok, d := accepted(t), threeShots()
		d.Shots = []doc.Shot{testkit.CurvedShot(t, "S", "A")}
		var keys []doc.Keyframe
		for frame := d.Shots[0].InFrame; frame <= d.Shots[0].OutFrame; frame++ {
			keys = append(keys, doc.Keyframe{Frame: frame, Value: doc.NameValue("E")})
		}
		events, whole, split := doc.NewTrack("E", "", doc.TrackEvent, "A", "", keys...), pose.EditOf(d), d
		for _, frame := range rapid.SliceOfNDistinct(rapid.IntRange(1, whole.Length()-1), 1, 4, rapid.ID).Draw(t, "cuts") {
			split = ok(edit.SplitShot(split, frame))
		}
		head := rapid.IntRange(1, whole.Length()-1).Draw(t, "head")
		trimmed := pose.EditOf(ok(edit.TrimShot(d, 0, edit.ShotIn, head)))
		require.Equal(t, whole.Length(), pose.EditLength(split))
		for frame := 0.0; frame <= float64(whole.Length()); frame += 0.5 {
			require.InDelta(t, whole.At(frame).Scene, pose.EditOf(split).At(frame).Scene, 1e-7, frame)
			require.InDelta(t, whole.At(max(frame, float64(head))).Scene, trimmed.At(frame-float64(head)).Scene, 1e-7, frame)
		}
		want, got := whole.Firings(events), pose.EditOf(split).Firings(events)
		require.Len(t, got, len(keys))
		for i := range want {
			require.Equal(t, want[i].Key, got[i].Key)
			require.InDelta(t, want[i].Frame, got[i].Frame, 1e-6)
		}
		require.Len(t, pose.EditOf(split).Sounds(events, func(*doc.Keyframe) float64 { return 9 }), len(keys), "no sound starts twice")
	})
}

func TestATrackThatMovesThroughASpeedChangeStaysOnItsClock(t *testing.T) {
	ok := accepted(t)
	d := ok(edit.AddHitStop(threeShots(), 10))
	moving := func(from, to int) (*doc.Document, error) {
		d.Tracks = []*doc.Track{doc.NewTrack("T", "", doc.TrackProperty, "A", "Value",
			doc.Keyframe{ID: "A", Frame: from, Value: doc.FloatValue(0)}, doc.Keyframe{ID: "B", Frame: to, Value: doc.FloatValue(1)})}
		return edit.SetOnEdit(d, 0, true, nil, edit.Refuse)
	}
	_, err := moving(5, 15)
	require.ErrorContains(t, err, "while the speed of the shot")
	frames := func(d *doc.Document) []int { return []int{d.Tracks[0].Keys.At(0).Frame, d.Tracks[0].Keys.At(1).Frame} }
	onEdit := ok(moving(12, 20))
	require.Equal(t, []int{16, 24}, frames(onEdit))
	require.Equal(t, []int{12, 20}, frames(ok(edit.SetOnEdit(onEdit, 0, false, nil, edit.Refuse))))
}
