package variant_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/character"
	"cueline/internal/character/builtin"
	"cueline/internal/character/humanoid"
	"cueline/internal/dev/testkit"
	"cueline/internal/pose"
	"cueline/internal/project"
	"cueline/internal/rigs"
	"cueline/internal/variant"
)

var builtins = pose.Files("")

func mirror(d *doc.Document, models pose.Models) *doc.Document {
	return (*variant.Mirrorer)(nil).Mirror(d, models)
}

func poserOf(d *doc.Document, models pose.Models) *pose.Poser {
	return pose.Compile(engine.Compile(d), models).Poser()
}

// reflectedAxes is the page's rule for the columns forward, right and up: x changes sign, and right becomes left.
func reflectedAxes(a mgl64.Mat3) mgl64.Mat3 {
	return mgl64.Mat3{-a[0], a[1], a[2], a[3], -a[4], -a[5], -a[6], a[7], a[8]}
}

func reflected(p mgl64.Vec3) mgl64.Vec3 { return mgl64.Vec3{-p[0], p[1], p[2]} }

// requireReflection compares every binding, and every joint with the one that has its role on the other side.
func requireReflection(t require.TestingT, d *doc.Document, models pose.Models, frames []float64, centimetres float64) {
	before, after := poserOf(d, models), poserOf(mirror(d, models), models)
	for _, frame := range frames {
		at := before.Scene().Frame(frame)
		for i, b := range d.Bindings {
			if b.Kind == doc.BindingGlobal {
				continue
			}
			was, now := before.Pose(i, at), after.Pose(i, at)
			require.InDelta(t, 0, reflected(was.Origin).Sub(now.Origin).Len(), centimetres, "%s on frame %v", b.ID, frame)
			want := reflectedAxes(was.Axes)
			require.InDeltaSlice(t, want[:], now.Axes[:], centimetres/10, "the axes of %s on frame %v", b.ID, frame)
			for role := range humanoid.RoleCount {
				joint, found := before.Node(i, role.Ref(), at)
				if twin, paired := after.Node(i, role.Mirror().Ref(), at); found && paired {
					require.InDelta(t, 0, reflected(joint.Origin).Sub(twin.Origin).Len(), centimetres, "%s of %s on frame %v", role, b.ID, frame)
				}
			}
		}
	}
}

// sidedScene draws a scene with joint keys too, in which the scene places every binding.
func sidedScene(t *rapid.T) *doc.Document {
	d := testkit.Scene(t)
	for i := range d.Bindings {
		b := &d.Bindings[i]
		b.StandIn = doc.StandInBox
		for r := range b.Rigs {
			if rig := &b.Rigs[r]; rig.Kind == doc.RigAttach && testkit.Pick(t, true, false) {
				rig.StartFrame = 0
			} else if rig.TargetNode != "" {
				rig.TargetNode = testkit.Pick(t, "hand.r", "@leftGrip", "@head")
			}
		}
		if b.Model == "" {
			continue
		}
		for path, valueType := range []doc.ValueType{doc.TypeRotator, doc.TypeVector} {
			name := "Joint." + testkit.Pick(t, "@leftUpperArm", "hand.r", "@spine") + []string{".Rotation", ".Location"}[path]
			keys := []doc.Keyframe{{ID: "A", Value: doc.ZeroValue(valueType)}, {ID: "B", Frame: 80}}
			keys[1].Value = keys[0].Value.WithChannels(doc.Channels{testkit.Number(t, -9, 9), 20, -35})
			d.Tracks = append(d.Tracks, doc.NewTrack(b.ID+name, "", doc.TrackProperty, b.ID, name, keys...))
		}
	}
	return d
}

func TestMirroredPosesAreReflections(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		d := sidedScene(t)
		d.Origin = doc.Origin{}
		requireReflection(t, d, builtins, []float64{0, 7.3, 21, 44.5, 90}, 0.02)
	})
}

func TestMirroringTwiceIsTheIdentity(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		d := sidedScene(t)
		var m variant.Mirrorer
		remembered := m.Mirror(m.Mirror(d, builtins), builtins)
		require.Equal(t, d, remembered)
		require.True(t, slices.Equal(d.Tracks, remembered.Tracks), "tracks keep their addresses")

		// With nothing remembered, 180 − (180 − yaw) may round, and a default rest pose is spelt out.
		twice := mirror(mirror(d, builtins), builtins)
		require.Equal(t, describe(d), describe(twice))
	})
}

// describe prints all of a document's bindings and tracks, with yaws to six places.
func describe(d *doc.Document) string {
	var text strings.Builder
	round := func(yaw float64) float64 { return math.Round(yaw*1e6+0.123) + 0 }
	for _, b := range d.Bindings {
		rest := b.RestPose()
		rest.Rotation.Yaw, b.Rest, b.Rigs = round(rest.Rotation.Yaw), nil, slices.Clone(b.Rigs)
		for i := range b.Rigs {
			r := &b.Rigs[i]
			h := r.HolderRotation
			r.Yaw, r.HolderRotation = round(r.Yaw), doc.Rotator{Pitch: round(h.Pitch), Yaw: round(h.Yaw), Roll: round(h.Roll)}
		}
		fmt.Fprintln(&text, b, rest)
	}
	for _, track := range d.Tracks {
		fmt.Fprintln(&text, track.WithKeys(doc.Keys{}))
		for _, k := range track.Keys.All() {
			n := k.Value.Channels()
			fmt.Fprintln(&text, k.ID, k.Frame, k.InterpolationID, round(n[0]), round(n[1]), round(n[2]), k.Tangents, k.Slice)
		}
	}
	return strings.ReplaceAll(strings.ReplaceAll(text.String(), "-0 ", "0 "), "-0}", "0}")
}

func TestTheDuelMirrors(t *testing.T) {
	d := testkit.Open(t, testkit.Path("assets", "examples", "duel.json"))
	var frames []float64
	for frame := 0.0; frame < float64(d.Duration); frame += 17.5 {
		frames = append(frames, frame)
	}
	d.Origin = doc.Origin{}
	requireReflection(t, d, builtins, frames, 0.1)
}

func TestMirrorOfPlainValues(t *testing.T) {
	d := doc.New(doc.DefaultSequence())
	d.Origin.Location.X = 500
	d.Bindings[1].Rest = &doc.Pose{Location: doc.Vector{X: 1, Y: 2, Z: 3}, Rotation: doc.Rotator{Pitch: 10, Yaw: 0.1, Roll: 30}}
	d.Bindings = append(d.Bindings, doc.NewBinding("Lamp", doc.BindingEntity, "Lamp"))
	got := mirror(d, nil)
	assert.Equal(t, doc.VectorValue(-420, 160, 30), got.Tracks[0].Keys.At(1).Value)
	assert.Equal(t, 180.0, got.Bindings[0].RestPose().Rotation.Yaw, "an unkeyed yaw")
	assert.Equal(t, doc.Pose{Location: doc.Vector{X: -1, Y: 2, Z: 3}, Rotation: doc.Rotator{Pitch: 10, Yaw: 179.9, Roll: -30}},
		*got.Bindings[1].Rest)
	assert.Equal(t, 0.1, mirror(got, nil).Bindings[1].Rest.Rotation.Yaw)
	assert.Nil(t, got.Bindings[2].Rest)
	assert.Nil(t, got.Bindings[3].Rest, "the game places it")
	assert.Equal(t, d.Origin, got.Origin)
	assert.Same(t, d.Tracks[1], got.Tracks[1])
}

func TestAnEditInTheMirrorLeavesTheRestAlone(t *testing.T) {
	d := doc.New(doc.DefaultSequence())
	keys := make([]doc.Keyframe, 1000)
	for i := range keys {
		keys[i] = doc.Keyframe{ID: fmt.Sprint(i), Frame: i, Value: doc.RotatorValue(0, math.Sqrt(float64(i))/7, 0)}
	}
	d.Tracks = append(d.Tracks, doc.NewTrack("Turn", "", doc.TrackTransform, d.Bindings[0].ID, doc.PathRotation, keys...))
	var m variant.Mirrorer
	view := m.Mirror(d, nil)
	turn := view.Tracks[3]
	edited := turn.Keys.At(500).WithValue(doc.RotatorValue(5, 170, 6))
	lifted := m.Mirror(view.WithTrack(3, turn.WithKeys(turn.Keys.Splice(500, 501, []doc.Keyframe{edited}))), nil)
	keys[500].Value = doc.RotatorValue(5, 10, -6)
	assert.Equal(t, keys, lifted.Tracks[3].Keys.Slice())
	leading, trailing := lifted.Tracks[3].Keys.Common(d.Tracks[3].Keys)
	assert.Equal(t, 875, leading+trailing, "all chunks but one are shared")
	assert.Same(t, d.Tracks[0], lifted.Tracks[0])
	assert.Equal(t, d.Bindings, lifted.Bindings)
}

// swordsman has a character pick a prop up on frame 10, by a node, with keys on its arm.
func swordsman(model, node string) *doc.Document {
	d := doc.New(doc.NewSequence("S", "", 30, 30))
	hero, sword := doc.NewBinding("Hero", doc.BindingEntity, "Hero"), doc.NewBinding("Sword", doc.BindingEntity, "Sword")
	hero.Model = model
	sword.Rest = new(doc.DefaultPose())
	sword.Rest.Location, sword.Rest.Rotation = doc.Vector{X: 3, Y: 5, Z: 7}, doc.Rotator{Pitch: 20, Yaw: 30, Roll: 40}
	hold := doc.NewRig("Hold", doc.RigAttach)
	hold.TargetBindingID, hold.TargetNode, hold.StartFrame = "Hero", node, 10
	sword.Rigs = []doc.Rig{hold}
	d.Bindings = []doc.Binding{hero, sword}
	d.Tracks = []*doc.Track{doc.NewTrack("Arm", "", doc.TrackProperty, "Hero", "Joint.@rightUpperArm.Rotation",
		doc.Keyframe{ID: "A", Value: doc.RotatorValue(0, 0, 0)}, doc.Keyframe{ID: "B", Frame: 30, Value: doc.RotatorValue(25, -50, 35)})}
	return d
}

func TestPublicCharactersMirror(t *testing.T) {
	for _, name := range []string{"Knight.glb", "human-female.glb", "human-kenney.glb", "AnimationLibrary_Godot_Standard.gltf"} {
		path := testkit.Shared(t, "models", name)
		model, err := builtins(path)
		require.NoError(t, err)
		for _, node := range []string{"@rightGrip", model.NodeName("@rightHand"), model.NodeName("@rightGrip")} {
			frames := []float64{0, 15, 30}
			if name == "human-kenney.glb" { // its left and right joints have unlike axes, so it is exact only on keys
				frames = []float64{0, 30}
			}
			t.Run(name+node, func(t *testing.T) { requireReflection(t, swordsman(path, node), builtins, frames, 0.05) })
		}
	}
}

func TestSidedNamesSwap(t *testing.T) {
	node := func(name string, parent int, y float64) character.Node {
		n := character.Node{Name: name, Parent: parent, Rest: character.Identity()}
		n.Rest.Translation[1] = y
		return n
	}
	body := node("body", character.None, 0)
	body.Weights, body.MorphNames = make([]float64, 3), []string{"blinkLeft", "smile", "blinkRight"}
	// The right wing's axes are askew, so no change of signs mirrors its keys.
	askew := node("wing_R", 0, 10)
	askew.Rest.Rotation = mgl64.QuatRotate(0.7, mgl64.Vec3{0, 1, 0})
	tip := node("tip_R", 2, 0)
	tip.Rest.Translation = askew.Rest.Rotation.Inverse().Rotate(mgl64.Vec3{4, 20, 0})
	leftTip := node("tip_L", 4, -20)
	leftTip.Rest.Translation[0] = 4
	bird := character.New([]character.Node{body, node("pouch_L", 0, -3), askew, tip, node("wing_L", 0, -10), leftTip})
	models := func(string) (*pose.Model, error) { return bird, nil }

	d := swordsman("bird.glb", "tip_R")
	d.Bindings[0].HiddenNodes = []string{"tip_L", "pouch_L"}
	d.Tracks[0].Path = "Joint.wing_R.Rotation"
	for _, target := range []string{"blinkLeft", "smile", "2"} {
		d.Tracks = append(d.Tracks, doc.NewTrack(target, "", doc.TrackProperty, "Hero", "Morph."+target,
			doc.Keyframe{ID: "K", Value: doc.FloatValue(1)}))
	}
	requireReflection(t, d, models, []float64{0, 30}, 1e-6)
	got := mirror(d, models)
	assert.Equal(t, []string{"tip_R", "pouch_L"}, got.Bindings[0].HiddenNodes)
	for i, path := range []string{"Joint.wing_L.Rotation", "Morph.blinkRight", "Morph.smile", "Morph.0"} {
		assert.Equal(t, path, got.Tracks[i].Path)
	}
	assert.InDeltaSlice(t, []float64{25, -50, 35}, new(mirror(got, models).Tracks[0].Keys.At(1).Value.Channels())[:], 1e-6)

	d.Bindings[0].Rebindable = true
	roster := &project.Project{Characters: []project.Character{{ID: "Crow", Model: "bird.glb", HiddenNodes: []string{"wing_L"}}}}
	recast, err := variant.Source{Document: d, Project: roster, Models: models}.Apply(variant.Variant{Mirrored: true}.With("Hero", "Crow"))
	require.NoError(t, err)
	assert.Equal(t, []string{"wing_R"}, recast.Bindings[0].HiddenNodes)

	held := swordsman("bird.glb", "pouch_L")
	held.Bindings[1].Rigs[0].StartFrame = 0
	assert.Equal(t, held.Bindings[1], mirror(held, models).Bindings[1], "a node on one side alone keeps what it holds")
}

func TestASwordHeldThroughoutNeedsNoHolderRotation(t *testing.T) {
	d := swordsman(builtin.Figure, "@rightGrip")
	d.Bindings[1].Rigs[0].StartFrame = 0
	sword := mirror(d, builtins).Bindings[1]
	assert.Equal(t, "@leftGrip", sword.Rigs[0].TargetNode)
	assert.Zero(t, sword.Rigs[0].HolderRotation)
	assert.Equal(t, doc.Rotator{Pitch: 20, Yaw: -30, Roll: -40}, sword.Rest.Rotation)
}

func TestFramingAndFocusMirror(t *testing.T) {
	d := swordsman(builtin.Figure, "@rightGrip")
	rival := doc.NewBinding("Rival", doc.BindingEntity, "Rival")
	rival.Model, rival.Rest = builtin.Huge, new(doc.DefaultPose())
	rival.Rest.Location, rival.Rest.Rotation.Yaw = doc.Vector{X: 180, Y: 40}, 170
	d.Bindings = append(d.Bindings, rival)
	for i := range 8 {
		camera, frame := doc.NewBinding(fmt.Sprint("Camera", i), doc.BindingCamera, "Camera"), doc.NewRig("Frame", doc.RigFrame)
		frame.Subjects, frame.ShotSize = []string{"Hero", "Rival"}, doc.ShotMedium
		frame.ScreenX, frame.OverShoulder, frame.TurnWithSubjects = 0.3*float64(i&1), i&2 != 0, i&4 != 0
		rigs.Azimuth.Set(&frame, 25)
		camera.Rigs, camera.Rest = []doc.Rig{frame}, new(doc.DefaultPose())
		camera.Rest.Location = doc.Vector{X: 30, Y: -400, Z: 150}
		camera.FocusBindingID, camera.FocusNode = "Hero", "@leftHand"
		d.Bindings = append(d.Bindings, camera)
	}
	requireReflection(t, d, builtins, []float64{0, 20}, 0.02)
	assert.Equal(t, "@rightHand", mirror(d, builtins).Bindings[3].FocusNode)
}

func TestATrackIsNamedForTheSideThatItMoves(t *testing.T) {
	d := doc.New(doc.DefaultSequence())
	d.Bindings[0].Model = builtin.Figure
	for name, want := range map[string]string{
		"Rotate leftUpperArm":       "Rotate rightUpperArm",
		"Rotate leftUpperArm Pitch": "Rotate rightUpperArm Pitch",
		"leftUpperArms":             "leftUpperArms",
		"Salute":                    "Salute",
	} {
		d.Tracks = []*doc.Track{doc.NewTrack("Arm", name, doc.TrackProperty, d.Bindings[0].ID, "Joint.@leftUpperArm.Rotation")}
		image := mirror(d, builtins)
		assert.Equal(t, want, image.Tracks[0].Name)
		assert.Equal(t, name, mirror(image, builtins).Tracks[0].Name)
	}
}
