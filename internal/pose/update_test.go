package pose_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/character/builtin"
	"cueline/internal/dev/testkit"
	"cueline/internal/pose"
	"cueline/internal/rigs"
)

// dragged changes what a drag in the viewport does: a binding's rest pose, or a number of its rig.
func dragged(t *rapid.T, d *doc.Document) *doc.Document {
	d = d.Clone()
	d.Bindings = slices.Clone(d.Bindings)
	b := &d.Bindings[rapid.IntRange(0, len(d.Bindings)-1).Draw(t, "binding")]
	if len(b.Rigs) > 0 && rapid.Bool().Draw(t, "rig") {
		b.Rigs = slices.Clone(b.Rigs)
		testkit.Pick(t, rigs.Of(b.Rigs[0].Kind).Numbers...).Set(&b.Rigs[0], testkit.Number(t, 0, 1))
	} else {
		b.Rest = new(b.RestPose())
		b.Rest.Rotation.Yaw += 30
	}
	return d
}

func TestAnUpdatedScenePosesAsAFreshOne(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		scene := pose.Compile(engine.Compile(testkit.Cutscene(t)), builtIn)
		for range 4 {
			d := scene.Program().Document()
			if len(d.Tracks) == 0 || len(d.Bindings) == 0 {
				return
			}
			if rapid.Bool().Draw(t, "drag") {
				d = dragged(t, d)
			} else if _, edited, err := testkit.SceneEdit(t, d); err == nil {
				d = edited
			}
			scene = scene.Update(scene.Program().Update(d))
			fresh := pose.Compile(engine.Compile(d), builtIn)
			require.Equal(t, fresh.Missing(), scene.Missing())
			require.Equal(t, fresh.Order(), scene.Order())
			frame := testkit.Number(t, 0, 90)
			when, want, got := fresh.EditFrame(frame), fresh.Poser(), scene.Poser()
			require.Equal(t, when, scene.EditFrame(frame))
			require.Equal(t, want.Camera(when), got.Camera(when))
			for i := range d.Bindings {
				require.Equal(t, want.Pose(i, when), got.Pose(i, when))
				require.Equal(t, want.WorldNodes(i, when, nil), got.WorldNodes(i, when, nil))
				require.Equal(t, fresh.Moves(i), scene.Moves(i))
			}
		}
	})
}

func TestAnUpdateRebuildsOnlyWhatWasTouched(t *testing.T) {
	d := sceneOf(at("A", "", 0, 0, 0), at("B", "A", 0, 0, 0))
	d.Bindings[0].Model, d.Bindings[1].Model = builtin.Figure, builtin.Figure
	animate(d, "A", doc.PathLocation, doc.VectorValue(0, 0, 0), doc.VectorValue(10, 0, 0))
	lookups := 0
	scene := pose.Compile(engine.Compile(d), func(path string) (*pose.Model, error) {
		lookups++
		return builtIn(path)
	})
	require.Equal(t, 2, lookups)

	edited := d.Clone()
	edited.Tracks = nil
	animate(edited, "A", doc.PathLocation, doc.VectorValue(0, 0, 0), doc.VectorValue(10, 0, 0), doc.VectorValue(50, 0, 0))
	updated := scene.Update(scene.Program().Update(edited))
	assert.Equal(t, 3, lookups, "only A is built again")
	assert.Equal(t, engine.Extent{Max: 20}, updated.Moves(1))
	assertNear(t, vec{30, 0, 0}, updated.Poser().Pose(1, updated.Frame(15)).Origin)
	assert.Equal(t, engine.Extent{Max: 10}, scene.Moves(1), "the old scene stays as it was")
}
