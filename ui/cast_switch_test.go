package ui

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/internal/character/builtin"
	"cueline/internal/dev/testkit"
)

func TestACharacterThatIsNotRebindableYetHasASwitchAndIsRecastByOnePick(t *testing.T) {
	d := testkit.OneTrack([]int{0, 10}, doc.VectorValue(0, 0, 0), doc.VectorValue(100, 0, 0))
	d.Tracks[0].Type, d.Tracks[0].Path = doc.TrackTransform, doc.PathLocation
	b := &d.Bindings[0]
	b.Kind, b.EntityID, b.Rebindable, b.Model = doc.BindingEntity, "Actor.Hero", false, builtin.Figure
	r, path := openHarness(t, d)
	writeProject(t, path, `{"characters": [{"characterId": "Golem", "model": "cueline:huge"}]}`)
	r.until(func() bool { return r.session.Project() != nil && r.session.Source().Characters() != nil })
	assert.Contains(t, variantTools(r.editor, 1000)[1].Label(), ": as authored")
	assert.Equal(t, "Cast…", variantTools(r.editor, 100)[1].Label())

	choices := characterChoices(r.editor, b.ID)
	require.NoError(t, choices[0].Run())
	assert.False(t, r.session.Dirty(), "As Authored is no edit")
	require.NoError(t, choices[1].Run())
	assert.Equal(t, builtin.Huge, r.document().Bindings[0].Model)
	assert.Equal(t, builtin.Figure, r.session.Authored().Bindings[0].Model)
	assert.True(t, r.session.Authored().Bindings[0].Rebindable)

	r.do("edit.undo")
	assert.Equal(t, builtin.Figure, r.document().Bindings[0].Model)
	assert.False(t, r.session.Authored().Bindings[0].Rebindable)
	assert.NoError(t, r.session.VariantError())
}
