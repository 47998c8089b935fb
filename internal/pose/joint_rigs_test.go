package pose_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/character/builtin"
	"cueline/internal/dev/testkit"
	"cueline/internal/model/vectors"
	"cueline/internal/pose"
)

func modelled(model, animation string) func(*doc.Binding) {
	return func(b *doc.Binding) {
		b.Model = model
		if animation != "" {
			b.Clips = []doc.Clip{{ID: "C", Animation: animation, EndFrame: 100, Speed: 1, Loop: true}}
		}
	}
}

func jointRig(kind doc.RigKind, node, target, targetNode string) func(*doc.Binding) {
	return rigged(kind, target, func(r *doc.Rig) { r.Node, r.TargetNode = node, targetNode })
}

// stage poses a document on one frame.
type stage struct {
	*pose.Poser
	frame float64
}

func staged(d *doc.Document, frame float64) stage {
	return stage{pose.Compile(engine.Compile(d), builtIn).Poser(), frame}
}

func (s stage) node(binding int, name string) *pose.Pose {
	found, _ := s.Node(binding, name, s.Scene().Frame(s.frame))
	return &found
}

func (s stage) of(name string) vec { return s.node(0, name).Origin }

func mark(p vec) doc.Binding { return at("mark", "", p[0], p[1], p[2]) }

func direction(yaw, pitch float64) vec {
	return mgl64.SphericalToCartesian(1, mgl64.DegToRad(90-pitch), mgl64.DegToRad(yaw))
}

func angleOf(a, b vec) float64 { return mgl64.RadToDeg(math.Atan2(a.Cross(b).Len(), a.Dot(b))) }

func checkReach(t *testing.T, model string, animations ...string) {
	testkit.Property(t, func(t *rapid.T) {
		limb := testkit.Pick(t, [3]string{"@rightUpperArm", "@rightLowerArm", "@rightHand"},
			[3]string{"@leftUpperArm", "@leftLowerArm", "@leftGrip"},
			[3]string{"@leftUpperLeg", "@leftLowerLeg", "@leftFoot"})
		size := testkit.Pick(t, 1.0, 2.5, 0.5)
		actor := at("a", "", 30, -20, 0, modelled(model, testkit.Pick(t, animations...)),
			turned(0, rapid.Float64Range(-180, 180).Draw(t, "yaw"), 0), scaled(size, size*testkit.Pick(t, 1.0, -1), size))
		frame := rapid.Float64Range(0, 100).Draw(t, "frame")
		before := staged(sceneOf(actor), frame)
		first, second := before.of(limb[1]).Sub(before.of(limb[0])).Len(), before.of(limb[2]).Sub(before.of(limb[1])).Len()
		way := direction(rapid.Float64Range(-180, 180).Draw(t, "way"), rapid.Float64Range(-90, 90).Draw(t, "pitch"))
		fraction := testkit.Pick(t, 0.5, 0.7, 0.95, 3)
		target := before.of(limb[0]).Add(way.Mul(fraction * (first + second)))

		jointRig(doc.RigIK, limb[2], "mark", "")(&actor)
		after := staged(sceneOf(actor, mark(target)), frame)
		require.Empty(t, after.Scene().Issues())
		assert.InDelta(t, first, after.of(limb[1]).Sub(after.of(limb[0])).Len(), 0.01)
		assert.InDelta(t, second, after.of(limb[2]).Sub(after.of(limb[1])).Len(), 0.01)
		if fraction < 1 {
			assert.Less(t, after.of(limb[2]).Sub(target).Len(), 0.01)
		} else {
			assert.Less(t, angleOf(after.of(limb[2]).Sub(after.of(limb[0])), way), 0.01)
			assert.InEpsilon(t, first+second, after.of(limb[2]).Sub(after.of(limb[0])).Len(), 0.03)
		}
	})
}

func TestIKLandsOnItsTargetAndNeverStretches(t *testing.T) {
	checkReach(t, builtin.Figure, "", "Idle", "Walk", "Strike", "Give")
}

func TestIKOnPublicCharacters(t *testing.T) {
	checkReach(t, testkit.Shared(t, "models", "Knight.glb"), "", "Idle", "Walking_A")
	checkReach(t, testkit.Shared(t, "models", "human-female.glb"), "")
	checkReach(t, testkit.Shared(t, "models", "human-kenney.glb"), "")
}

func TestIKBendsInThePlaneOfTheAnimation(t *testing.T) {
	actor := at("a", "", 0, 0, 0, modelled(builtin.Figure, "Strike"))
	normal := func(s stage) vec {
		return s.of("@rightLowerArm").Sub(s.of("@rightUpperArm")).Cross(s.of("@rightHand").Sub(s.of("@rightLowerArm")))
	}
	before := staged(sceneOf(actor), 8)
	target := vectors.Lerp(before.of("@rightHand"), before.of("@rightLowerArm"), 0.3)
	jointRig(doc.RigIK, "@rightHand", "mark", "")(&actor)
	assert.Less(t, angleOf(normal(before), normal(staged(sceneOf(actor, mark(target)), 8))), 0.01)
}

func TestTheElbowNeverFlips(t *testing.T) {
	for _, animation := range []string{"", "Idle", "Walk"} {
		for _, yaw := range []float64{-30, 0, 45, 90} {
			actor := at("a", "", 0, 0, 0, modelled(builtin.Figure, animation))
			shoulder := staged(sceneOf(actor), 0).of("@rightUpperArm")
			jointRig(doc.RigIK, "@rightHand", "mark", "")(&actor)
			var last vec
			for pitch := -100.0; pitch <= 100; pitch++ { // from under the shoulder to past overhead, by 0.7 cm
				elbow := staged(sceneOf(actor, mark(shoulder.Add(direction(yaw, pitch).Mul(40)))), (pitch+100)/10).of("@rightLowerArm")
				if pitch > -100 {
					require.Less(t, elbow.Sub(last).Len(), 3.0, "%q, yaw %g, pitch %g", animation, yaw, pitch)
				}
				last = elbow
			}
		}
	}
}

// gaze returns the direction in which the first binding's head faces.
func gaze(s stage) vec {
	rest := staged(sceneOf(at("a", "", 0, 0, 0, modelled(builtin.Figure, ""))), 0).node(0, "@head")
	return s.node(0, "@head").Axes.Mul3x1(rest.Axes.Inv().Col(0))
}

func TestAimFacesItsTargetWithinItsLimit(t *testing.T) {
	actor := at("a", "", 0, 0, 0, modelled(builtin.Figure, "Idle"))
	before := staged(sceneOf(actor), 7)
	jointRig(doc.RigAim, "", "mark", "")(&actor)
	for _, pitch := range []float64{0, 25} {
		var last vec
		for yaw := 0.0; yaw <= 360; yaw++ {
			target := before.of("@head").Add(direction(yaw, pitch).Mul(200))
			s := staged(sceneOf(actor, mark(target)), 7)
			assert.LessOrEqual(t, angleOf(gaze(s), gaze(before)), 80.001)
			if yaw <= 70 {
				assert.Less(t, angleOf(gaze(s), target.Sub(s.of("@head"))), 0.001)
			}
			if yaw == 60 {
				turn := func(name string) float64 {
					return angleOf(s.node(0, name).Axes.Col(0), before.node(0, name).Axes.Col(0))
				}
				assert.Greater(t, turn("@chest"), 5.0)
				assert.Greater(t, turn("@neck"), turn("@chest")+5)
				assert.Zero(t, turn("@hips"))
				assert.InDelta(t, 0, s.node(0, "@head").Axes.Col(1)[2], 0.06, "the head stays level")
			}
			if yaw > 0 {
				require.Less(t, angleOf(gaze(s), last), 4.0, "yaw %g", yaw)
			}
			last = gaze(s)
		}
	}
}

// greeting has two figures look at each other, and each reach for the other's chest. One holds a sword.
func greeting() *doc.Document {
	figure := func(id, other string, x, yaw float64) doc.Binding {
		return at(id, "", x, x/3, 0, modelled(builtin.Figure, "Idle"), turned(0, yaw, 0),
			jointRig(doc.RigIK, "@rightGrip", other, "@chest"), jointRig(doc.RigAim, "", other, "@head"))
	}
	d := sceneOf(figure("a", "b", 0, 0), figure("b", "a", 40, 180),
		at("sword", "", 0, 0, 0, jointRig(doc.RigAttach, "", "a", "@rightGrip")))
	animate(d, "b", doc.PathLocation, doc.VectorValue(40, 15, 0), doc.VectorValue(42, 25, 0))
	return d
}

func TestCharactersFollowEachOtherWithNoLoop(t *testing.T) {
	d := greeting()
	require.True(t, engine.Validate(d).Valid())
	plain := greeting()
	plain.Bindings[0].Rigs, plain.Bindings[1].Rigs = nil, nil
	s := staged(d, 0)
	testkit.Property(t, func(t *rapid.T) {
		s.frame = rapid.Float64Range(0, 100).Draw(t, "frame")
		assertNear := func(want, got vec) { assert.Less(t, want.Sub(got).Len(), 1e-3) }
		assertNear(staged(plain, s.frame).node(1, "@chest").Origin, s.of("@rightGrip"))
		assertNear(s.of("@rightGrip"), s.Pose(2, s.Scene().Frame(s.frame)).Origin)
		assert.Equal(t, staged(d, s.frame).node(1, "@rightHand"), s.node(1, "@rightHand"), "earlier frames changed the pose")
	})
	assert.Zero(t, testing.AllocsPerRun(10, func() {
		s.frame++
		s.Nodes(0, s.Scene().Frame(s.frame))
	}))
}

func TestATargetsEditChangesWhatFollowsIt(t *testing.T) {
	d := greeting()
	d.Bindings = append(d.Bindings, at("c", "", 0, 300, 0, modelled(builtin.Figure, ""), jointRig(doc.RigAim, "", "mark", "")), mark(vec{}))
	d.Bindings[0].Clips = nil
	old := staged(d, 0).Scene()
	assert.True(t, old.ModelMoves(0).Max >= 10 && old.Moves(2).Max >= 10)

	moved := sceneOf()
	animate(moved, "b", doc.PathLocation, doc.VectorValue(40, 15, 0), doc.VectorValue(30, 0, 0))
	edited := d.Clone()
	edited.Tracks = moved.Tracks
	next := old.Update(old.Program().Update(edited))
	assert.Equal(t, []pose.Change{{Pose: true}, {Pose: true}, {Pose: true}, {}, {}}, next.ChangesSince(old))
	assert.Equal(t, staged(edited, 10).of("@rightHand"), stage{next.Poser(), 10}.of("@rightHand"))
}

func TestJointRigsExplainWhatTheyCannotDo(t *testing.T) {
	for _, c := range []struct {
		model      string
		kind       doc.RigKind
		node, want string
	}{
		{builtin.Sword, doc.RigAim, "", "not a humanoid"},
		{builtin.Sword, doc.RigIK, "@leftHand", "not a humanoid"},
		{builtin.Figure, doc.RigIK, "@hips", "is not at the end of an arm or a leg"},
		{builtin.Figure, doc.RigIK, "tail", "not in the model"},
		{"", doc.RigAim, "", "no model"},
	} {
		actor := at("a", "", 0, 0, 0, modelled(c.model, ""), jointRig(c.kind, c.node, "mark", ""))
		issues := staged(sceneOf(actor, mark(vec{})), 0).Scene().Issues()
		require.Len(t, issues, 1)
		assert.Contains(t, issues[0].Message, c.want)
	}
	actor := at("a", "", 0, 0, 0, modelled(builtin.Figure, ""))
	rest := staged(sceneOf(actor), 0)
	jointRig(doc.RigIK, "@rightHand", "mark", "")(&actor)

	jointRig(doc.RigAim, "", "mark", "")(&actor)
	for _, size := range []float64{1, 0, 1e-200} {
		scaled(size, 1, 1)(&actor)
		for _, target := range []vec{rest.of("@rightUpperArm"), rest.of("@head"), {1e300, 1e300, 0}} {
			s := staged(sceneOf(actor, mark(target)), 0)
			assert.True(t, vectors.Finite(s.of("@rightHand")) && vectors.Finite(gaze(s)), "size %g, target %v", size, target)
		}
	}
}

func TestAnAttachEasesIntoItsHolder(t *testing.T) {
	d := sceneOf(at("a", "", 0, 0, 0), at("b", "", 100, 0, 0), at("prop", "", 0, 0, 0, rigged(doc.RigAttach, "a", func(*doc.Rig) {}),
		rigged(doc.RigAttach, "b", func(r *doc.Rig) { r.StartFrame, r.BlendFrames = 10, 20 })))
	for frame, x := range map[float64]float64{10: 0, 15: 15.625, 20: 50, 30: 100} { // 3x² - 2x³
		assertNear(t, vec{x, 0, 0}, poseOf(d, 2, frame).Origin, frame)
	}
	assert.GreaterOrEqual(t, staged(d, 0).Scene().Moves(2).Max, 30.0)

	// The holders pass through facing opposite ways, where the shortest rotation changes sides.
	animate(d, "b", doc.PathRotation, doc.RotatorValue(0, 160, 0), doc.RotatorValue(0, 170, 0),
		doc.RotatorValue(0, 179, 0), doc.RotatorValue(0, 200, 0))
	for frame := 9.0; frame < 31; frame += 0.1 {
		require.Less(t, angleOf(poseOf(d, 2, frame).Axes.Col(0), poseOf(d, 2, frame+0.1).Axes.Col(0)), 2.0, frame)
	}
}
