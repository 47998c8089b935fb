package edit_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/engine"
	"cueline/internal/dev/testkit"
	"cueline/internal/model/euler"
)

const lap = 24

// swingPose is a leg that swings through straight down, 4° to one side on the way back and 4° to the other on the way forward.
func swingPose(frame float64) mgl64.Quat {
	phase := 2 * math.Pi * frame / lap
	sideways := mgl64.QuatRotate(mgl64.DegToRad(4*math.Sin(phase)), mgl64.Vec3{1, 0, 0})
	return sideways.Mul(euler.Quat(doc.Rotator{Pitch: -90 + 30*math.Cos(phase)}))
}

// swing has that motion on each frame. Like an imported track, it ends in its first orientation with other angles.
func swing(t require.TestingT) *doc.Document {
	var frames []int
	var values []doc.Value
	r := doc.Rotator{Pitch: -60}
	for frame := range lap + 1 {
		upright := euler.FromQuat(swingPose(float64(frame)))
		r = euler.WholeTurns(upright, r).Of(upright)
		if frame > 3*lap/4 {
			r = euler.WholeTurns(euler.Flipped(upright), values[frame-1].Rotator()).Of(euler.Flipped(upright))
		}
		frames, values = append(frames, frame), append(values, doc.RotatorValue(r.Pitch, r.Yaw, r.Roll))
	}
	require.InDelta(t, -120, values[lap].Rotator().Pitch, 1e-9)
	d := testkit.OneTrack(frames, values...)
	d.Tracks[0].Path = doc.PathRotation
	return d
}

// poseAt samples the rotation that d's one Rotator track, or its three channels, give.
func poseAt(d *doc.Document, frame float64) mgl64.Quat {
	if len(d.Tracks) == 1 {
		return euler.Quat(testkit.ValueAt(d, frame).Rotator())
	}
	at := func(track int) float64 { return samplerOf(d, track).Float(frame) }
	return euler.Quat(doc.Rotator{Pitch: at(0), Yaw: at(1), Roll: at(2)})
}

// swingOf returns how far a leg's direction goes sideways and forwards, and its fastest turn in a frame, all in degrees.
func swingOf(d *doc.Document, last float64) (sideways, forwards, fastest float64) {
	for frame := 0.0; frame < last; frame += 0.125 {
		pose := poseAt(d, frame)
		leg := pose.Rotate(mgl64.Vec3{1, 0, 0})
		sideways = max(sideways, mgl64.RadToDeg(math.Asin(math.Abs(leg.Y()))))
		forwards = max(forwards, mgl64.RadToDeg(math.Asin(math.Abs(leg.X()))))
		fastest = max(fastest, 8*euler.Angle(pose, poseAt(d, frame+0.125)))
	}
	return sideways, forwards, fastest
}

// inEachForm runs a test on a rotation as one track, as channels, and as channels with keys of their own.
func inEachForm(t *testing.T, d *doc.Document, test func(t *testing.T, d *doc.Document)) {
	split, ids, err := edit.SplitChannels(d, "T")
	require.NoError(t, err)
	uneven := must(t)(edit.DeleteKeys(split, doc.NewKeySet(doc.KeyRef{Track: ids[2], Key: "K12"})))
	for name, d := range map[string]*doc.Document{"joined": d, "split": split, "uneven": uneven} {
		t.Run(name, func(t *testing.T) { test(t, d) })
	}
}

func TestALoopThatEndsInItsFirstOrientationIsAlreadySeamless(t *testing.T) {
	inEachForm(t, swing(t), func(t *testing.T, d *doc.Document) {
		out := must(t)(edit.MakeSeamless(d, allKeys(d)))
		for frame := 0.0; frame <= lap; frame += 0.25 {
			require.Less(t, euler.Angle(poseAt(d, frame), poseAt(out, frame)), 0.3, frame)
		}
	})
}

func TestAnOffsetOrRepeatedRotationPlaysTheSameOrientations(t *testing.T) {
	inEachForm(t, swing(t), func(t *testing.T, d *doc.Document) {
		out, cycled := must(t)(edit.OffsetCycle(d, allKeys(d), 9)), cycling(t, d, doc.ExtrapolateCycleWithOffset)
		repeated, _, err := edit.RepeatKeys(t.Context(), d, allKeys(d), edit.Refuse)
		require.NoError(t, err)
		for frame := 0.0; frame <= lap; frame += 0.25 {
			require.Less(t, euler.Angle(poseAt(d, math.Mod(frame+lap-9, lap)), poseAt(out, frame)), 1e-4, frame)
			require.Less(t, euler.Angle(poseAt(d, frame), poseAt(repeated, frame+lap)), 1e-4, frame)
			require.Less(t, euler.Angle(poseAt(d, frame), poseAt(cycled, frame+lap)), 1e-4, frame)
		}
	})
	spin := testkit.OneTrack([]int{0, 40}, doc.RotatorValue(0, 0, 0), doc.RotatorValue(0, 360, 0))
	later := must(t)(edit.OffsetCycle(spin, allKeys(spin), 10))
	assert.InDelta(t, -4.5, testkit.ValueAt(later, 9.5).Rotator().Yaw, 1e-9)
}

func TestASmoothedSwingIsTheSameSwingButSofter(t *testing.T) {
	inEachForm(t, swing(t), func(t *testing.T, d *doc.Document) {
		for _, strength := range []float64{0.1, 0.5, 1} {
			out := must(t)(edit.Smooth(d, allKeys(d), strength))
			require.True(t, engine.Validate(out).Valid())
			sideways, forwards, fastest := swingOf(out, lap)
			assert.Less(t, sideways, 4.6, strength)
			assert.InDelta(t, 30, forwards, 0.5, "the ends stay")
			assert.Less(t, fastest, 14.0, "the swing's own is 7.9° a frame")
			assert.Less(t, euler.Angle(swingPose(lap), poseAt(out, lap)), 1e-4)
		}
	})
}

func TestSmoothingPartOfARotationLeavesTheRestOfItsMotion(t *testing.T) {
	d := swing(t)
	_, _, before := swingOf(d, lap)
	testkit.Property(t, func(t *rapid.T) {
		first := rapid.IntRange(0, lap-2).Draw(t, "first")
		last, keys := rapid.IntRange(first+2, lap).Draw(t, "last"), doc.KeySet{}
		for i := first; i <= last; i++ {
			keys.Add(key(d.Tracks[0].Keys.At(i).ID))
		}
		out, err := edit.Smooth(d, keys, testkit.Number(t, 0.05, 1))
		require.NoError(t, err)
		for frame := 0.0; frame <= lap; frame += 0.5 {
			if frame <= float64(first) || frame >= float64(last) {
				require.Less(t, euler.Angle(poseAt(d, frame), poseAt(out, frame)), 1e-4, frame)
			}
		}
		_, _, fastest := swingOf(out, lap)
		require.LessOrEqual(t, fastest, before+1e-6)
	})
}

func TestAScaledSwingKeepsItsPlane(t *testing.T) {
	inEachForm(t, swing(t), func(t *testing.T, d *doc.Document) {
		out := must(t)(edit.ScaleMotion(d, allKeys(d), edit.Scale{Time: 1, Value: 0.5}, edit.Refuse))
		assert.Less(t, euler.Angle(euler.Quat(doc.Rotator{Pitch: -60}), poseAt(out, lap/2)), 0.5, "half of -120°")
		assert.Less(t, euler.Angle(euler.Quat(doc.Rotator{Pitch: -30}), poseAt(out, lap)), 1e-4)
		sideways, _, _ := swingOf(out, lap)
		assert.Less(t, sideways, 4.0)
	})
}

func TestTweeningARotationTakesTheShortestWay(t *testing.T) {
	halfWay := func(a, b doc.Value) doc.Rotator {
		d := testkit.OneTrack([]int{0, 10}, a, b)
		return testkit.ValueAt(must(t)(edit.Tween(d, testkit.Keys("K0"), 0.5)), 0).Rotator()
	}
	overThePole := halfWay(doc.RotatorValue(60, 0, 0), doc.RotatorValue(80, 180, 180))
	assert.Less(t, euler.Angle(euler.Quat(doc.Rotator{Pitch: 80}), euler.Quat(overThePole)), 1e-6, "between 60° and 100°")
	assert.Equal(t, doc.Rotator{Yaw: 180}, halfWay(doc.RotatorValue(0, 170, 0), doc.RotatorValue(0, -170, 0)))
	assert.Equal(t, doc.Rotator{Yaw: 360}, halfWay(doc.RotatorValue(0, 0, 0), doc.RotatorValue(0, 720, 0)), "a spin keeps its turns")
	camera := halfWay(doc.RotatorValue(0, 0, 0), doc.RotatorValue(-40, 90, 0))
	assert.Equal(t, doc.Rotator{Pitch: -20, Yaw: 45}, camera, "a camera stays level")
	want := mgl64.QuatSlerp(mgl64.QuatIdent(), euler.Quat(doc.Rotator{Pitch: 40, Yaw: 90, Roll: 50}), 0.5)
	assert.Less(t, euler.Angle(want, euler.Quat(halfWay(doc.RotatorValue(0, 0, 0), doc.RotatorValue(40, 90, 50)))), 1e-6)
}

func TestSmoothingTellsWrappedAnglesFromSpins(t *testing.T) {
	for _, c := range []struct{ yaws, want []float64 }{
		{[]float64{160, 170, -180, -170, -160}, []float64{160, 170, 180, 190, 200}},
		{[]float64{0, 300, 600, 900, 1200}, []float64{0, 300, 600, 900, 1200}},
	} {
		var values []doc.Value
		for _, yaw := range c.yaws {
			values = append(values, doc.RotatorValue(0, yaw, 0))
		}
		d := testkit.OneTrack([]int{0, 10, 20, 30, 40}, values...)
		out := must(t)(edit.Smooth(d, allKeys(d), 1))
		for i, want := range c.want {
			assert.InDelta(t, want, out.Tracks[0].Keys.At(i).Value.Rotator().Yaw, 1e-9)
		}
	}
}

func TestSmoothingFreeTangentsGivesASmoothSpeed(t *testing.T) {
	for _, mode := range []doc.TangentMode{doc.TangentBroken, doc.TangentAligned} {
		// Handles placed for a zigzag about a line of slope 2.
		d := withMode(t, withMode(t, testkit.Floats(0, 0, 10, 40, 20, 20, 30, 80, 40, 60, 50, 120, 60, 120), doc.TangentLinear), mode)
		out := must(t)(edit.Smooth(d, allKeys(d), 1))
		for frame := 0.5; frame < 60; frame += 0.5 {
			slopes := slopesAt(out, frame)
			require.InDelta(t, slopes[0], slopes[1], 1e-3, frame)
			require.InDelta(t, 2, slopes[0], 0.4, frame)
		}
	}
}
