package pose_test

import (
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/dev/testkit"
	"cueline/internal/pose"
)

func TestAChildIsScaledThenTurnedThenMoved(t *testing.T) {
	d := sceneOf(at("hand", "arm", 10, 0, 0), at("arm", "body", 0, 5, 0, turned(90, 0, 0)),
		at("body", "", 0, 0, 0, turned(0, 90, 0), scaled(1, 2, 3)))
	animate(d, "body", doc.PathLocation, doc.VectorValue(0, 0, 0), doc.VectorValue(100, 0, 0))
	// In the body's space the hand is at (0,5,10): scaled (0,10,30), and turned (-10,0,30).
	assertNear(t, vec{15, 0, 30}, poseOf(d, 0, 2.5).World().Origin)
}

func TestADecomposedPoseKeepsMirrorsAndTheFacingOfWhatHasNoSize(t *testing.T) {
	d := sceneOf(at("a", "", 0, 0, 0, turned(0, 30, 0), scaled(2, 2, 2)), at("mirrored", "a", 0, 0, 0, scaled(1, -1, 1)),
		at("gone", "a", 0, 0, 0, turned(0, 15, 0), scaled(0, 0, 0)))
	mirrored, gone := poseOf(d, 1, 0).Decomposed(), poseOf(d, 2, 0).Decomposed()
	assertNear(t, vec{2, -2, 2}, vec{mirrored.Scale.X, mirrored.Scale.Y, mirrored.Scale.Z})
	assertNear(t, vec{0, 30, 0}, vec{mirrored.Rotation.Pitch, mirrored.Rotation.Yaw, mirrored.Rotation.Roll})
	assert.InDelta(t, 45, gone.Rotation.Yaw, 1e-9)
}

func TestParentCyclesAreCut(t *testing.T) {
	d := sceneOf(at("a", "b", 1, 0, 0), at("b", "a", 10, 0, 0), at("self", "self", 5, 0, 0), at("orphan", "gone", 7, 0, 0))
	for i, x := range []float64{11, 10, 5, 7} {
		assertNear(t, vec{x, 0, 0}, poseOf(d, i, 0).World().Origin, i)
	}
}

func TestAVeryDeepHierarchyIsPosed(t *testing.T) {
	const depth = 50_000
	d := sceneOf()
	for i := range depth {
		d.Bindings = append(d.Bindings, at(strconv.Itoa(i), strconv.Itoa(i+1), 1, 0, 0))
	}
	assertNear(t, vec{depth, 0, 0}, poseOf(d, 0, 0).World().Origin)
}

func TestOnlyTheFirstSoundTrackMovesABinding(t *testing.T) {
	d := sceneOf(at("a", "", 1, 0, 0))
	animate(d, "a", doc.PathLocation, doc.VectorValue(2, 0, 0)).Muted = true
	animate(d, "a", doc.PathLocation, doc.VectorValue(3, 0, 0), doc.FloatValue(3))
	animate(d, "a", doc.PathLocation, doc.FloatValue(4))
	assertNear(t, vec{1, 0, 0}, poseOf(d, 0, 0).World().Origin)
	animate(d, "a", doc.PathLocation, doc.VectorValue(5, 0, 0))
	animate(d, "a", doc.PathLocation, doc.VectorValue(6, 0, 0))
	assertNear(t, vec{5, 0, 0}, poseOf(d, 0, 0).World().Origin)
}

func TestAChannelWithNoTrackRests(t *testing.T) {
	d := sceneOf(at("a", "", 1, 2, 3))
	animate(d, "a", doc.PathLocation, doc.FloatValue(0), doc.FloatValue(100)).Channel = doc.ChannelY
	assertNear(t, vec{1, 40, 3}, poseOf(d, 0, 4).World().Origin)
}

func TestAHiddenParentHidesItsChildren(t *testing.T) {
	d := sceneOf(at("child", "a", 0, 0, 0), at("a", "", 0, 0, 0))
	animate(d, "a", doc.PathVisibility, doc.BoolValue(true), doc.BoolValue(false))
	assert.True(t, poseOf(d, 0, 9.9).Visible)
	assert.False(t, poseOf(d, 0, 10).Visible)
}

func TestNoSubtitleShowsBeforeItsFirstKey(t *testing.T) {
	d := sceneOf(at("a", "", 0, 0, 0))
	d.Tracks = append(d.Tracks, doc.NewTrack("T", "", doc.TrackProperty, "a", doc.PathSubtitle,
		doc.NewKeyframe(10, doc.StringValue("Halt!"), "")))
	s := pose.Compile(engine.Compile(d), nil)
	assert.Empty(t, s.Poser().Value(0, doc.PathSubtitle, s.Frame(9.5)).Text())
	assert.Equal(t, "Halt!", s.Poser().Value(0, doc.PathSubtitle, s.Frame(10)).Text())
}

func cameraOn(d *doc.Document, frame float64) int {
	s := pose.Compile(engine.Compile(d), nil)
	return s.Poser().Camera(s.EditFrame(frame))
}

func TestCutsOfTheWalkShot(t *testing.T) {
	d := testkit.WalkShot(t)
	assert.Equal(t, []pose.Cut{
		{Camera: "Binding.Camera.Wide", Label: "Wide", End: 180, Key: doc.KeyRef{Track: "Track.Cuts", Key: "Key.Cuts.0"}},
		{Camera: "Binding.Camera.Close", Label: "Close", Start: 180, End: 300, Key: doc.KeyRef{Track: "Track.Cuts", Key: "Key.Cuts.1"}},
	}, pose.Compile(engine.Compile(d), nil).Cuts())
	assert.Equal(t, 1, cameraOn(d, 179.9))
	assert.Equal(t, 2, cameraOn(d, 180))
}

func TestTheFirstCameraStandsIn(t *testing.T) {
	d := sceneOf(at("a", "", 0, 0, 0), at("Cam1", "", 0, 0, 0), at("Cam2", "", 0, 0, 0))
	cuts := animate(d, "a", doc.PathCameraCut, doc.NameValue("Cam2"), doc.NameValue("a"))
	assert.True(t, pose.Compile(engine.Compile(d), nil).Cuts()[1].Missing)
	assert.Equal(t, 2, cameraOn(d, 0))
	assert.Equal(t, 1, cameraOn(d, 10))
	cuts.Muted = true
	assert.Empty(t, pose.Compile(engine.Compile(d), nil).Cuts())
	assert.Equal(t, 1, cameraOn(d, 0))
}

func TestShotsPlayOneAfterAnother(t *testing.T) {
	d := sceneOf(at("Cam1", "", 0, 0, 0), at("Cam2", "", 0, 0, 0))
	d.Shots = []doc.Shot{
		{ID: "Late", CameraBindingID: "Cam2", InFrame: 90, OutFrame: 100},
		{ID: "Slow", CameraBindingID: "Cam1", InFrame: 60, OutFrame: 70, LengthFrames: doc.Some(40)},
		{ID: "Freeze", CameraBindingID: "Cam2", InFrame: 70, OutFrame: 70, LengthFrames: doc.Some(6)},
	}
	s := pose.Compile(engine.Compile(d), nil)
	assert.Equal(t, 56, pose.EditLength(d))
	for edit, scene := range map[float64]float64{0: 90, 9.5: 99.5, 10: 60, 12: 60.5, 53: 70, 56: 70} {
		assert.Equal(t, scene, s.EditFrame(edit).Scene, edit)
	}
	assert.Equal(t, pose.Time{Scene: 65, Edit: 30, Shot: 1}, s.Frame(65))
	assert.Equal(t, []int{1, 0, 1}, []int{cameraOn(d, 9.9), cameraOn(d, 10), cameraOn(d, 56)})
}
