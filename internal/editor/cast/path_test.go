package cast

import (
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/rigs"
)

// walkedIn has the hero walk from frame 30 to 135 of 300, between two idles.
func walkedIn(t *testing.T) *doc.Document {
	d := facing(t, 400).Clone()
	d.Duration, d.Bindings[hero].Clips = 300, nil
	return valid(t)(at(d, 30).WalkIn(hero, rival, 135, "", LikelyAnimation(at(d, 0).Poser.Scene().Model(hero), "walk")))
}

func clipFrames(d *doc.Document) (frames [][2]int) {
	for _, c := range d.Bindings[hero].Clips {
		frames = append(frames, [2]int{c.StartFrame, c.EndFrame})
	}
	return frames
}

func TestAWalkAndItsCrossFadesFollowThePathsEnds(t *testing.T) {
	d := walkedIn(t)
	require.Equal(t, [][2]int{{30, 135}, {123, 300}, {0, 42}}, clipFrames(d))
	later := valid(t)(SetPathFrames(d, hero, 0, doc.FrameRange{Start: 50, End: 200}))
	assert.Equal(t, [][2]int{{50, 200}, {188, 300}, {0, 62}}, clipFrames(later))
	same(t, world(d, hero, 135), world(later, hero, 200), 1e-6)
	same(t, world(d, hero, 30), world(later, hero, 50), 1e-6)

	_, err := SetPathFrames(d, hero, 0, doc.FrameRange{Start: 30, End: 30})
	require.EqualError(t, err, "the Path starts on frame 30, so it must end later")
	assert.Equal(t, doc.FrameRange{Start: 200, End: 305}, StartingOn(doc.FrameRange{Start: 30, End: 135}, 200))

	longer, _, err := edit.ChangeTiming(d, edit.Timing{From: 0, To: 10, Length: 30}, edit.Refuse)
	frames, _ := PathFrames(valid(t)(longer, err), hero, 0)
	assert.Equal(t, doc.FrameRange{Start: 50, End: 155}, frames, "a time edit moves both ends")

	_, deviations, err := edit.DeleteTime(d, 130, 140)
	require.NoError(t, err)
	assert.True(t, slices.ContainsFunc(deviations, func(d edit.Deviation) bool { return d.RigID == "Path" }), "its turn may differ")
}

func TestAPathTakesAnyFramesThatLeaveRoomForItsFades(t *testing.T) {
	d := walkedIn(t)
	rapid.Check(t, func(t *rapid.T) {
		to := doc.FrameRange{Start: rapid.IntRange(0, 400).Draw(t, "start")}
		to.End = to.Start + rapid.IntRange(24, 400).Draw(t, "length")
		moved := valid(t)(SetPathFrames(d, hero, 0, to))
		frames, _ := PathFrames(moved, hero, 0)
		require.Equal(t, to, frames)
		require.Equal(t, [2]int{to.Start, to.End}, clipFrames(moved)[0])
	})
}

func TestASecondPathTakesOverAsItStarts(t *testing.T) {
	d := walkedIn(t)
	both := valid(t)(at(d, 0).AddPath(hero, doc.FrameRange{Start: 200, End: 260}, ""))
	both = valid(t)(SetPathFrames(both, hero, 1, doc.FrameRange{Start: 160, End: 260}))
	for _, frame := range [...]float64{0, 80, 159, 160} {
		same(t, world(d, hero, frame), world(both, hero, frame), 0.02)
	}
	assert.Greater(t, world(both, hero, 190).Origin.Sub(world(d, hero, 190).Origin).Len(), 50.0)
}

func TestACameraMoveLeavesTheCamerasOtherShotsAlone(t *testing.T) {
	s := at(facing(t, 200), 0)
	d, _, err := s.AddFramedShot(Framings[3], []int{hero, rival}, s.time())
	camera := len(valid(t)(d, err).Bindings) - 1
	for _, frame := range [...]int{30, 80} {
		d = valid(t)(edit.SplitShot(d, frame))
	}
	d = valid(t)(at(d, 0).MoveCamera(CameraMoves[1], len(d.Shots)-2))
	for frame, elevation := range map[int]float64{0: 0, 29: 0, 30: 30, 79: 0, 100: 0} {
		assert.InDelta(t, elevation, at(d, frame).Number(camera, 0, rigs.Elevation), 1e-9, "frame %d", frame)
	}
}

func TestAnOrbitAddsToTheTurnOfThoseWhoWalkIn(t *testing.T) {
	for _, subjects := range [][]int{{hero, rival}, {rival, hero}} {
		d := walkedIn(t).Clone()
		d.Bindings = d.Bindings[:camera]
		d, _, err := at(d, 200).AddFramedShot(Framings[3], subjects, at(d, 200).time())
		d = valid(t)(at(valid(t)(d, err), 0).MoveCamera(CameraMoves[0], 0))
		assert.Greater(t, math.Abs(math.Remainder(at(d, 299).yawOf(camera)-at(d, 0).yawOf(camera), 360)), 55.0)
	}
}

func TestANewLightIsOnTheCamerasSide(t *testing.T) {
	d := duel(t)
	for _, x := range [...]float64{600, -600} {
		d.Bindings[camera].Rest = &doc.Pose{Location: doc.Vector{X: x}, Scale: doc.DefaultPose().Scale, FieldOfView: 60}
		lit := valid(t)(at(d, 0).Add(Newcomer{Kind: doc.BindingEntity, Name: "Light", StandIn: doc.StandInLight}))
		assert.InDelta(t, math.Copysign(250, x), lit.Bindings[camera+1].Rest.Location.X, 30)
	}
}

func TestAPropLooksLikeItsName(t *testing.T) {
	for name, look := range map[string]string{"Old sword 2": "Sword", "Football": "Sphere", "Swordfish": "", "": ""} {
		assert.Equal(t, look, PropLookIn(name), name)
	}
}
