package pose_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/dev/testkit"
	"cueline/internal/pose"
)

func TestDampingIsTheSameAtAnyFrameRate(t *testing.T) {
	for _, fps := range []int{10, 24, 120} {
		d := sceneOf(at("Cam", "", -1000, 0, 0, rigged(doc.RigLookAt, "a", func(r *doc.Rig) { r.DampingSeconds = 0.5 })), at("a", "", 0, 0, 0))
		d.Rate, d.Duration = doc.NewFrameRate(float64(fps)), 1_000_000
		walk := animate(d, "a", doc.PathLocation, doc.VectorValue(0, 0, 0), doc.VectorValue(0, 1000/float64(fps), 0))
		walk.After = doc.ExtrapolateLinear
		aimed := func(seconds float64) float64 {
			forward := poseOf(d, 0, seconds*float64(fps)).World().Axes.Col(0)
			return 1000 * forward[1] / forward[0]
		}
		assert.InDelta(t, 89.143724, aimed(1), 1e-6, fps)
		lag := 100 * 0.5 / math.Log(100)
		assert.InDelta(t, 31-lag*(1-math.Pow(100, -0.62)), aimed(0.31), 1e-6, fps)
		assert.InDelta(t, 100_000-lag, aimed(1000), 1e-4, fps)
	}
}

func TestLookAtPutsItsTargetAtThatPlaceInThePicture(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		share := rapid.Float64Range(-1, 1)
		x, y := share.Draw(t, "x"), share.Draw(t, "y")
		target := vec{500 * share.Draw(t, "ahead"), 600, 300 * share.Draw(t, "above")}
		d := sceneOf(at("Cam", "", 0, 0, 0, turned(0, 0, 40*share.Draw(t, "roll")),
			rigged(doc.RigLookAt, "a", func(r *doc.Rig) { r.ScreenX, r.ScreenY = x, y })),
			at("a", "", target[0], target[1], target[2]))
		seen, half := poseOf(d, 0, 0).World().Axes.Transpose().Mul3x1(target), math.Tan(math.Pi/6)
		require.InDeltaSlice(t, []float64{x, y}, []float64{seen[1] / seen[0] / half, seen[2] / seen[0] / half * 16 / 9}, 1e-9)
	})
}

func TestAWeightMixesARigIn(t *testing.T) {
	d := sceneOf(at("Cam", "", 0, 0, 0, rigged(doc.RigOrbit, "a", func(r *doc.Rig) {
		r.Yaw, r.Distance, r.Offset.Z = 90, 100, 40
	})), at("a", "", 200, 0, 0))
	animate(d, "Cam", "Rig.Orbit0.weight", doc.FloatValue(0), doc.FloatValue(1))
	assertNear(t, vec{50, 25, 10}, poseOf(d, 0, 2.5).World().Origin)
}

func TestAPathIsWalkedAtAnEvenSpeedInItsParentsSpace(t *testing.T) {
	d := sceneOf(at("a", "deck", 0, 0, 0, rigged(doc.RigPath, "", func(r *doc.Rig) {
		r.Points, r.FaceForward = []doc.Vector{{}, {Y: 10}, {Y: 400}}, true
	})), at("deck", "", 1000, 0, 0, turned(0, 90, 0)))
	animate(d, "a", "Rig.Path0.progress", doc.FloatValue(0), doc.FloatValue(1))
	for _, frame := range []float64{0, 0.125, 3, 10} {
		p := poseOf(d, 0, frame).World()
		assert.InDelta(t, 1000-40*frame, p.Origin[0], 1e-4)
		assertNear(t, vec{-1, 0, 0}, p.Axes.Col(0))
	}
}

func TestShakeIsSmoothAndNoLargerThanAsked(t *testing.T) {
	shaken := func(seed int) (*pose.Scene, *pose.Poser) {
		d := sceneOf(at("Cam", "", 0, 0, 0, rigged(doc.RigShake, "", func(r *doc.Rig) {
			r.Centimetres, r.Degrees, r.Frequency, r.Seed = 5, 2, 3, seed
		})))
		animate(d, "Cam", "Rig.Shake0.frequency", doc.FloatValue(3), doc.FloatValue(6))
		s := pose.Compile(engine.Compile(d), nil)
		return s, s.Poser()
	}
	s, p := shaken(7)
	var last vec
	furthest := 0.0
	for step := range 20_000 {
		now := p.Pose(0, s.Frame(float64(step)/20))
		turn := now.Decomposed().Rotation
		require.LessOrEqual(t, vec{turn.Pitch, turn.Yaw, turn.Roll}.Len(), 2.0)
		// At 6 Hz a swing of 5 cm moves at most 2π × 6 × 5 cm a second.
		require.True(t, step == 0 || now.Origin.Sub(last).Len() < 2*math.Pi*6*5/600)
		last, furthest = now.Origin, max(furthest, now.Origin.Len())
	}
	assert.True(t, furthest > 3 && furthest <= 5, furthest)
	_, other := shaken(8)
	assert.NotEqual(t, p.Pose(0, s.Frame(3)).Origin, other.Pose(0, s.Frame(3)).Origin)
}

func TestAnAttachJumpsOrKeepsThePose(t *testing.T) {
	attach := func(target string, frame int, keep bool) func(*doc.Binding) {
		return rigged(doc.RigAttach, target, func(r *doc.Rig) { r.StartFrame, r.KeepPose = frame, keep })
	}
	d := sceneOf(at("cup", "", 0, 5, 0, attach("", 30, true), attach("hand", 10, true), attach("hand", 40, false)), at("hand", "", 0, 0, 0))
	animate(d, "hand", doc.PathLocation, doc.VectorValue(0, 0, 0), doc.VectorValue(10, 0, 0)).After = doc.ExtrapolateLinear
	for frame, want := range map[float64]vec{9: {0, 5, 0}, 10: {0, 5, 0}, 25: {15, 5, 0}, 39: {20, 5, 0}, 40: {40, 5, 0}} {
		assertNear(t, want, poseOf(d, 0, frame).World().Origin, frame)
	}
}
