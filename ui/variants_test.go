package ui

import (
	"os"
	"path/filepath"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/storage"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/character/builtin"
	"cueline/internal/dev/testkit"
	"cueline/internal/model/override"
	"cueline/internal/project"
)

// openCast opens a figure who walks along x, whose project appears afterwards, and shows it mirrored with Golem in the part.
func openCast(t *testing.T) (r *harness, path string) {
	d := testkit.OneTrack([]int{0, 10}, doc.VectorValue(0, 0, 0), doc.VectorValue(100, 0, 0))
	d.Tracks[0].Type, d.Tracks[0].Path = doc.TrackTransform, doc.PathLocation
	b := &d.Bindings[0]
	b.Kind, b.EntityID, b.Rebindable, b.Model = doc.BindingEntity, "Actor.Hero", true, builtin.Figure
	r, path = openHarness(t, d)
	writeProject(t, path, `{"characters": [{"characterId": "Golem", "model": "cueline:huge"}]}`)
	r.until(func() bool { return r.session.Project() != nil })
	require.NoError(t, characterChoices(r.editor, b.ID)[1].Run())
	r.do("variant.mirror")
	require.Equal(t, builtin.Huge, r.document().Bindings[0].Model)
	return r, path
}

func writeProject(t *testing.T, sequencePath, text string) {
	require.NoError(t, os.WriteFile(filepath.Join(filepath.Dir(sequencePath), project.FileName), []byte(text), 0o600))
}

func (r *harness) keyX(frame int, x float64) {
	require.NoError(r.t, r.session.Change("Key", func(d *doc.Document) (*doc.Document, error) {
		d, _, err := edit.SetKey(d, d.Tracks[0].ID, frame, doc.VectorValue(x, 0, 0))
		return d, err
	}))
}

func xAt(d *doc.Document, frame float64) float64 { return testkit.ValueAt(d, frame).Vector().X }

func TestAVariantIsNoEditAndAnEditOfItIsSavedAsAuthored(t *testing.T) {
	r, path := openCast(t)
	steps, _ := r.session.Steps()
	assert.Equal(t, 1, steps)
	assert.False(t, r.session.Dirty())
	assert.InDelta(t, -100, xAt(r.document(), 10), 0)

	r.keyX(10, -250)
	r.do("edit.undo")
	assert.InDelta(t, -100, xAt(r.document(), 10), 0, "the variant outlasts an undo")
	r.do("edit.redo", "file.save")
	saved := testkit.Open(t, path)
	assert.InDelta(t, 250, xAt(saved, 10), 0)
	assert.Equal(t, builtin.Figure, saved.Bindings[0].Model)
	assert.False(t, r.session.Dirty())

	r.do("select.all", "edit.copy", "variant.authored")
	r.session.Scrub(20)
	r.do("edit.paste")
	assert.InDelta(t, 250, xAt(r.document(), 30), 0, "keys that were copied in the mirror paste as authored")
}

func TestTheLastEditBecomesAnOverrideThatTheListRemoves(t *testing.T) {
	r, _ := openCast(t)
	r.keyX(5, -80)
	require.NoError(t, overrideChoices(r.editor)[0].Run())
	assert.InDelta(t, -80, xAt(r.document(), 5), 1e-9)
	assert.InDelta(t, 50, xAt(r.session.Authored(), 5), 1e-9)
	require.Len(t, override.All(r.session.Authored()), 1)

	r.do("override.list")
	r.answer("Overrides", "Remove")
	assert.InDelta(t, -50, xAt(r.document(), 5), 1e-9)
}

func TestAFaultInTheProjectIsListedAndLeavesTheCast(t *testing.T) {
	r, path := openCast(t)
	writeProject(t, path, "{\n\"charcters\": []}")
	r.until(func() bool { return r.session.ProjectError() != nil })
	assert.Equal(t, `cueline.project.json, line 2: the member "charcters" is unknown; did you mean "characters"?`,
		r.session.ProjectIssues()[0].Message)
	assert.Equal(t, builtin.Huge, r.document().Bindings[0].Model)
	r.do("project.roster")
	r.answer("The project file has a fault", "OK")
}

func TestANewSequenceIsLedToARosterThatTakesDroppedModels(t *testing.T) {
	r, folder := newHarness(t, t.TempDir()), t.TempDir()
	figure, err := builtin.GLB(builtin.Short)
	require.NoError(t, err)
	var files []fyne.URI
	for name, data := range map[string][]byte{"little imp.glb": figure, "broken.glb": []byte("no")} {
		require.NoError(t, os.WriteFile(filepath.Join(folder, name), data, 0o600))
		files = append(files, storage.NewFileURI(filepath.Join(folder, name)))
	}
	r.do("file.new", "project.roster")
	r.answer("Save the sequence first", "Save As…")
	r.await("Save")
	r.field().SetText(filepath.Join(folder, "intro.json"))
	r.press(fyne.KeyReturn)
	r.answer("Create a project?", "Create")
	r.await("Project")
	dropped(r.editor, files)
	r.until(func() bool { return len(r.session.Project().Characters) > 0 })
	assert.Equal(t, []string{"LittleImp"}, r.session.Project().CharacterIDs())
	assert.Contains(t, string(testkit.ReadFile(t, r.session.Project().Path)), `"model": "little imp.glb"`)
	assert.ErrorContains(t, new(r.inputs()).Check(filepath.Join(folder, "little imp.glb")), "a model that is in use")
}
