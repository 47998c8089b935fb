package pose_test

import (
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/character/builtin"
	"cueline/internal/dev/testkit"
	"cueline/internal/pose"
)

var builtIn = pose.Files("")

func playing(clips ...doc.Clip) func(*doc.Binding) {
	return func(b *doc.Binding) { b.Model, b.Clips = builtin.Figure, clips }
}

func TestAPoseDoesNotDependOnTheFramesBeforeIt(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		d := testkit.Scene(t)
		scene := pose.Compile(engine.Compile(d), builtIn)
		require.Empty(t, scene.Missing())
		used := scene.Poser()
		for range 12 {
			binding, when := rapid.IntRange(0, len(d.Bindings)-1).Draw(t, "binding"), scene.EditFrame(testkit.Number(t, 0, 90))
			fresh := pose.Compile(engine.Compile(d), builtIn).Poser()
			require.Equal(t, fresh.Pose(binding, when), used.Pose(binding, when))
			_, want := fresh.Nodes(binding, when)
			_, got := used.Nodes(binding, when)
			require.Equal(t, want, got)
		}
	})
}

func TestABindingStandsStillOutsideItsMoves(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		d := testkit.Pick(t, testkit.Scene, testkit.Hierarchy)(t)
		scene := pose.Compile(engine.Compile(d), builtIn)
		poser := scene.Poser()
		for i := range d.Bindings {
			moves, frame := scene.Moves(i), testkit.Number(t, 0, 90)
			held := min(max(frame, moves.Min), moves.Max)
			if math.IsInf(held, 0) {
				held = 0
			}
			want, got := poser.Pose(i, scene.Frame(held)), poser.Pose(i, scene.Frame(frame))
			require.Equal(t, want.World(), got.World())
		}
	})
}

func TestClipsCrossFadeHoldAndFadeOverLowerLayers(t *testing.T) {
	upper := doc.NewClip("Wave", "Give", 10, 30)
	upper.Layer, upper.FadeFrames = 1, 4
	d := sceneOf(at("a", "", 0, 0, 0, playing(upper, doc.NewClip("B", "Hit", 12, 40),
		doc.NewClip("A", "Idle", 5, 20), doc.NewClip("C", "Hit", 50, 60))))
	layers := pose.Layers(d, &d.Bindings[0])
	for frame, want := range map[float64][]float64{
		0: {1, 0, 0, 0}, 11: {1, 0, 0, 0.15625}, 14: {0.84375, 0.15625, 0, 1}, 28: {0, 1, 0, 0.5},
		49: {0, 1, 0, 0}, 50: {0, 0, 1, 0}, 99: {0, 0, 1, 0},
	} {
		got := []float64{layers[0].Weight(0, frame), layers[0].Weight(1, frame), layers[0].Weight(2, frame), layers[1].Weight(0, frame)}
		assert.InDeltaSlice(t, want, got, 1e-12, frame)
	}
}

func TestATravellingClipStaysInPlaceOrCarriesItsBindingOn(t *testing.T) {
	// The figure's walk lasts 30 frames, and goes 120 cm.
	walk, again := doc.NewClip("A", "WalkForward", 0, 45), doc.NewClip("B", "WalkForward", 60, 90)
	walk.Loop = true
	for motion, want := range map[doc.RootMotion][]float64{"": {60, 60, 60, 120},
		doc.RootInPlace: {0, 0, 0, 0}, doc.RootCarry: {60, 180, 180, 300}} {
		walk.RootMotion, again.RootMotion = motion, motion
		scene := pose.Compile(engine.Compile(sceneOf(at("a", "", 0, 0, 0, turned(0, 90, 0), playing(walk, again)))), builtIn)
		for i, frame := range []float64{15, 45, 55, 90} {
			hips, _ := scene.Poser().Node(0, "hips", scene.Frame(frame))
			assert.InDelta(t, want[i], hips.World().Origin[1], 0.01, "%q on frame %v", motion, frame)
		}
	}
}

func TestKeysTurnAJointOnTopOfItsClips(t *testing.T) {
	d := sceneOf(at("a", "", 0, 0, 0, playing()))
	animate(d, "a", doc.JointPropertyPath("neck"), doc.FloatValue(0), doc.FloatValue(90)).Channel = doc.ChannelYaw
	scene := pose.Compile(engine.Compile(d), builtIn)
	head, _ := scene.Poser().Node(0, "head", scene.Frame(10))
	assertNear(t, vec{0, 1, 0}, head.World().Axes.Col(0))
}

func TestWhatIsMissingIsNamedAndNeededOnlyWhereItPlacesSomething(t *testing.T) {
	d := sceneOf(at("a", "", 0, 0, 0, playing(doc.NewClip("A", "Dance", 0, 9))),
		at("b", "", 0, 0, 0, func(b *doc.Binding) { b.Model = "gone.glb" }))
	needed := func(m pose.Missing) bool { return m.Needed }
	missing := pose.Compile(engine.Compile(d), builtIn).Missing()
	require.Len(t, missing, 2)
	assert.Contains(t, missing[0].Message, `"Dance"`)
	assert.Contains(t, missing[1].Message, "gone.glb")
	assert.False(t, slices.ContainsFunc(missing, needed))
	d.Bindings = append(d.Bindings, at("c", "", 0, 0, 0, rigged(doc.RigAttach, "b", func(r *doc.Rig) { r.TargetNode = "hand" })))
	assert.True(t, pose.Compile(engine.Compile(d), builtIn).Missing()[1].Needed)
}

func TestAClipFollowsTheRolesOfABindingThatHasItsFile(t *testing.T) {
	strike := doc.NewClip("Strike", "Strike", 0, 30)
	strike.Source = builtin.Huge
	d := sceneOf(at("Hero", "", 0, 0, 0, playing(strike)), at("Giant", "", 0, 0, 0, func(b *doc.Binding) { b.Model = builtin.Huge }))
	plain := withModels(d)
	swapped := d.Clone()
	swapped.Bindings = append([]doc.Binding{}, d.Bindings...)
	for _, bone := range []string{"UpperArm", "LowerArm", "Hand"} {
		swapped.Bindings[1].Joints = append(swapped.Bindings[1].Joints,
			doc.JointRole{Role: "left" + bone, Node: plain.Model(1).NodeName("@right" + bone)},
			doc.JointRole{Role: "right" + bone, Node: plain.Model(1).NodeName("@left" + bone)})
	}
	forearm := func(s *pose.Scene, side string) vec {
		return footAt(s.Poser(), side+"Hand", 12).Sub(footAt(s.Poser(), side+"LowerArm", 12)).Normalize()
	}
	corrected := plain.Update(plain.Program().Update(swapped))
	assert.InDelta(t, forearm(plain, "@right")[2], forearm(corrected, "@left")[2], 0.05)
	assert.Greater(t, math.Abs(forearm(plain, "@right")[2]-forearm(plain, "@left")[2]), 0.3)
	assert.True(t, corrected.ChangesSince(plain)[0].Pose)
}
