package pose_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/dev/testkit"
	"cueline/internal/pose"
)

func walksToFace(id string, points ...doc.Vector) func(*doc.Binding) {
	return rigged(doc.RigPath, "", func(r *doc.Rig) { r.Points, r.FaceForward, r.FaceBindingID = points, true, id })
}

func progress(d *doc.Document, binding string, values ...float64) {
	var keys []doc.Value
	for _, value := range values {
		keys = append(keys, doc.FloatValue(value))
	}
	animate(d, binding, "Rig.Path0.progress", keys...)
}

func yawOf(p *pose.Pose) float64 { return math.Atan2(p.Axes[1], p.Axes[0]) * 180 / math.Pi }

func TestAPathTurnsOverItsLastSteps(t *testing.T) {
	d := sceneOf(at("a", "", 0, 0, 0, walksToFace("b", doc.Vector{}, doc.Vector{X: 600})), at("b", "", 600, 200, 0))
	progress(d, "a", 0, 1)
	// The last 120 cm take the last two frames. Halfway through them, half of the 90° is done.
	for frame, yaw := range map[float64]float64{0: 0, 8: 0, 9: 45, 10: 90, 50: 90} {
		assert.InDelta(t, yaw, yawOf(poseOf(d, 0, frame)), 1e-4, "frame %v", frame)
	}
	animate(d, "b", doc.PathLocation, doc.VectorValue(600, 200, 0), doc.VectorValue(600, 200, 0), doc.VectorValue(0, -900, 0))
	assert.InDelta(t, 90, yawOf(poseOf(d, 0, 50)), 1e-4, "it does not spin on the spot when the other leaves")
}

func TestTwoFaceEachOtherWheneverTheyArrive(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		point := func(side float64) doc.Vector {
			return doc.Vector{X: side * testkit.Number(t, 50, 500), Y: testkit.Number(t, -500, 500)}
		}
		ends := [2]doc.Vector{point(1), point(-1)}
		d := sceneOf(at("a", "", 0, 0, 0, walksToFace("b", doc.Vector{Y: 900}, point(1), ends[0])),
			at("b", "", 0, 0, 0, walksToFace("a", doc.Vector{Y: -900}, point(-1), ends[1])))
		progress(d, "a", 0, 1)
		progress(d, "b", testkit.Pick(t, []float64{0, 1}, []float64{0, 0.2, 1}, []float64{0, 0, 0, 1})...)
		require.Zero(t, engine.Validate(d).Errors())
		for i, own := range ends {
			want := math.Atan2(ends[1-i].Y-own.Y, ends[1-i].X-own.X) * 180 / math.Pi
			require.InDelta(t, 0, math.Remainder(yawOf(poseOf(d, i, 60))-want, 360), 1e-4)
		}
	})
}

func TestMovingWhomAWalkerFacesChangesItsFeetToo(t *testing.T) {
	d := testkit.Walking("cueline:figure", "Walk")
	d.Bindings[0].Rigs[0].FaceBindingID = "b"
	d.Bindings = append(d.Bindings, at("b", "", 0, 300, 0))
	models := pose.Files("")
	foot := func(s *pose.Scene) vec {
		node, _ := s.Poser().Node(0, "@leftFoot", s.Frame(92))
		return node.Origin
	}
	before := pose.Compile(engine.Compile(d), models)
	was := foot(before)
	moved := d.Clone()
	moved.Bindings = []doc.Binding{d.Bindings[0], at("b", "", 0, -300, 0)}
	after := before.Update(before.Program().Update(moved))
	assertNear(t, foot(pose.Compile(engine.Compile(moved), models)), foot(after))
	assert.Greater(t, foot(after).Sub(was).Len(), 5.0)
	assert.True(t, after.ChangesSince(before)[0].Pose, "an export fits the walker again")
}

func TestAWalkerCanFaceTheCameraThatFramesIt(t *testing.T) {
	d := testkit.Walking("cueline:figure", "Walk")
	d.Bindings[0].Rigs[0].FaceBindingID = "Cam"
	d.Bindings = append(d.Bindings, at("Cam", "", -62, 900, 150, rigged(doc.RigFrame, "", func(r *doc.Rig) { r.Subjects = []string{"Hero"} })))
	s := pose.Compile(engine.Compile(d), pose.Files(""))
	require.Empty(t, s.Blockers())
	assert.InDelta(t, 90, yawOf(new(s.Poser().Pose(0, s.Frame(120)))), 3)
}
