package ui

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/storage"
	"fyne.io/fyne/v2/test"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/internal/character/builtin"
	"cueline/internal/dev/testkit"
	"cueline/ui/internal/form"
	"cueline/ui/internal/shelltest"
)

func dropFile(r *harness, path string) { dropped(r.editor, []fyne.URI{storage.NewFileURI(path)}) }

func TestADroppedPropJoinsTheSceneAndIsSavedRelative(t *testing.T) {
	r := newHarness(t, t.TempDir())
	folder := t.TempDir()
	data, err := builtin.GLB(builtin.Sword)
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(filepath.Join(folder, "Old Blade.glb"), data, 0o600))
	before := len(r.document().Bindings)
	dropFile(r, filepath.Join(folder, "Old Blade.glb"))
	r.until(func() bool { return len(r.document().Bindings) > before })
	r.do("file.save")
	r.enter(r.field(), filepath.Join(folder, "scene.json"))
	r.until(func() bool { return r.files.Path() != "" })
	added := testkit.Open(t, r.files.Path()).Bindings[before]
	assert.Equal(t, []string{"Binding.Prop.OldBlade", "Old Blade.glb"}, []string{added.ID, added.Model})

	require.NoError(t, r.session.Outline().ChangeBinding(func(b *doc.Binding) { b.Model = "gone.glb" }))
	r.until(func() bool {
		return slices.Contains(shelltest.Texts(r.layout.inspector.Form().Object), "It cannot show its model: gone.glb: is missing.")
	})
}

func TestAnAnimationJoinsTheSceneAtItsRate(t *testing.T) {
	d := testkit.Floats(0, 1)
	d.Rate = doc.NewFrameRate(50)
	d.Duration = 20
	r, path := openHarness(t, d)
	r.session.Scrub(10)
	dropFile(r, twoAnimations(t))
	r.answer("Import lift.gltf", "Import")
	r.until(func() bool { return len(r.document().Tracks) == 2 })
	lift := r.document().Tracks[1]
	assert.Equal(t, []int{10, 60}, testkit.Frames(lift))
	assert.Equal(t, doc.VectorValue(0, 0, 100), lift.Keys.At(1).Value)
	assert.Equal(t, path, r.files.Path())
	assert.True(t, r.session.Program().Report().Valid())
}

func TestARigIsAddedTunedAndBaked(t *testing.T) {
	r := newHarness(t, t.TempDir())
	r.do("file.new", "binding.add-entity")
	r.enter(r.field(), "Hero")
	r.do("binding.add-camera")
	r.enter(r.field(), "Crane")
	showing := func(text string) *form.Entry {
		fields := r.layout.inspector.Form().Entries()
		i := slices.IndexFunc(fields, func(en *form.Entry) bool { return en.Text == text })
		require.GreaterOrEqual(t, i, 0, text)
		return fields[i]
	}
	r.enter(showing("31.18"), "50")
	assert.InDelta(t, 39.6, r.document().Bindings[2].Rest.FieldOfView, 0.01)
	r.do("rig.add-orbit")
	r.answer("Orbit: the target of Crane", "Add")
	r.session.Scrub(300)
	r.enter(showing("90"), "45")
	assert.Equal(t, doc.FloatValue(45), r.document().Tracks[0].Keys.At(1).Value)

	assert.Equal(t, "Scene > Crane > Orbit: Rig", r.layout.inspector.Heading())
	r.session.SelectBinding(2)
	r.do("rig.bake")
	r.answer("Bake 2 rigs?", "Bake")
	r.until(func() bool { return len(r.document().Bindings[2].Rigs) == 0 })
	assert.InDelta(t, 225, r.context.Poser().Pose(2, r.context.Time()).Keyed.Rotation.Yaw, 0.1)
}

func TestANewParentAsksAndRecastingChangesTheEntity(t *testing.T) {
	r, _ := openHarness(t, doc.New(doc.DefaultSequence()))
	r.session.SelectBinding(0)
	r.do("binding.recast")
	r.enter(r.field(), "Actor.Mira")
	assert.Equal(t, "Actor.Mira", r.document().Bindings[0].EntityID)

	r.session.Scrub(180)
	r.session.SelectBinding(1)
	for _, object := range test.LaidOutObjects(r.layout.inspector.Form().Object) {
		if choice, ok := object.(interface{ SetSelected(string) }); ok {
			choice.SetSelected("Cassia")
		}
	}
	r.answer("Keep the world transform of Hero?", "Keep World")
	assert.Equal(t, doc.Vector{X: -420, Y: -160, Z: -30}, r.document().Bindings[1].Rest.Location)
}
