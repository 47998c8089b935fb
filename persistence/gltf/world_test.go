package gltf_test

import (
	"bytes"
	"context"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/engine"
	"cueline/engine/bake"
	public "cueline/engine/pose"
	"cueline/internal/dev/gltftest"
	"cueline/internal/dev/testkit"
	scenes "cueline/internal/pose"
	"cueline/persistence/gltf"
)

func sceneOf(d *doc.Document, path string) *scenes.Scene {
	return scenes.Compile(engine.Compile(d), scenes.Files(path))
}

func played(t require.TestingT, scene *scenes.Scene, tolerance doc.Tolerance) *gltftest.Player {
	var out bytes.Buffer
	_, err := gltf.ExportScene(context.Background(), &out, (*public.Scene)(scene), gltf.Binary, tolerance)
	require.NoError(t, err)
	p, err := gltftest.Read(out.Bytes())
	require.NoError(t, err)
	return p
}

// randomFrames returns that many frames of the edit, half of them whole.
func randomFrames(d *doc.Document, count int) (frames []float64) {
	random := rand.New(rand.NewPCG(19, 20))
	for i := range count {
		frame := random.Float64() * float64(scenes.EditLength(d))
		if i%2 == 0 {
			frame = math.Floor(frame)
		}
		frames = append(frames, frame)
	}
	return frames
}

func TestTheDuelKeepsEachTolerance(t *testing.T) {
	t.Parallel()
	d := testkit.PlainDuel(t)
	scene, frames := sceneOf(d, ""), randomFrames(d, 1500)
	usual := played(t, scene, doc.Tolerance{})
	worst := testkit.RequireGLTFPoses(t, usual, scene, frames, 0.1, 0.1)
	t.Logf("%d keys, within %.3f cm and %.3f°", usual.Keys(), worst.Distance, worst.Angle)
	testkit.RequireGLTFPoses(t, played(t, scene, doc.Tolerance{MaxDistance: doc.Some(0.02)}), scene, frames[:300], 0.02, 0.1)
	testkit.RequireGLTFPoses(t, played(t, scene, doc.Tolerance{MaxAngle: doc.Some(0.01)}), scene, frames[:300], 0.1, 0.01)
	loose := played(t, scene, doc.Tolerance{Share: doc.Some(0.1), MaxDistance: doc.Some(2.0), MaxAngle: doc.Some(2.0)})
	testkit.RequireGLTFPosesAndWeights(t, loose, scene, frames[:300], 2, 2, 0.1)
	assert.Less(t, loose.Keys(), usual.Keys()/2)

	cuts, _ := usual.Node("Cuts")
	keys := cuts.Sampler("translation")
	for shot := 1; shot < len(d.Shots); shot++ {
		cut, after := d.Rate.Seconds(float64(scene.ShotStart(shot))), 0
		if d.Shots[shot].CameraBindingID == d.Shots[shot-1].CameraBindingID {
			continue
		}
		for keys.Times[after+1] <= cut {
			after++
		}
		assert.InDelta(t, cut, keys.Times[after], 1e-6)
		assert.InDelta(t, 0.00105, keys.Times[after]-keys.Times[after-1], 0.00005, "the keys of cut %d", shot)
	}
}

func TestALongArmMagnifiesItsPivotsError(t *testing.T) {
	d := shot(track(doc.PathRotation, key(0, doc.RotatorValue(0, 0, 0), easeSpec), key(60, doc.RotatorValue(30, 170, 0), "")))
	tip := doc.NewBinding("Tip", doc.BindingEntity, "Tip")
	tip.Parent, tip.Rest = "A", &doc.Pose{Location: doc.Vector{X: 5000}, Scale: doc.Vector{X: 1, Y: 1, Z: 1}}
	d.Bindings = append(d.Bindings, tip)
	scene := sceneOf(d, "")
	testkit.RequireGLTFPoses(t, played(t, scene, doc.Tolerance{}), scene, randomFrames(d, 2000), 0.1, 0.1)
}

func TestWholeTurnsWithinAFrameAreNotLost(t *testing.T) {
	d := shot(track(doc.PathRotation, key(0, doc.RotatorValue(0, 0, 0), ""), key(60, doc.RotatorValue(0, 60*1440, 0), "")))
	scene := sceneOf(d, "")
	testkit.RequireGLTFPoses(t, played(t, scene, doc.Tolerance{}), scene, randomFrames(d, 100), 0.1, 0.1)
}

func TestTwoJumpsWithinAMillisecondBecomeOne(t *testing.T) {
	d := shot(track(doc.PathLocation, key(0, doc.VectorValue(0, 0, 0), ""), key(50, doc.VectorValue(5, 0, 0), stepSpec),
		key(59, doc.VectorValue(100, 0, 0), stepSpec), key(60, doc.VectorValue(300, 0, 0), "")))
	d.Bindings = append(d.Bindings, doc.NewBinding("Eye", doc.BindingCamera, "Eye"))
	d.Shots = []doc.Shot{{ID: "Fast", CameraBindingID: "Eye", OutFrame: 60, LengthFrames: doc.Some(1)}}
	node, _ := played(t, sceneOf(d, ""), doc.Tolerance{}).Node("A")
	keys := node.Sampler("translation")
	last := len(keys.Times) - 1
	assert.GreaterOrEqual(t, keys.Times[last]-keys.Times[last-1], 0.001)
	assert.InDeltaSlice(t, []float64{0.05, 0, 0, 3, 0, 0}, keys.Values[3*last-3:], 1e-6)
}

func TestTheDuelKeepsTheToleranceFarFromTheOrigin(t *testing.T) {
	t.Parallel()
	d := testkit.PlainDuel(t)
	d.Origin.Location = doc.Vector{X: 700_000, Y: -600_000}
	scene := sceneOf(d, "")
	testkit.RequireGLTFPoses(t, played(t, scene, doc.Tolerance{}), scene, randomFrames(d, 400), 0.1, 0.1)
}

// Three hours in, float32 times are a millisecond apart.
func TestLateKeysKeepTheTolerance(t *testing.T) {
	const late = 3 * 3600 * 30
	d := shot(track(doc.PathLocation,
		key(late+1, doc.VectorValue(0, 0, 0), ""), key(late+14, doc.VectorValue(130, 0, 0), easeSpec),
		key(late+44, doc.VectorValue(0, 90, 0), "")))
	d.Duration = late + 60
	scene, frames := sceneOf(d, ""), randomFrames(shot(), 1000)
	for i := range frames {
		frames[i] += late
	}
	testkit.RequireGLTFPoses(t, played(t, scene, doc.Tolerance{}), scene, frames, 0.1, 0.1)
}

func TestAMutedTrackMovesNothing(t *testing.T) {
	d := testkit.Open(t, testkit.Path("testdata", "cases", "scene-faults", "muted-glb.json"))
	p := played(t, sceneOf(d, ""), doc.Tolerance{})
	require.True(t, d.Tracks[0].Muted)
	node, _ := p.Binding(d.Tracks[0].BindingID)
	assert.Equal(t, node.World(0).Col(3), node.World(p.Seconds).Col(3))
	assert.InDelta(t, d.Rate.Seconds(float64(d.Duration)), p.Seconds, 1e-6)
}

func TestACameraHasKeysOnlyWhileItIsLive(t *testing.T) {
	d := shot(track(doc.PathLocation, key(0, doc.VectorValue(0, 0, 0), easeSpec), key(60, doc.VectorValue(600, 0, 0), "")))
	d.Bindings[0].Kind = doc.BindingCamera
	d.Bindings = append(d.Bindings, doc.NewBinding("B", doc.BindingCamera, "B"))
	d.Shots = []doc.Shot{{ID: "1", CameraBindingID: "A", OutFrame: 15}, {ID: "2", CameraBindingID: "B", InFrame: 15, OutFrame: 60}}
	scene := sceneOf(d, "")
	p := played(t, scene, doc.Tolerance{})
	testkit.RequireGLTFPoses(t, p, scene, randomFrames(d, 100), 0.1, 0.1)
	camera, _ := p.Node("A")
	times := camera.Sampler("translation").Times
	assert.InDelta(t, 0.5, times[len(times)-2], 1e-6, "the last key only holds to the end")
}

func TestWhatGLTFCannotHoldIsRefused(t *testing.T) {
	sheared := shot(track(doc.PathScale, key(0, doc.VectorValue(1, 3, 1), "")))
	held, attach := doc.NewBinding("Held", doc.BindingEntity, "Held"), doc.NewRig("R", doc.RigAttach)
	attach.TargetBindingID = "A"
	held.Rigs, held.Rest = []doc.Rig{attach}, &doc.Pose{Rotation: doc.Rotator{Yaw: 45}, Scale: doc.Vector{X: 1, Y: 1, Z: 1}}
	sheared.Bindings = append(sheared.Bindings, held)
	for want, d := range map[string]*doc.Document{
		`Held has a shear of 53.1°`: sheared,
		`"T.Transform.Location" of A, from frame 0, is too large for glTF's 32-bit numbers`: shot(
			track(doc.PathLocation, key(0, doc.VectorValue(1e7, 0, 0), ""), key(60, doc.VectorValue(1e7+100, 0, 0), ""))),
		`changes faster than keys can represent`: shot(
			track(doc.PathRotation, key(0, doc.RotatorValue(0, 0, 0), ""), key(1, doc.RotatorValue(0, 1e8, 0), ""))),
	} {
		_, err := gltf.ExportScene(t.Context(), &bytes.Buffer{}, (*public.Scene)(sceneOf(d, "")), gltf.Binary, doc.Tolerance{})
		require.ErrorAs(t, err, new(*bake.RefusedError), want)
		assert.ErrorContains(t, err, want)
	}
}
