package character_test

import (
	"math"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pgregory.net/rapid"

	"cueline/doc"
	"cueline/internal/character"
	"cueline/internal/character/humanoid"
	"cueline/internal/character/library"
	"cueline/internal/dev/testkit"
)

const animationLibrary = "AnimationLibrary_Godot_Standard.gltf"

var (
	humanoids = []string{
		"cueline:figure", "cueline:rival", "cueline:short", "cueline:huge",
		"Knight.glb", "human-female.glb", "human-kenney.glb", "makehuman-face.glb", "robot.glb",
	}
	opened sync.Map
)

func openModel(t *testing.T, name string) *character.Model {
	t.Helper()
	if !strings.HasPrefix(name, "cueline:") {
		name = testkit.Shared(t, "models", name)
	}
	if model, known := opened.Load(name); known {
		return model.(*character.Model)
	}
	model, err := library.Open(name)
	require.NoError(t, err)
	opened.Store(name, model)
	return model
}

// frames holds where each node is at 60 frames a second, which falls between the keys too.
type frames struct {
	model    *character.Model
	matrices [][]mgl64.Mat4
	rest     []mgl64.Mat4
}

func play(model *character.Model, a *character.Animation) frames {
	var p character.Pose
	model.Rest(&p)
	f := frames{model: model, rest: model.Matrices(&p, nil)}
	for frame := 0.0; frame <= a.Length*60; frame++ {
		a.Sample(frame/60, &p)
		f.matrices = append(f.matrices, model.Matrices(&p, nil))
	}
	return f
}

func (f frames) in(matrices []mgl64.Mat4, role humanoid.Role) mgl64.Vec3 {
	return matrices[f.model.Roles().Node(role)].Col(3).Vec3()
}

func (f frames) at(frame int, role humanoid.Role) mgl64.Vec3 { return f.in(f.matrices[frame], role) }

func degreesBetween(a, b mgl64.Vec3) float64 {
	return mgl64.RadToDeg(math.Atan2(a.Cross(b).Len(), a.Dot(b)))
}

// limbErrors returns the largest change of a bone's length, as a fraction, and the largest angle from the source's bone.
func limbErrors(source, target frames) (stretch, degrees float64) {
	for frame := range source.matrices {
		for role := range humanoid.RoleCount {
			if tip, isLimb := role.Tip(); isLimb {
				bone, rest := target.at(frame, tip).Sub(target.at(frame, role)), target.in(target.rest, tip).Sub(target.in(target.rest, role))
				stretch = max(stretch, math.Abs(bone.Len()/rest.Len()-1))
				degrees = max(degrees, degreesBetween(bone, source.at(frame, tip).Sub(source.at(frame, role))))
			}
		}
	}
	return stretch, degrees
}

// footDrift returns how far, at most, the lowest joint of a foot strays from the source's path while that is within 2 cm of the ground.
func footDrift(source, target frames, scale float64) (drift float64) {
	for _, side := range humanoid.Sides {
		ankle, toes := humanoid.LeftFoot.On(side), humanoid.LeftToes.On(side)
		if target.model.Roles().Node(toes) == character.None {
			toes = ankle
		}
		for _, pair := range [][2]humanoid.Role{{ankle, toes}, {toes, ankle}} {
			role, landed := pair[0], -1
			for frame := range source.matrices {
				height := func(r humanoid.Role) float64 { return source.at(frame, r)[2] - source.in(source.rest, r)[2] }
				if height(role) > min(2, height(pair[1])+0.5) {
					landed = -1
					continue
				}
				if landed < 0 {
					landed = frame
				}
				theirs := source.at(frame, role).Sub(source.at(landed, role)).Mul(scale)
				drift = max(drift, target.at(frame, role).Sub(target.at(landed, role)).Sub(theirs).Vec2().Len())
			}
		}
	}
	return drift
}

func TestClipsPlayOnEveryHumanoid(t *testing.T) {
	for file, clips := range map[string][]string{animationLibrary: {"Walk_Loop", "Punch_Cross", "Roll_RM"}, "cueline:figure": {"Walk"}} {
		for _, name := range humanoids {
			for _, clip := range clips {
				t.Run(name+"/"+clip, func(t *testing.T) {
					from, model := openModel(t, file), openModel(t, name)
					retargeted := model.Retarget(from.Animation(clip))
					assert.Same(t, retargeted, model.Retarget(from.Animation(clip)))
					source, target := play(from, from.Animation(clip)), play(model, retargeted)
					scale := model.Roles().LegLength / from.Roles().LegLength
					stretch, degrees := limbErrors(source, target)
					drift := footDrift(source, target, scale)
					t.Logf("stretch %.4f, angle %.1f°, drift %.2f cm", stretch, degrees, drift)
					assert.Less(t, stretch, 0.01)
					// The Knight's thigh is 1.6 times his shin, so a long stride bends his legs further to keep his feet planted.
					assert.Less(t, degrees, map[bool]float64{false: 10, true: 15}[name == "Knight.glb" && clip == "Walk"])
					assert.Less(t, drift, 2.0)

					assert.Equal(t, clip == "Roll_RM", retargeted.Traveller() != character.None)
					if clip == "Roll_RM" {
						travel := func(a *character.Animation) float64 { return a.RootMotion(0, a.Length, false).At(a.Length).Offset[0] }
						assert.InEpsilon(t, scale*travel(from.Animation(clip)), travel(retargeted), 0.02)
					}
				})
			}
		}
	}
}

// rerigged returns the figure's skeleton with no names, any joint axes, any unit and any facing.
func rerigged(t *rapid.T, figure *character.Model) *character.Model {
	var rest character.Pose
	figure.Rest(&rest)
	unit := rapid.SampledFrom([]float64{0.01, 1, 100}).Draw(t, "unit")
	facing := mgl64.HomogRotate3DZ(math.Pi / 2 * float64(rapid.IntRange(0, 3).Draw(t, "quarter turns")))
	nodes, spaces := slices.Clone(figure.Nodes), figure.MatricesUnder(&facing, &rest, nil)
	rotations := make([]mgl64.Quat, len(nodes))
	for i := range nodes {
		angles := rapid.SliceOfN(rapid.Float64Range(-3, 3), 3, 3).Draw(t, "axes")
		rotations[i] = mgl64.AnglesToQuat(angles[0], angles[1], angles[2], mgl64.ZYX)
		local := character.Transform{Translation: spaces[i].Col(3).Vec3(), Rotation: rotations[i], Scale: mgl64.Vec3{unit, unit, unit}}
		if parent := nodes[i].Parent; parent != character.None {
			back := rotations[parent].Inverse()
			local.Translation = back.Rotate(local.Translation.Sub(spaces[parent].Col(3).Vec3())).Mul(1 / unit)
			local.Rotation, local.Scale = back.Mul(rotations[i]), mgl64.Vec3{1, 1, 1}
		}
		nodes[i].Name, nodes[i].Rest = "", local
	}
	return character.New(nodes)
}

func TestNamesAxesUnitsAndFacingDoNotMatter(t *testing.T) {
	figure := openModel(t, "cueline:figure")
	strike := figure.Animation("Strike")
	want, mirrored := play(figure, strike), play(figure, figure.Mirror(strike))
	testkit.Property(t, func(t *rapid.T) {
		model := rerigged(t, figure)
		back := model.Roles().Body.Inverse()
		if model.Roles().Forward()[0] < -0.5 {
			back = mgl64.QuatIdent()
		}
		got := play(model, model.Retarget(strike))
		gotMirrored := play(model, model.Mirror(model.Retarget(strike)))
		for frame := 0; frame < len(want.matrices); frame += 9 {
			for _, role := range []humanoid.Role{humanoid.Head, humanoid.RightHand, humanoid.LeftToes} {
				require.Less(t, back.Rotate(got.at(frame, role)).Sub(want.at(frame, role)).Len(), 0.5, role)
				require.Less(t, back.Rotate(gotMirrored.at(frame, role)).Sub(mirrored.at(frame, role)).Len(), 0.5, role)
			}
		}
	})
}

func TestAClipOfTheSameSkeletonIsNotGenerated(t *testing.T) {
	walk := openModel(t, "cueline:figure").Animation("Walk")
	borrowed := openModel(t, "cueline:rival").WithRoles([]doc.JointRole{{Role: "chest", Node: "neck"}}).Retarget(walk)
	assert.False(t, borrowed.Generated)
	assert.Equal(t, walk.Channels, borrowed.Channels)
}

func TestAClipThatMovesNothingSaysWhy(t *testing.T) {
	err := openModel(t, "cueline:sword").CheckRetarget(openModel(t, "cueline:figure").Animation("Walk"))
	require.ErrorIs(t, err, humanoid.ErrNotHumanoid)
	onlyARoot := character.New([]character.Node{{Name: "root", Parent: character.None, Rest: character.Identity()}})
	require.ErrorIs(t, onlyARoot.CheckRetarget(openModel(t, "cueline:figure").Animation("WalkForward")), humanoid.ErrNotHumanoid)
}

func TestAnyCorrectionsGiveAFinitePose(t *testing.T) {
	model, strike := openModel(t, "cueline:short"), openModel(t, "cueline:figure").Animation("Strike")
	corrections := rapid.Custom(func(t *rapid.T) doc.JointRole {
		role := rapid.SampledFrom(humanoid.Names()[:humanoid.LeftGrip+3]).Draw(t, "role")
		return doc.JointRole{Role: role, Node: model.Nodes[rapid.IntRange(0, len(model.Nodes)-1).Draw(t, "node")].Name}
	})
	testkit.Property(t, func(t *rapid.T) {
		corrected := model.WithRoles(rapid.SliceOfN(corrections, 1, 4).Draw(t, "corrections"))
		for _, c := range corrected.Mirror(corrected.Retarget(strike)).Channels {
			require.False(t, slices.ContainsFunc(c.Values, func(v float64) bool { return math.IsNaN(v) || math.IsInf(v, 0) }))
		}
	})
}

func TestMirroringSwapsSidedMorphTargets(t *testing.T) {
	face := character.New([]character.Node{{
		Parent: character.None, Rest: character.Identity(),
		Weights: make([]float64, 3), MorphNames: []string{"eyeBlinkLeft", "jawOpen", "eyeBlinkRight"},
	}})
	face.AddAnimation("Wink", []character.Channel{{Property: character.Weights, Times: []float32{0}, Values: []float64{1, 0.5, 0}}})
	var p character.Pose
	face.Mirror(face.Animation("Wink")).Sample(0, &p)
	assert.Equal(t, []float64{0, 0.5, 1}, p.Weights)
}

func TestAPropIsHeldAlikeByEveryHumanoid(t *testing.T) {
	for _, name := range humanoids {
		t.Run(name, func(t *testing.T) {
			model := openModel(t, name)
			posed := play(model, model.Retarget(openModel(t, animationLibrary).Animation("A_TPose"))).matrices[0]
			for _, ref := range []string{"@leftGrip", "@rightGrip"} {
				socket, _ := model.Socket(ref)
				grip := socket.Matrix(posed[socket.Node])
				assert.Less(t, degreesBetween(grip.Col(2).Vec3(), mgl64.Vec3{1, 0, 0}), 10.0, "a blade points forward")
				assert.Less(t, degreesBetween(grip.Col(0).Vec3(), mgl64.Vec3{0, 0, 1}), 10.0, "a shield faces up")
				assert.InDelta(t, 1, grip.Col(2).Len(), 1e-3)
			}
		})
	}
}

func TestAMirroredClipIsTheReflection(t *testing.T) {
	for name, clip := range map[string]string{
		"cueline:figure": "Strike", "Knight.glb": "1H_Melee_Attack_Chop", animationLibrary: "Sword_Attack_RM", "robot.glb": "Robot_Wave",
	} {
		t.Run(name, func(t *testing.T) {
			model := openModel(t, name)
			a := model.Animation(clip)
			plain, mirrored, twice := play(model, a), play(model, model.Mirror(a)), play(model, model.Mirror(model.Mirror(a)))
			tolerance := map[bool]float64{false: 0.1, true: 20}[name == "robot.glb"] // its arms differ by 9 cm
			var worst, undone float64
			for frame := range plain.matrices {
				for role := range humanoid.RoleCount {
					if model.Roles().Node(role) != character.None {
						p := plain.at(frame, role)
						worst = max(worst, mirrored.at(frame, role.Mirror()).Sub(mgl64.Vec3{p[0], -p[1], p[2]}).Len())
						undone = max(undone, twice.at(frame, role).Sub(p).Len())
					}
				}
			}
			assert.Less(t, worst, tolerance)
			assert.Less(t, undone, 0.01)

			var pose, want, got character.Pose
			a.Sample(0.3, &pose)
			model.Mirror(a).Sample(0.3, &want)
			model.MirrorPose(&pose, &got)
			hand := model.Roles().Node(humanoid.LeftHand)
			assert.Less(t, model.Matrix(&want, hand).Col(3).Sub(model.Matrix(&got, hand).Col(3)).Len(), 0.1)
		})
	}
}
