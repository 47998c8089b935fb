package posing_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/character/builtin"
	"cueline/internal/dev/testkit"
	"cueline/internal/editor/posing"
	"cueline/internal/pose"
)

type vec = mgl64.Vec3

var models = pose.Files("")

func scene(model string, clips ...doc.Clip) *doc.Document {
	d := doc.New(doc.NewSequence("S", "", 30, 90))
	b := doc.NewBinding("A", doc.BindingEntity, "Actor.A")
	b.Model, b.Clips = model, clips
	d.Bindings = []doc.Binding{b}
	return d
}

func poser(d *doc.Document) *pose.Poser { return pose.Compile(engine.Compile(d), models).Poser() }

func take(d *doc.Document, frame float64) *posing.Character {
	p := poser(d)
	c := posing.Take(p, 0, p.Scene().Frame(frame))
	c.AutoKey = true
	return c
}

func node(d *doc.Document, name string) int {
	index, _ := poser(d).Scene().Model(0).Node(name)
	return index
}

func at(d *doc.Document, name string, frame float64) vec {
	return take(d, frame).Location(node(d, name))
}

func posed(t *testing.T, d *doc.Document, frame float64, step func(*posing.Change)) *doc.Document {
	t.Helper()
	out, _, err := take(d, frame).Edit(d, step)
	require.NoError(t, err)
	require.Zero(t, engine.Compile(out).Report().Errors())
	return out
}

func assertNear(t *testing.T, want, got vec, centimetres float64) {
	t.Helper()
	assert.LessOrEqual(t, want.Sub(got).Len(), centimetres, "want %v, got %v", want, got)
}

// pointing has the left upper arm straight ahead on frame 40.
func pointing(t *testing.T) *doc.Document {
	d := scene(builtin.Figure)
	return posed(t, d, 40, func(ch *posing.Change) {
		ch.Swing(node(d, "@leftUpperArm"), at(d, "@leftLowerArm", 40), at(d, "@leftUpperArm", 40).Add(vec{100, 0, 0}))
	})
}

func bone(d *doc.Document, from, to string, frame float64) vec {
	return at(d, to, frame).Sub(at(d, from, frame)).Normalize()
}

func TestAFirstKeyEasesIn(t *testing.T) {
	d, rest := pointing(t), scene(builtin.Figure)
	require.Len(t, d.Tracks, 1)
	assert.Equal(t, "Joint.@leftUpperArm.Rotation", d.Tracks[0].Path)
	assert.Equal(t, []int{28, 40}, testkit.Frames(d.Tracks[0]))
	assertNear(t, vec{1, 0, 0}, bone(d, "@leftUpperArm", "@leftLowerArm", 40), 1e-5)
	assertNear(t, at(rest, "@leftHand", 0), at(d, "@leftHand", 0), 1e-9)
	step := func(frame float64) float64 { return at(d, "@leftHand", frame+1).Sub(at(d, "@leftHand", frame)).Len() }
	assert.Less(t, step(28), step(34)/4)
}

func TestANewTrackHasAKeyToEaseFrom(t *testing.T) {
	d := scene(builtin.Figure)
	d = posed(t, d, 20, func(ch *posing.Change) { ch.AddRotation(node(d, "@head")) })
	assert.Equal(t, []int{8, 20}, testkit.Frames(d.Tracks[0]))
}

func TestWithoutAutoKeyOnlyKeysChange(t *testing.T) {
	d := pointing(t)
	rotate := func(frame float64) error {
		c := take(d, frame)
		c.AutoKey = false
		_, _, err := c.Edit(d, func(ch *posing.Change) { ch.RotateChannel(node(d, "@leftUpperArm"), 0, 10) })
		return err
	}
	require.NoError(t, rotate(40))
	require.ErrorContains(t, rotate(41), "leftUpperArm has no key on frame 41")
}

func TestEachRingRotatesAboutItsGimbalAxis(t *testing.T) {
	d := pointing(t)
	d.Bindings[0].Rest = &doc.Pose{Rotation: doc.Rotator{Yaw: 50}, Scale: doc.Vector{X: 2, Y: -2, Z: 2}}
	arm, shoulder := node(d, "@leftUpperArm"), at(d, "@leftUpperArm", 40)
	for channel := range 3 {
		by := mgl64.QuatRotate(mgl64.DegToRad(30), take(d, 40).GimbalAxes(arm).Col(channel))
		want := shoulder.Add(by.Rotate(at(d, "@leftHand", 40).Sub(shoulder)))
		assertNear(t, want, at(posed(t, d, 40, func(ch *posing.Change) { ch.RotateChannel(arm, channel, 30) }), "@leftHand", 40), 0.01)
		assertNear(t, want, at(posed(t, d, 40, func(ch *posing.Change) { ch.Rotate(arm, by) }), "@leftHand", 40), 0.01)
	}
}

func TestALimbFollowsItsEnd(t *testing.T) {
	for _, name := range []string{builtin.Figure, "Knight.glb", "robot.glb", "human-female.glb"} {
		t.Run(name, func(t *testing.T) {
			if name != builtin.Figure {
				name = testkit.Shared(t, "models", name)
			}
			d := scene(name)
			for end, root := range map[string]string{"@rightHand": "@rightUpperArm", "@leftFoot": "@leftUpperLeg"} {
				from := at(d, end, 20)
				limb := at(d, root, 20).Sub(from)
				by := limb.Mul(0.3).Add(vec{0.2 * limb.Len(), 0, 0})
				out := posed(t, d, 20, func(ch *posing.Change) { ch.MoveLimb(node(d, end), by) })
				assertNear(t, from.Add(by), at(out, end, 20), 0.1)
			}
			crouched := posed(t, d, 20, func(ch *posing.Change) { ch.MoveHips(vec{0, 0, -8}) })
			assertNear(t, at(d, "@hips", 20).Add(vec{0, 0, -8}), at(crouched, "@hips", 20), 0.1)
			assertNear(t, at(d, "@rightFoot", 20), at(crouched, "@rightFoot", 20), 0.1)
		})
	}
}

func TestMirrorResetAndPaste(t *testing.T) {
	d, rest := pointing(t), scene(builtin.Figure)
	mirrored := posed(t, d, 40, (*posing.Change).Mirror)
	assertNear(t, vec{1, 0, 0}, bone(mirrored, "@rightUpperArm", "@rightLowerArm", 40), 1e-4)
	assertNear(t, at(rest, "@leftHand", 0), at(mirrored, "@leftHand", 40), 0.01)

	reset := posed(t, d, 60, (*posing.Change).Reset)
	assertNear(t, at(rest, "@leftHand", 0), at(reset, "@leftHand", 60), 1e-6)

	copied := take(d, 40).Copy()
	paste := func(ch *posing.Change) { ch.Paste(copied) }
	assertNear(t, at(d, "@leftHand", 40), at(posed(t, reset, 80, paste), "@leftHand", 80), 0.01)
	other := posed(t, scene(testkit.Shared(t, "models", "Knight.glb")), 10, paste)
	assertNear(t, vec{1, 0, 0}, bone(other, "@leftUpperArm", "@leftLowerArm", 10), 0.17)
}

func TestKeyPoseChangesNothing(t *testing.T) {
	d := pointing(t)
	keyed := posed(t, d, 34, func(ch *posing.Change) { ch.KeyPose(pose.None) })
	assert.Greater(t, len(keyed.Tracks), 13)
	assert.Equal(t, []int{28, 34, 40}, testkit.Frames(keyed.Tracks[0]))
	assertNear(t, at(d, "@leftHand", 37), at(keyed, "@leftHand", 37), 1e-6)
}

func TestPickFindsTheBoneUnderARay(t *testing.T) {
	d := scene(builtin.Figure)
	for name, tip := range map[string]string{"@leftLowerArm": "@leftHand", "@rightUpperLeg": "@rightLowerLeg"} {
		middle := at(d, name, 0).Add(at(d, tip, 0)).Mul(0.5)
		hit, found := take(d, 0).Pick(middle.Add(vec{300, 0, 0}), vec{-1, 0, 0})
		require.True(t, found)
		assert.Equal(t, node(d, name), hit.Joint)
		assertNear(t, middle, hit.Point, 12)
	}
	_, found := take(d, 0).Pick(vec{300, 0, 400}, vec{-1, 0, 0})
	assert.False(t, found)
}

// worstDistance returns the furthest that a node of one scene is from the same node of another, sampled at a step.
func worstDistance(a, b *doc.Document, step float64) (worst float64) {
	first, second := poser(a), poser(b)
	for frame := 0.0; frame <= float64(a.Duration); frame += step {
		t := first.Scene().Frame(frame)
		got := second.WorldNodes(0, t, nil)
		for i, want := range first.WorldNodes(0, t, nil) {
			worst = max(worst, want.Col(3).Sub(got[i].Col(3)).Len())
		}
	}
	return worst
}

// requireBakes holds each clip to the tolerance on whole frames, and between them to so many centimetres.
func requireBakes(t *testing.T, d *doc.Document, between float64) {
	t.Helper()
	for _, clip := range d.Bindings[0].Clips {
		baked, err := posing.BakeClip(t.Context(), d, models, 0, clip.ID)
		require.NoError(t, err)
		require.Zero(t, engine.Compile(baked.Document).Report().Errors())
		assert.Len(t, baked.Document.Bindings[0].Clips, len(d.Bindings[0].Clips)-1)
		assert.LessOrEqual(t, worstDistance(d, baked.Document, 1), 0.1)
		worst := worstDistance(d, baked.Document, 0.25)
		assert.LessOrEqual(t, worst, between)
		assert.Equal(t, worst > 0.1, len(baked.Notes) > 0, "a larger error is reported")
	}
}

func TestABakedClipKeepsThePose(t *testing.T) {
	d := pointing(t)
	walk := doc.NewClip("walk", "WalkForward", 0, 60)
	walk.Loop, walk.RootMotion = true, doc.RootCarry
	d.Bindings[0].Clips = []doc.Clip{walk, doc.NewClip("idle", "Idle", 50, 90)}
	requireBakes(t, d, 0.1)
}

func TestPublicClipsBake(t *testing.T) {
	bakes := func(file, animation string, between float64) {
		requireBakes(t, scene(testkit.Shared(t, "models", file), doc.NewClip("clip", animation, 5, 50)), between)
	}
	bakes("Knight.glb", "Walking_A", 0.1)
	bakes("Knight.glb", "1H_Melee_Attack_Chop", 0.1)
	// These have keys at 24 fps, and so corners between frames. The roll's knees also pass a pole.
	bakes("robot.glb", "Robot_Dance", 3)
	bakes("AnimationLibrary_Godot_Standard.gltf", "Roll_RM", 3)
}

func TestAClipThatCannotPlayIsNotBaked(t *testing.T) {
	_, err := posing.BakeClip(t.Context(), scene(builtin.Figure, doc.NewClip("c", "Nothing", 0, 9)), models, 0, "c")
	require.ErrorContains(t, err, "cannot be played")
}

func TestImportedKeysMoveTheSkin(t *testing.T) {
	plain := doc.New(doc.NewSequence("S", "", 30, 20))
	baked, err := posing.ImportSkinned(t.Context(), plain, models, builtin.Figure, 1)
	require.NoError(t, err)
	require.Len(t, baked.Document.Bindings, 1)
	model, _ := models(builtin.Figure)
	playing := scene(builtin.Figure, doc.NewClip("c", model.Animations[1].Name, 0, 20))
	playing.Duration = 20
	assert.LessOrEqual(t, worstDistance(playing, baked.Document, 1), 0.1)
	_, err = posing.ImportSkinned(t.Context(), plain, models, builtin.Sword, 0)
	require.ErrorIs(t, err, posing.ErrNotSkinned)
}
