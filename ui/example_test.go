package ui

import (
	"path/filepath"
	"slices"
	"testing"

	"fyne.io/fyne/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/assets"
	"cueline/internal/project"
	"cueline/internal/variant"
)

func TestTheDuelOpensWithItsProjectAndSaveTakesThatAlong(t *testing.T) {
	r, folder := newHarness(t, t.TempDir()), t.TempDir()
	require.NoError(t, examples(r.editor)[slices.Index(assets.ExampleNames(), "duel")].Run())
	r.idle()
	require.Equal(t, []string{"Figure", "Short", "Huge"}, r.session.Project().CharacterIDs())
	temporary := r.session.Project().Path
	require.NoError(t, r.project.edit(func(p *project.Project) error {
		p.AddCharacter(filepath.Join(folder, "models", "mira.glb"))
		return nil
	}))
	require.NoError(t, r.session.SetVariant(variant.Variant{Language: "fr"}))

	r.do("file.new")
	r.answer("Save your changes?", "Save")
	r.await("Save")
	r.field().SetText(filepath.Join(folder, "mine.json"))
	r.press(fyne.KeyReturn)
	r.until(func() bool { return r.session.Authored().ID != "Seq.Duel" })
	assert.Nil(t, r.session.Project())
	assert.NoFileExists(t, temporary)

	saved, err := project.Find(filepath.Join(folder, "mine.json"))
	require.NoError(t, err)
	assert.Equal(t, "models/mira.glb", saved.Character("Mira").Model)
	assert.FileExists(t, filepath.Join(folder, "locale", "fr.po"))
}
