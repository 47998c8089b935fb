package variant_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/character/builtin"
	"cueline/internal/dev/testkit"
	"cueline/internal/model/merge"
	"cueline/internal/model/override"
	"cueline/internal/project"
	"cueline/internal/variant"
)

func TestCorrectedRolesHoldForClipsFromThatFileWhoeverIsCast(t *testing.T) {
	corrections := []doc.JointRole{{Role: "head", Node: "neck"}, {Role: "neck"}}
	borrower := project.Character{ID: "Borrower", Model: builtin.Short}
	head := func(s variant.Source, v variant.Variant) [16]float64 {
		scene := sceneOf(t, s, v)
		at, found := scene.Poser().Node(0, "@head", scene.Frame(14))
		require.True(t, found)
		return at.Matrix()
	}
	scene := func(model string, characters ...project.Character) variant.Source {
		d := handOver()
		d.Tracks, d.Bindings = nil, d.Bindings[:2]
		d.Bindings[0].Model, d.Bindings[0].Clips[0].Source = model, builtin.Figure
		return sourceOf(d, characters...)
	}
	plain, bound := scene(builtin.Short), scene(builtin.Short, borrower)
	bound.Document.Bindings[1].Joints = corrections
	want := head(bound, variant.Variant{})
	require.NotEqual(t, want, head(plain, variant.Variant{}), "the corrections matter")

	assert.Equal(t, want, head(bound, variant.Variant{}.With("Rival", "Borrower")), "the binding that has them is recast")
	roster := scene(builtin.Short, project.Character{ID: "Source", Model: builtin.Figure, Joints: corrections})
	assert.Equal(t, want, head(roster, variant.Variant{}), "the roster has them")
	assert.False(t, roster.LeavesAlone(variant.Variant{}))

	lifted, err := edited(t, roster, variant.Variant{}, func(d *doc.Document) (*doc.Document, error) { return d.Clone(), nil })
	require.NoError(t, err)
	assert.Nil(t, lifted.SourceRoles)
}

// placedForTheGiant has the Rival rest 30 cm nearer, and the Hero's path end 20 cm further on, while the Giant is the Hero.
func placedForTheGiant(t *testing.T) (shared, overridden *doc.Document) {
	shared = handOver()
	path := doc.NewRig("Path", doc.RigPath)
	path.Points, path.Progress = []doc.Vector{{X: -300}, {X: -200}, {X: -100}}, 1
	shared.Bindings[0].Rigs = []doc.Rig{path}
	moved, err := edited(t, sourceOf(shared, giant), variant.Variant{Cast: hero("Giant").Cast, Mirrored: true},
		func(d *doc.Document) (*doc.Document, error) {
			d = d.Clone()
			d.Bindings = slices.Clone(d.Bindings)
			d.Bindings[0].Rigs = slices.Clone(d.Bindings[0].Rigs)
			d.Bindings[0].Rigs[0].Points = []doc.Vector{{X: 300}, {X: 200}, {X: 80}}
			d.Bindings[1].Rest = new(*d.Bindings[1].Rest)
			d.Bindings[1].Rest.Location.X, d.Bindings[1].Rest.Rotation.Yaw = -70, 170
			return d, nil
		})
	require.NoError(t, err)
	overridden, err = edit.AsOverrides(shared, moved, "Hero", "Giant")
	require.NoError(t, err)
	return shared, overridden
}

func TestARestPoseAndAPathsPointsAreOverridden(t *testing.T) {
	shared, d := placedForTheGiant(t)
	d = testkit.Decode(t, testkit.Encode(t, d))
	s := sourceOf(d, giant, imp)
	places := func(v variant.Variant) []float64 {
		scene := sceneOf(t, s, v)
		x := func(binding int) float64 { return scene.Poser().Pose(binding, scene.Frame(0)).Origin[0] }
		return []float64{x(0), x(1), scene.Program().Document().Bindings[1].Rest.Rotation.Yaw}
	}
	assert.InDeltaSlice(t, []float64{-80, 70, 10}, places(hero("Giant")), 1e-6)
	assert.InDeltaSlice(t, []float64{80, -70, 170}, places(variant.Variant{Cast: hero("Giant").Cast, Mirrored: true}), 1e-6)
	assert.InDeltaSlice(t, []float64{-100, 100, 0}, places(hero("Imp")), 1e-6)
	assert.Len(t, override.All(d), 3)
	assert.Len(t, changes(t, shared, d), 3)

	forImp, err := override.Set(shared, override.Item{BindingID: "Rival"},
		doc.Override{CharacterID: "Imp", BindingID: "Hero", Member: "location.x", Value: doc.FloatValue(50)})
	require.NoError(t, err)
	merged, err := merge.Documents(t.Context(), shared, d, forImp)
	require.NoError(t, err)
	assert.Len(t, override.All(merged.Document), 4)

	b := d.Bindings[0]
	b.ID = "Lead"
	renamed, err := edit.UpdateBinding(d, 0, b)
	require.NoError(t, err)
	assert.Equal(t, "Lead", renamed.Bindings[1].Overrides[0].BindingID)
}

func TestAnOverrideStaysWithItsPoint(t *testing.T) {
	_, d := placedForTheGiant(t)
	path := d.Bindings[0].Rigs[0]
	override.SplicePoints(&path, 1, 1, doc.Vector{X: -250})
	assert.Equal(t, "points.3.x", path.Overrides[0].Member)
	override.SplicePoints(&path, 0, 2)
	assert.Equal(t, "points.1.x", path.Overrides[0].Member)
	override.SplicePoints(&path, 1, 2)
	assert.Empty(t, path.Overrides)
}
