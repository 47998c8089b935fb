package edit_test

import (
	"math"
	"slices"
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

// lasting leaves out the deviations that end: those of Frame rigs and foot locks.
func lasting(deviations []edit.Deviation) []edit.Deviation {
	return slices.DeleteFunc(slices.Clone(deviations), func(d edit.Deviation) bool { return d.Until > 0 })
}

// excused reports whether a binding's place, and its joints, are reported to differ on a frame, or follow what is.
func excused(d *doc.Document, id string, frame int, reported []edit.Deviation, followers ...string) (place, joints bool) {
	b, found := d.FindBinding(id)
	if !found || slices.Contains(followers, id) { // two may aim at each other
		return false, false
	}
	for _, r := range reported {
		if r.BindingID == id && r.Until > 0 && float64(frame) >= r.Frame && float64(frame) <= r.Until {
			place, joints = place || r.RigID != "", true
		}
	}
	followed := []string{b.Parent}
	for _, r := range b.Rigs {
		followed = append(append(followed, r.TargetBindingID), r.Subjects...)
	}
	for _, other := range followed {
		if _, differs := excused(d, other, frame, reported, append(followers, id)...); differs {
			return true, true
		}
	}
	return place, joints
}

// withEveryCameraSeen drops the shots, since a Frame rig is not reported where no shot shows it.
func withEveryCameraSeen(d *doc.Document) *doc.Document {
	if slices.ContainsFunc(d.Bindings, func(b doc.Binding) bool {
		return slices.ContainsFunc(b.Rigs, func(r doc.Rig) bool { return r.Kind == doc.RigFrame })
	}) {
		d = d.Clone()
		d.Shots, d.BlendOutFrames = nil, 0
		d.Tracks = slices.DeleteFunc(slices.Clone(d.Tracks), func(t *doc.Track) bool { return t.OnEdit })
	}
	return d
}

// requireSamePoses checks that each binding, and a hand and a foot of each model, is on every frame where it was on source's,
// but for what is reported.
func requireSamePoses(
	t require.TestingT, before, after *doc.Document, reported []edit.Deviation, within float64, source func(frame int) (float64, bool),
) {
	models := pose.Files("")
	was, is := pose.Compile(engine.Compile(before), models).Poser(), pose.Compile(engine.Compile(after), models).Poser()
	for frame := range after.Duration + 1 {
		old, check := source(frame)
		if !check {
			continue
		}
		then, now := was.Scene().Frame(old), is.Scene().Frame(float64(frame))
		for i, b := range before.Bindings {
			same := func(what string, want, got pose.Pose) {
				for _, point := range [...][3]float64{{}, {10, 0, 0}, {0, 10, 0}} {
					if off := want.Point(point).Sub(got.Point(point)).Len(); !(off <= within) {
						require.Failf(t, "the motion changed", "%s %s is %g cm off on frame %d", b.ID, what, off, frame)
					}
				}
			}
			place, joints := excused(before, b.ID, frame, reported)
			if !place {
				same("", was.Pose(i, then), is.Pose(i, now))
			}
			for _, node := range []string{"hand.r", "foot.l"} {
				if want, has := was.Node(i, node, then); has && !joints {
					got, _ := is.Node(i, node, now)
					same(node, want, got)
				}
			}
		}
	}
}

// afterInserting leaves out the inserted time and its first frame, where a clip that starts there has not started yet.
func afterInserting(from, length int) func(int) (float64, bool) {
	return func(frame int) (float64, bool) {
		if frame < from {
			return float64(frame), true
		}
		return float64(frame - length), frame >= from+length
	}
}

func TestTheDuelPlaysTheSameAroundInsertedTime(t *testing.T) {
	d := withEveryCameraSeen(duel(t))
	for _, from := range []int{100, 120, 152, 200, 250, 255, 270} {
		out, deviations := retimed(t, d, edit.Timing{From: from, To: from, Length: 31, KeepMotion: true})
		assert.Empty(t, lasting(deviations))
		requireSamePoses(t, d, out, deviations, 1e-4, func(frame int) (float64, bool) {
			return float64(min(frame, from) + max(frame-from-31, 0)), true
		})
	}
}

func TestTheDuelPlaysTheSameAtHalfSpeed(t *testing.T) {
	d := withEveryCameraSeen(duel(t))
	out, deviations := retimed(t, d, edit.Timing{From: 100, To: 251, Length: 302, KeepMotion: true})
	assert.Empty(t, lasting(deviations))
	// Damping follows a target that is sampled twice as often.
	requireSamePoses(t, d, out, deviations, 0.05, func(frame int) (float64, bool) {
		return float64(frame) - float64(min(max(frame-100, 0), 302))/2, true
	})
}

func TestInsertingTimeKeepsTheMotionOfAnyScene(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		d, from, length := testkit.Scene(t), rapid.IntRange(1, 89).Draw(t, "from"), rapid.IntRange(1, 40).Draw(t, "length")
		withoutJumpingCycles(d)
		withoutBlendsAcross(d, from)
		d = withEveryCameraSeen(d)
		out, deviations, err := edit.ChangeTiming(d, edit.Timing{From: from, To: from, Length: length, KeepMotion: true}, edit.Refuse)
		require.NoError(t, err)
		require.Empty(t, lasting(deviations))
		requireSamePoses(t, d, out, deviations, 0.1, afterInserting(from, length))
	})
}

func withoutRigs(d *doc.Document, kinds ...doc.RigKind) *doc.Document {
	for i := range d.Bindings {
		for n, rig := range slices.Backward(d.Bindings[i].Rigs) {
			if slices.Contains(kinds, rig.Kind) {
				d, _ = edit.DeleteRig(d, i, n)
			}
		}
	}
	return d
}

// withoutBlendsAcross leaves out the ease of each Attach that an edit on a frame would interrupt.
func withoutBlendsAcross(d *doc.Document, frame int) {
	for _, b := range d.Bindings {
		for i := range b.Rigs {
			if r := &b.Rigs[i]; r.StartFrame < frame && frame < r.StartFrame+r.BlendFrames {
				r.BlendFrames = 0
			}
		}
	}
}

func TestInsertedTimeStretchesAndReportsOnlyABlendThatItInterrupts(t *testing.T) {
	d := doc.New(doc.NewSequence("S", "", 30, 100))
	d.Bindings = []doc.Binding{doc.NewBinding("B", doc.BindingEntity, "B")}
	d.Bindings[0].Rigs = []doc.Rig{{ID: "R", Kind: doc.RigAttach, Weight: 1, StartFrame: 20, BlendFrames: 10}}
	for from, want := range map[int][3]int{10: {25, 10, 0}, 24: {20, 15, 1}, 30: {20, 10, 0}} {
		out, deviations, err := edit.ChangeTiming(d, edit.Timing{From: from, To: from, Length: 5, KeepMotion: true}, edit.Refuse)
		require.NoError(t, err)
		r := out.Bindings[0].Rigs[0]
		require.Equal(t, want, [3]int{r.StartFrame, r.BlendFrames, len(deviations)}, from)
	}
}

// withoutJumpingCycles leaves out what keys on whole frames cannot represent: the jump between two cycles.
func withoutJumpingCycles(d *doc.Document) {
	for _, track := range d.Tracks {
		for _, mode := range []*doc.Extrapolation{&track.Before, &track.After} {
			if *mode == doc.ExtrapolateCycle || *mode == doc.ExtrapolateOscillate {
				*mode = doc.ExtrapolateCycleWithOffset
			}
		}
	}
}

func TestDeletingTimeKeepsClipsAndShakes(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		d, from, span := testkit.Scene(t), rapid.IntRange(0, 50).Draw(t, "from"), rapid.IntRange(1, 39).Draw(t, "span")
		withoutJumpingCycles(d)
		withoutBlendsAcross(d, from)
		d = withEveryCameraSeen(d)
		// The others depend on what happened in the deleted time.
		d = withoutRigs(d, doc.RigLookAt, doc.RigPath)
		out, deviations, err := edit.DeleteTime(d, from, from+span)
		require.NoError(t, err)
		requireSamePoses(t, d, out, deviations, 0.1, func(frame int) (float64, bool) {
			if frame < from {
				return float64(frame), true
			}
			return float64(frame + span), len(lasting(deviations)) == 0
		})
	})
}

func TestAShakeThatIsYetToStartNeedsNoTrack(t *testing.T) {
	d := duel(t)
	out, _ := retimed(t, d, edit.Timing{From: 120, To: 120, Length: 31, KeepMotion: true})
	side, _ := out.FindBinding("Binding.Side")
	assert.InDelta(t, -9*31/30.0, side.Rigs[1].Phase, 1e-9)
	assert.False(t, slices.ContainsFunc(out.Tracks, func(t *doc.Track) bool { return t.Path == "Rig.Shake.phase" }))
}

func TestANewRateKeepsTheLengthOfTheEdit(t *testing.T) {
	d := testkit.Open(t, testkit.Path("testdata", "cases", "scene-faults", "rate-edit.json"))
	out, _ := retimed(t, d, edit.Timing{Rate: doc.NewFrameRate(25), KeepMotion: true})
	assert.Equal(t, 100, pose.EditLength(out))
	assert.Equal(t, []int{50, 100}, testkit.Frames(out.Tracks[0]))
	for _, fps := range []float64{24, 25, 50, 12} {
		out, _ = retimed(t, duel(t), edit.Timing{Rate: doc.NewFrameRate(fps), KeepMotion: true})
		assert.Equal(t, int(math.Round(336*fps/30)), pose.EditLength(out))
		assert.True(t, engine.Validate(out).Valid(), fps)
	}
}

func TestATimeEditReportsTheFrameRigsAndTheFeetThatItDisturbs(t *testing.T) {
	d := doc.New(doc.NewSequence("S", "", 30, 400))
	d.Bindings = []doc.Binding{doc.NewBinding("Hero", doc.BindingEntity, "H"), doc.NewBinding("Camera", doc.BindingCamera, "C")}
	walk, frame := doc.NewClip("Walk", "Walk", 20, 80), doc.NewRig("Frame", doc.RigFrame)
	walk.MatchStride, frame.Subjects = true, []string{"Hero"}
	d.Bindings[0].Model, d.Bindings[0].Clips, d.Bindings[1].Rigs = "cueline:figure", []doc.Clip{walk}, []doc.Rig{frame}
	d.Shots = []doc.Shot{{ID: "A", CameraBindingID: "Camera", OutFrame: 250}}
	for from, want := range map[int][]string{
		50: {
			"Hero may plant its feet elsewhere on frames 20 to 120",
			`the rig "Frame" of Camera may frame its subjects differently on frames 19 to 91`,
		},
		200: {`the rig "Frame" of Camera may frame its subjects differently on frames 169 to 241`},
		300: nil,
	} {
		_, deviations := retimed(t, d, edit.Timing{From: from, To: from, Length: 10, KeepMotion: true})
		var got []string
		for _, deviation := range deviations {
			got = append(got, deviation.String())
		}
		assert.Equal(t, want, got, from)
	}
}
