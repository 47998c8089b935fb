package pose_test

import (
	"cmp"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/dev/testkit"
	"cueline/internal/model/euler"
	"cueline/internal/pose"
)

// track gives the pose of a binding, or of a node of its model, on a frame.
type track func(frame float64) pose.Transform

func trackIn(t require.TestingT, d *doc.Document, models pose.Models, bindingID, node string) track {
	scene := pose.Compile(engine.Compile(d), models)
	require.Empty(t, scene.Missing())
	poser, binding := scene.Poser(), scene.Find(bindingID)
	return func(frame float64) pose.Transform {
		at, found := poser.Pose(binding, scene.Frame(frame)), true
		if node != "" {
			at, found = poser.Node(binding, node, scene.Frame(frame))
		}
		require.True(t, found, node)
		return at.World()
	}
}

func caseTrack(t *testing.T, file, bindingID, node string) track {
	path := testkit.Path("testdata", "cases", file+".json")
	return trackIn(t, testkit.Open(t, path), pose.Files(path), bindingID, node)
}

func rotationOf(p pose.Transform) doc.Rotator { return euler.FromAxes(p.Rigid().Axes) }

func degreesBetween(a, b pose.Transform) float64 {
	return euler.Angle(euler.Quat(rotationOf(a)), euler.Quat(rotationOf(b)))
}

// largestTurn returns the most degrees turned in a step.
func (at track) largestTurn(from, to, step float64) (largest float64) {
	for frame := from; frame < to; frame += step {
		largest = max(largest, degreesBetween(at(frame), at(frame+step)))
	}
	return largest
}

func TestMotionCasesEndUpInTheRightPlace(t *testing.T) {
	for _, c := range []struct {
		file, binding, node string
		frame               float64
		want                vec
	}{
		// A quarter circle that is 60 cm long has a radius of 120/π.
		{"scene-faults/carry-steer", "A", "", 150, vec{360 + 120/math.Pi, 180 + 120/math.Pi, 0}},
		{"scene-faults/carry-steer", "A", "", 90, vec{360, 0, 0}},
		{"scene-faults/carry-turn", "A", "hips", 60, vec{0, -200, 100}},
		{"scene-faults/carry-turn", "A", "hips", 120, vec{0, 0, 100}},
		{"scene-faults/carry-stairs", "A", "hips", 75, vec{150, 0, 190}},
		{"scene-faults/carry-blend", "A", "", 90, vec{180, 0, 0}},
		{"scene-faults/inplace-sway", "A", "foot", 6, vec{0, 0, 0}},
		{"scene-faults/inplace-sway", "A", "hips", 6, vec{0, -6, 100}},
		{"scene-faults/retarget", "A", "head", 15, vec{0, 0, 80}},
		{"scene-faults/walk-with-still-helpers", "Hero", "Hips", 45, vec{180, 0, 0}},
		{"motion/hips", "Stairs", "", 75, vec{150, 0, 90}},
		{"motion/hips", "Stairs", "rig:Hips", 75, vec{150, -5, 197}},
		{"motion/hips", "Stairs", "pole", 75, vec{200, 0, 140}},
		{"motion/hips", "StairsInPlace", "foot", 75, vec{0, 0, 0}},
		{"motion/hips", "Sit", "", 30, vec{-30, 0, 0}},
		{"motion/hips", "Turn", "rig:Hips", 45, vec{70, 170, 100}},
		{"motion/hips", "Turn", "", 90, vec{-60, 200, 36}},
		{"motion/hips", "Mirrored", "rig:Hips", 45, vec{140, -340, 200}},
		{"motion/hips", "Tilted", "", 60, vec{0, 0, -200}},
		{"motion/hips", "TrimmedLoop", "rig:Hips", 60, vec{1600, 0, 100}},
		{"motion/hips", "Split", "rig:Hips", 15, vec{0, 0, 100}},
		{"motion/hips", "Split", "rig:Hips", 30, vec{200, 0, 100}},
		{"motion/hips", "Child", "head", 60, vec{60, 0, 116}},
	} {
		got := caseTrack(t, c.file, c.binding, c.node)(c.frame).Origin
		assert.InDeltaSlice(t, c.want[:], got[:], 0.005, "%v", c)
	}
}

func TestMotionCasesFaceTheRightWay(t *testing.T) {
	for _, c := range []struct {
		file, binding, node string
		frame, yaw          float64
	}{
		{file: "layer-partial", node: "leg", frame: 15, yaw: 30},
		{file: "layer-partial", node: "hand", frame: 15, yaw: 50},
		{file: "carry-turn", frame: 30, yaw: -90},
		{file: "path-repeat", frame: 60, yaw: 90},
		{file: "path-vertical", frame: 30, yaw: 90},
		{file: "damp-teleport", binding: "C", frame: 29.9, yaw: 0},
		{file: "damp-teleport", binding: "C", frame: 30, yaw: 90},
	} {
		got := caseTrack(t, "scene-faults/"+c.file, cmp.Or(c.binding, "A"), c.node)(c.frame)
		assert.InDelta(t, c.yaw, rotationOf(got).Yaw, 1e-3, "%v", c)
	}
}

func TestMotionCasesTurnSmoothly(t *testing.T) {
	for _, c := range []struct {
		file, binding, node string
		to, degreesAFrame   float64
	}{
		{"fade-flip", "A", "hips", 30, 45},
		{"look-down", "C", "", 60, 3},
		{"look-through", "C", "", 60, 1},
		{"path-repeat", "A", "", 90, 0.01},
		{"path-vertical", "A", "", 60, 0.01},
	} {
		assert.Less(t, caseTrack(t, "scene-faults/"+c.file, c.binding, c.node).largestTurn(0, c.to, 0.125), c.degreesAFrame/8, c.file)
	}
}

func TestASpinOfTheHipsLeavesNoHeadingBehind(t *testing.T) {
	spin := doc.NewClip("A", "Whirl", 0, 25)
	spin.RootMotion = doc.RootCarry
	d := sceneOf(at("a", "", 0, 0, 0, func(b *doc.Binding) { b.Model, b.Clips = "adult.gltf", []doc.Clip{spin} }))
	binding := trackIn(t, d, pose.Files(testkit.Path("testdata", "cases", "motion", "hips.json")), "a", "")
	assertNear(t, vec{1, 0, 0}, binding(25).Axes.Col(0))
}

func TestACrossFadeBlendsVelocities(t *testing.T) {
	at := caseTrack(t, "scene-faults/carry-blend", "A", "")
	for frame := 28.0; frame < 62; frame += 0.3 {
		x := min(max((frame-30)/30, 0), 1)
		assert.InDelta(t, 120*(1-x*x*(3-2*x)), (at(frame + 0.01).Origin[0]-at(frame - 0.01).Origin[0])*30/0.02, 0.01, frame)
	}
}
