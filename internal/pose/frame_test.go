package pose_test

import (
	"context"
	"fmt"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/engine"
	"cueline/engine/bake"
	public "cueline/engine/pose"
	"cueline/internal/character/builtin"
	"cueline/internal/dev/testkit"
	"cueline/internal/pose"
	"cueline/internal/rigs"
)

var frameModels = pose.Files("")

// framed has a hero on the origin, who faces +x, and a camera at eye level in front.
func framed(model string, size doc.ShotSize) (*doc.Document, *doc.Rig) {
	d := doc.New(doc.NewSequence("S", "", 30, 150))
	hero, camera := doc.NewBinding("Hero", doc.BindingEntity, "Actor.Hero"), doc.NewBinding("Cam", doc.BindingCamera, "Cam")
	hero.Model, hero.Rest, camera.Rest = model, new(doc.DefaultPose()), new(doc.DefaultPose())
	camera.Rest.Location, camera.Rest.FieldOfView = doc.Vector{X: 500, Z: 167}, 40
	camera.Rigs = []doc.Rig{doc.NewRig("F", doc.RigFrame)}
	camera.Rigs[0].Subjects, camera.Rigs[0].ShotSize = []string{"Hero"}, size
	d.Bindings = []doc.Binding{hero, camera}
	return d, &camera.Rigs[0]
}

// picture is the camera of framed on one frame.
type picture struct {
	poser  *pose.Poser
	time   pose.Time
	camera doc.Pose
}

func framePoser(d *doc.Document) *pose.Poser {
	return pose.Compile(engine.Compile(d), frameModels).Poser()
}

func pictureOn(p *pose.Poser, frame float64) picture {
	t := p.Scene().Frame(frame)
	return picture{p, t, new(p.Pose(1, t)).Decomposed()}
}

func (p picture) show(point mgl64.Vec3) (x, y, depth float64) {
	return testkit.Project(p.camera, p.poser.Scene().Program().Document().Aspect(), point)
}

func (p picture) headJoint() mgl64.Vec3 {
	node, _ := p.poser.Node(0, "@head", p.time)
	return node.Origin
}

func (p picture) eye() mgl64.Vec3 {
	return mgl64.Vec3{p.camera.Location.X, p.camera.Location.Y, p.camera.Location.Z}
}

func walkAway(d *doc.Document) {
	d.Tracks = append(d.Tracks, doc.NewTrack("T", "", doc.TrackTransform, "Hero", doc.PathLocation,
		doc.NewKeyframe(0, doc.VectorValue(0, 0, 0), ""), doc.NewKeyframe(150, doc.VectorValue(-300, 450, 0), "")))
}

// The figure is 180 cm tall, with its chest at about 127 and its hips at 92.
func TestAFrameFillsThePictureDownToItsShotSize(t *testing.T) {
	for size, lowest := range map[doc.ShotSize]float64{doc.ShotCloseUp: 127, doc.ShotMedium: 92, "": 92, doc.ShotFull: 0} {
		for _, model := range []string{builtin.Figure, ""} {
			for _, zoom := range []bool{false, true} {
				d, rig := framed(model, size)
				d.Bindings[0].Rest.Scale = doc.Vector{X: 1.5, Y: 1.5, Z: 1.5}
				rig.Zoom, rig.ScreenX = zoom, 0.3
				p, name := pictureOn(framePoser(d), 0), fmt.Sprint(size, model, zoom)
				x, crown, _ := p.show(mgl64.Vec3{0, 0, 1.5 * 180})
				_, cut, _ := p.show(mgl64.Vec3{0, 0, 1.5 * lowest})
				assert.InDelta(t, 0.3, x, 0.02, name)
				assert.InDelta(t, 0.83, crown, 0.05, name)
				assert.InDelta(t, -0.9, cut, 0.1, name)
				assert.InDelta(t, 0, p.camera.Location.Y, 1e-6, "it stays on its line")
				assert.Equal(t, zoom, p.camera.Location == d.Bindings[1].Rest.Location, name)
				assert.Equal(t, !zoom, p.camera.FieldOfView == 40, name)
			}
		}
	}
}

func TestAFramesWeightBlendsAndItsDampingLags(t *testing.T) {
	d, rig := framed(builtin.Figure, doc.ShotMedium)
	whole := pictureOn(framePoser(d), 0).camera
	rig.Weight = 0.25
	assert.InDelta(t, 0.75*500+0.25*whole.Location.X, pictureOn(framePoser(d), 0).camera.Location.X, 1e-9)

	// At a steady speed, the lag is that speed times the damping over ln 100.
	rig.Weight, rig.TurnWithSubjects = 1, true
	walkAway(d)
	prompt := pictureOn(framePoser(d), 120).camera
	rig.DampingSeconds = 1
	assert.InDelta(t, 90/math.Log(100), prompt.Location.Y-pictureOn(framePoser(d), 120).camera.Location.Y, 1e-3)
}

func framedClip(t *testing.T, animation string, size doc.ShotSize, loops bool) *pose.Poser {
	d, rig := framed(builtin.Figure, size)
	rig.TurnWithSubjects = true
	rigs.Azimuth.Set(rig, 25)
	clip := doc.NewClip("C", animation, 0, 150)
	if clip.Loop = loops; len(animation) > len("Strike") {
		clip.Source = testkit.Shared(t, "models", "AnimationLibrary_Godot_Standard.gltf")
	}
	d.Bindings[0].Clips = []doc.Clip{clip}
	p := framePoser(d)
	require.Empty(t, p.Scene().Missing())
	return p
}

func TestAFrameHoldsSteadyThroughAnIdleOrAPunch(t *testing.T) {
	// The most that the camera may stray over the clip, and move in a frame, as fractions of its distance.
	for animation, most := range map[string][2]float64{
		"Idle": {0.002, 0.0002}, "Idle_Loop": {0.01, 0.001}, "Strike": {0.03, 0.005}, "Punch_Cross": {0.01, 0.001},
	} {
		t.Run(animation, func(t *testing.T) {
			for _, size := range doc.ShotSizes() {
				p := framedClip(t, animation, size, true)
				first, strayed, stepped := pictureOn(p, 30), 0.0, 0.0
				distance, last := first.eye().Sub(first.headJoint()).Len(), first.eye()
				for frame := 31.0; frame <= 120; frame++ {
					eye := pictureOn(p, frame).eye()
					strayed, stepped, last = max(strayed, eye.Sub(first.eye()).Len()), max(stepped, eye.Sub(last).Len()), eye
				}
				assert.Less(t, strayed/distance, most[0], size)
				assert.Less(t, stepped/distance, most[1], size)
			}
		})
	}
}

func TestAFrameFollowsACrouchOrAFall(t *testing.T) {
	for _, animation := range []string{"Crouch_Idle_Loop", "Death01", "Jump_Land", "Roll_RM"} {
		for _, size := range doc.ShotSizes() {
			poser := framedClip(t, animation, size, false)
			for frame := 0.0; frame <= 150; frame += 1.5 {
				p, name := pictureOn(poser, frame), fmt.Sprint(animation, " ", size, " ", frame)
				x, y, depth := p.show(p.headJoint())
				require.Less(t, max(math.Abs(x), math.Abs(y)), 0.95, name)
				require.Greater(t, depth, 50.0, name)
				require.Greater(t, p.camera.Location.Z, 5.0, name)
			}
		}
	}
	fallen := pictureOn(framedClip(t, "Death01", doc.ShotCloseUp, false), 150)
	assert.Less(t, fallen.headJoint()[2], 40.0)
	assert.Less(t, fallen.camera.Rotation.Pitch, -30.0, "it looks down on the face")
}

func TestACloseUpThatTurnsWithItsSubjectShowsTheFace(t *testing.T) {
	for yaw := -180.0; yaw < 180; yaw += 45 {
		d, rig := framed(builtin.Huge, doc.ShotCloseUp)
		rig.TurnWithSubjects, d.Bindings[0].Rest.Rotation.Yaw = true, yaw
		p := pictureOn(framePoser(d), 0)
		assert.InDelta(t, 0, math.Remainder(p.camera.Rotation.Yaw-yaw-180, 360), 0.1)
		assert.InDelta(t, p.headJoint()[2], p.camera.Location.Z, 20)
	}
}

func TestAFrameIsPureFiniteAndClearOfItsSubject(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		d, rig := framed(testkit.Pick(t, "", builtin.Short, builtin.Huge, builtin.Sword), testkit.Pick(t, doc.ShotSizes()...))
		place := func() float64 { return testkit.Pick(t, 0.0, 1, -40, 700) }
		d.AspectRatio = testkit.Pick(t, 0, 0.5, 2.39)
		d.Bindings[1].Rest.Location = doc.Vector{X: place(), Y: place(), Z: place()}
		d.Bindings[1].Rest.FieldOfView = testkit.Pick(t, 5.0, 60, 170)
		size := testkit.Pick(t, 1, 1, 0, -1, 30.0)
		d.Bindings[0].Rest.Scale = doc.Vector{X: size, Y: size, Z: math.Abs(size)}
		d.Bindings = append(d.Bindings, doc.NewBinding("Other", doc.BindingEntity, "Other"))
		rig.TargetBindingID = testkit.Pick(t, "", "Other")
		rig.Zoom, rig.TurnWithSubjects = rapid.Bool().Draw(t, "zoom"), rapid.Bool().Draw(t, "turn")
		rig.OverShoulder, rig.ScreenX = rig.TargetBindingID != "" && rapid.Bool().Draw(t, "over"), testkit.Pick(t, 0, -1, 0.3)
		rigs.Elevation.Set(rig, testkit.Pick(t, 0.0, -80, 80))
		rigs.Room.Set(rig, testkit.Pick(t, 1, 0.25, 5))
		if rapid.Bool().Draw(t, "walks") {
			walkAway(d)
		}
		poser, frame := framePoser(d), testkit.Number(t, 0, 150)
		pictureOn(poser, testkit.Number(t, 0, 150))
		p := pictureOn(poser, frame)
		require.Equal(t, pictureOn(framePoser(d), frame).camera, p.camera, "and NaN is equal to nothing")
		if !rig.Zoom || rigs.SetsDirection(rig) {
			body := poser.Landmarks(0, p.time)
			require.GreaterOrEqual(t, p.camera.Location.Z, min(body.Feet[0][2], 0))
			require.Greater(t, p.eye().Sub(body.Head).Len(), min(body.HeadSize[0], body.HeadSize[1], body.HeadSize[2]))
		}
	})
}

func TestAFramesSubjectsAreReferences(t *testing.T) {
	d, rig := framed("", doc.ShotFull)
	rig.Zoom = true
	text := testkit.Encode(t, d)
	assert.Regexp(t, `"version": 3`, text)
	assert.Equal(t, *rig, testkit.Decode(t, text).Bindings[1].Rigs[0])

	renamed := d.Bindings[0]
	renamed.ID = "Mira"
	out, err := edit.UpdateBinding(d, 0, renamed)
	require.NoError(t, err)
	assert.Equal(t, []string{"Mira"}, out.Bindings[1].Rigs[0].Subjects)
	assert.Equal(t, []string{"Hero"}, rig.Subjects)
	_, err = edit.DeleteBindings(d, []int{0})
	require.ErrorContains(t, err, `Hero is used by the rig "F"`)

	messages := func() (all string) {
		for issue := range engine.Validate(d).All() {
			all += issue.Message
		}
		return all
	}
	d.Bindings[0].Parent = "Cam"
	assert.Contains(t, messages(), `"Cam" depends on itself`)
	assert.NotPanics(t, func() { pictureOn(framePoser(d), 0) })
	rig.Subjects = []string{"Hero", "Nobody"}
	assert.Contains(t, messages(), `the subject "Nobody", which does not exist`)
	rig.Subjects = nil
	assert.Contains(t, messages(), "lacks a subject")
}

func TestTheExportOfAFrameMatchesItsPoses(t *testing.T) {
	for _, zoom := range []bool{false, true} {
		d, rig := framed(builtin.Figure, doc.ShotCloseUp)
		rig.Zoom, d.Bindings[0].Clips = zoom, []doc.Clip{doc.NewClip("C", "Strike", 20, 60)}
		walkAway(d)
		poser := framePoser(d)
		result, err := bake.ExportScene(context.Background(), (*public.Scene)(poser.Scene()), doc.ExportSettings{Space: doc.SpaceWorld})
		require.NoError(t, err)
		assert.Empty(t, result.Exceeded)
		exported := framePoser(result.Document)
		require.Empty(t, result.Document.Bindings[1].Rigs)
		for frame := 0.0; frame <= 150; frame += 2.5 {
			want, got := pictureOn(poser, frame), pictureOn(exported, frame*float64(result.Document.Duration/150))
			require.InDelta(t, 0, want.eye().Sub(got.eye()).Len(), 0.5)
			require.InDelta(t, 0, math.Remainder(want.camera.Rotation.Yaw-got.camera.Rotation.Yaw, 360), 0.1)
			require.InDelta(t, want.camera.FieldOfView, got.camera.FieldOfView, 0.05)
		}
	}
}
