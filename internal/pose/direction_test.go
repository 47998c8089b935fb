package pose_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/model/euler"
	"cueline/internal/pose"
)

func lookingAt(target string) func(*doc.Binding) {
	return rigged(doc.RigLookAt, target, func(*doc.Rig) {})
}

func following(points ...doc.Vector) func(*doc.Binding) {
	return rigged(doc.RigPath, "", func(r *doc.Rig) { r.Points, r.FaceForward = points, true })
}

func TestRigsFaceTheRightWayUnderAMirroredParent(t *testing.T) {
	for _, scale := range []vec{{-1, 1, 1}, {1, -1, 1}, {1, 1, -1}, {-2, -2, -2}, {-1, 3, 1}} {
		d := sceneOf(at("Cam", "mirror", 0, 0, 0, lookingAt("a")), at("a", "", 300, 400, 0), at("mirror", "", 0, 0, 0, scaled(scale.Elem())),
			at("walker", "mirror", 0, 0, 0, following(doc.Vector{}, doc.Vector{X: 10, Y: 10})))
		for binding, want := range map[int]vec{0: {0.6, 0.8, 0}, 3: vec{scale[0], scale[1], 0}.Normalize()} {
			got := poseOf(d, binding, 0)
			assertNear(t, want, got.Rigid().Axes.Col(0), scale)
			assertNear(t, want, euler.Axes(got.Decomposed().Rotation).Col(0), scale)
		}
	}
}

func TestACameraThatStartsOnItsTargetTakesTheFirstDirection(t *testing.T) {
	d := sceneOf(at("Cam", "", 0, 0, 0, lookingAt("a")), at("a", "", 0, 0, 0))
	animate(d, "Cam", doc.PathLocation, doc.VectorValue(0, 0, 0), doc.VectorValue(0, 0, 0), doc.VectorValue(0, 100, 0))
	assertNear(t, vec{0, -1, 0}, poseOf(d, 0, 3).Axes.Col(0))
}

func TestACameraThatPassesOverItsTargetTurnsRoundSmoothlyAndEndsUpright(t *testing.T) {
	d := sceneOf(at("Cam", "", 0, 0, 0, lookingAt("a")), at("a", "", 0, 0, 0))
	animate(d, "Cam", doc.PathLocation, doc.VectorValue(-305, 0, 500), doc.VectorValue(-205, 0, 500)).After = doc.ExtrapolateLinear
	camera := trackIn(t, d, nil, "Cam", "")
	assert.Less(t, camera.largestTurn(0, 90, 0.1), 1.0)
	for frame := range 90 {
		p := camera(float64(frame))
		assertNear(t, p.Origin.Mul(-1).Normalize(), p.Axes.Col(0), frame)
	}
	assertNear(t, vec{0, -1, 0}, camera(60).Axes.Col(1))
}

func TestAPathTurnsFromOneHeadingToTheNextOnAVerticalStretch(t *testing.T) {
	d := sceneOf(at("a", "", 0, 0, 0,
		following(doc.Vector{}, doc.Vector{Y: 300}, doc.Vector{Y: 300, Z: 300}, doc.Vector{X: 300, Y: 300, Z: 300})))
	animate(d, "a", "Rig.Path0.progress", doc.FloatValue(0), doc.FloatValue(1))
	for frame, yaw := range map[float64]float64{3.8: 90, 5: 45, 6.2: 0} {
		assert.InDelta(t, yaw, poseOf(d, 0, frame).Decomposed().Rotation.Yaw, 1e-6, frame)
	}
}

func TestAWeightedRigKeepsItsDirectionPastHalfATurn(t *testing.T) {
	d := sceneOf(at("Cam", "", 0, 0, 0, rigged(doc.RigLookAt, "a", func(r *doc.Rig) { r.Weight = 0.5 })),
		at("arm", "", 0, 0, 0), at("a", "arm", 100, 0, 0))
	animate(d, "arm", doc.PathRotation, doc.RotatorValue(0, 0, 0), doc.RotatorValue(0, 150, 0), doc.RotatorValue(0, 300, 0))
	assert.InDelta(t, 150, poseOf(d, 0, 25).Decomposed().Rotation.Yaw, 1e-9)
}

func TestATeleportKeepsTheLagOfADampedAim(t *testing.T) {
	d := sceneOf(at("Cam", "", -1000, 0, 0, rigged(doc.RigLookAt, "a", func(r *doc.Rig) { r.DampingSeconds = 0.5 })),
		at("a", "cart", 0, 0, 0), at("cart", "", 0, 0, 0))
	animate(d, "a", doc.PathLocation, doc.VectorValue(0, 0, 0), doc.VectorValue(0, 100.0/3, 0)).After = doc.ExtrapolateLinear
	d.Tracks = append(d.Tracks, doc.NewTrack("Jump", "", doc.TrackTransform, "cart", doc.PathLocation,
		doc.Keyframe{ID: "A", Value: doc.VectorValue(0, 0, 0), InterpolationID: doc.SpecStep},
		doc.Keyframe{ID: "B", Frame: 29, Value: doc.VectorValue(0, 500, 0)}))
	forward := poseOf(d, 0, 30).Axes.Col(0)
	assert.InDelta(t, 589.143724, 1000*forward[1]/forward[0], 1e-4)
}

func TestASteppedTurnSteersOnlyWhatFollows(t *testing.T) {
	walk := doc.NewClip("A", "WalkForward", 0, 300_000)
	walk.Loop, walk.RootMotion = true, doc.RootCarry
	d := sceneOf(at("a", "", 0, 0, 0, playing(walk)))
	d.Duration = walk.EndFrame
	d.Tracks = append(d.Tracks, doc.NewTrack("Turn", "", doc.TrackTransform, "a", doc.PathRotation,
		doc.Keyframe{ID: "A", Value: doc.RotatorValue(0, 0, 0), InterpolationID: doc.SpecStep},
		doc.Keyframe{ID: "B", Frame: 30, Value: doc.RotatorValue(0, 90, 0)}))
	scene := pose.Compile(engine.Compile(d), builtIn)
	got := scene.Poser().Pose(0, scene.Frame(3030)).Origin
	assert.Less(t, math.Hypot(got[0]-120, got[1]-12_000), 0.01, got)
}
