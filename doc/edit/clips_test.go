package edit_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/engine"
	"cueline/internal/character/builtin"
	"cueline/internal/dev/testkit"
	"cueline/internal/model/timing"
	"cueline/internal/pose"
)

var figureFiles = pose.Files("")

// walkSeconds is the length of the figure's walks.
const walkSeconds = 1

func figurePlaying(clips ...doc.Clip) *doc.Document {
	d := doc.New(doc.NewSequence("S", "", 30, 200))
	d.Bindings = []doc.Binding{doc.NewBinding("B", doc.BindingEntity, "B")}
	d.Bindings[0].Model, d.Bindings[0].Clips = builtin.Figure, clips
	return d
}

// leftFoot returns where that joint is on each frame.
func leftFoot(t require.TestingT, d *doc.Document) func(frame float64) []float64 {
	scene := pose.Compile(engine.Compile(d), figureFiles)
	return func(frame float64) []float64 {
		foot, ok := scene.Poser().Node(0, "foot.l", scene.Frame(frame))
		require.True(t, ok)
		at := foot.World().Origin
		return at[:]
	}
}

func anyWalk(t *rapid.T) doc.Clip {
	// No cycle of these ends on a frame that is compared, where rounding could pick either side of a jump.
	c := doc.NewClip("Walk", "WalkForward", 40, 140)
	c.Loop, c.Speed, c.InSeconds = testkit.Pick(t, true, false), testkit.Pick(t, 1, 0.25, 1.5), testkit.Pick(t, 0, 0.2)
	c.OffsetSeconds, c.OutSeconds = testkit.Pick(t, 0, 0.3), testkit.Pick(t, doc.Optional[float64]{}, doc.Some(0.9))
	return c
}

func TestSplittingOrRetimingAClipChangesNoPose(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		c := anyWalk(t)
		c.RootMotion = testkit.Pick(t, "", doc.RootInPlace, doc.RootCarry)
		d := figurePlaying(c)
		at, want := rapid.IntRange(46, 133).Draw(t, "at"), leftFoot(t, d)
		slowed, deviations, err := edit.ChangeTiming(d, edit.Timing{From: at, To: at + 5, Length: 10}, edit.Refuse)
		require.NoError(t, err)
		require.Empty(t, deviations)
		got := leftFoot(t, slowed)
		for frame := 0.37; frame < 160; frame += 3 {
			require.InDeltaSlice(t, want(frame), got(frame+min(max(frame-float64(at), 0), 5)), 0.01, "slowed, frame %v", frame)
		}

		d = figurePlaying(timing.OnLayer(c, d.Rate, testkit.Pick(t, 0, 1)))
		split, _, err := edit.SplitClip(d, 0, "Walk", at, testkit.Pick(t, 0.0, walkSeconds))
		require.NoError(t, err)
		require.Len(t, split.Bindings[0].Clips, 2)
		require.Zero(t, engine.Validate(split).Errors())
		want, got = leftFoot(t, d), leftFoot(t, split)
		for frame := 0.37; frame < 160; frame++ {
			require.InDeltaSlice(t, want(frame), got(frame), 0.01, "split, frame %v", frame)
		}
	})
}

func TestTrimmingAClipSlidesNoPose(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		c, rate := anyWalk(t), doc.NewFrameRate(30)
		c.RootMotion = doc.RootInPlace
		trimmed := timing.TrimClipStart(c, rate, walkSeconds, rapid.IntRange(0, 139).Draw(t, "start"))
		d, err := edit.SetClip(figurePlaying(c), 0, trimmed)
		require.NoError(t, err)
		want, got := leftFoot(t, figurePlaying(c)), leftFoot(t, d)
		for frame := float64(max(c.StartFrame, trimmed.StartFrame)) + 0.37; frame < 140; frame += 3 {
			require.InDeltaSlice(t, want(frame), got(frame), 0.01, "frame %v", frame)
		}
	})
}

func TestAClipLoopsOnceItOutlastsItsAnimation(t *testing.T) {
	rate, walk := doc.NewFrameRate(30), doc.NewClip("Walk", "Walk", 10, 40)
	assert.Equal(t, 10, timing.TrimClipStart(walk, rate, 1, 0).StartFrame, "nothing comes before its animation")
	late := timing.TrimClipStart(walk, rate, 1, 25)
	assert.Equal(t, 0.5, late.InSeconds)
	long := timing.TrimClipEnd(late, rate, 0, 1, 100)
	assert.Equal(t, doc.Clip{ID: "Walk", Animation: "Walk", StartFrame: 25, EndFrame: 100, Speed: 1, Loop: true, OffsetSeconds: 0.5}, long)
	assert.False(t, timing.TrimClipEnd(long, rate, 0, 1, 40).Loop)
	long.Loop = false
	assert.False(t, timing.TrimClipEnd(long, rate, 0, 1, 120).Loop, "it was told to hold")
	assert.Equal(t, 0.5, timing.StretchClip(walk, 10, 70).Speed)
	assert.Equal(t, 25, timing.SetClipSpeed(walk, 2).EndFrame)
}

func TestOnlyTwoClipsOfALayerPlayAtOnce(t *testing.T) {
	d := figurePlaying(doc.NewClip("A", "Walk", 0, 30), doc.NewClip("B", "Strike", 20, 50), doc.NewClip("C", "Hit", 70, 190))
	_, _, err := edit.AddClip(d, 0, doc.NewClip("", "Idle", 29, 60))
	require.ErrorContains(t, err, "Walk and Strike both play on frame 29")
	_, err = edit.SetClip(d, 0, doc.NewClip("C", "Hit", 10, 21))
	require.ErrorContains(t, err, "frame 20")
	_, _, err = edit.AddClip(d, 0, doc.NewClip("", "Idle", 30, 80))
	require.NoError(t, err)
	_, _, err = edit.SplitClip(d, 0, "A", 25, 1)
	require.ErrorContains(t, err, "fading")

	out, id, err := edit.DuplicateClip(d, 0, "A")
	require.NoError(t, err)
	assert.Equal(t, doc.NewClip(id, "Walk", 190, 220), out.Bindings[0].Clips[3], "the gap from 50 to 70 is too short")
	assert.Equal(t, 220, out.Duration)
	assert.Len(t, d.Bindings[0].Clips, 3)
}

func TestALoopStartsAtItsAnimationsFirstKey(t *testing.T) {
	const firstKey, lastKey = 1.0 / 24, 25.0 / 24
	rate := doc.NewFrameRate(24)
	c := timing.FitClip(timing.Untrimmed(doc.NewClip("C", "Walk", 0, 0), firstKey), rate, lastKey)
	assert.Equal(t, 24, c.EndFrame)
	for _, start := range []int{-1, 0, 6} {
		looped := timing.TrimClipEnd(timing.TrimClipStart(c, rate, lastKey, start), rate, firstKey, lastKey, 100)
		firstEnd, lap, _ := timing.ClipLoops(looped, rate, lastKey)
		assert.InDelta(t, firstKey, looped.InSeconds, 1e-9)
		assert.InDelta(t, 24, lap, 1e-9)
		assert.InDelta(t, map[int]float64{-1: 0, 0: 24, 6: 24}[start], firstEnd, 1e-9, "its poses stay on their frames")
	}
}
