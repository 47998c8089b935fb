package variant_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/internal/character"
	"cueline/internal/character/builtin"
	"cueline/internal/dev/testkit"
	"cueline/internal/editor/lipsync"
	"cueline/internal/model/kinds"
	"cueline/internal/pose"
	"cueline/internal/project"
	"cueline/internal/variant"
)

func soloPart(model string) *doc.Document {
	d := doc.New(doc.NewSequence("Solo", "Solo", 30, 90))
	b := doc.NewBinding("Hero", doc.BindingEntity, "Actor.Hero")
	b.Model, b.Rebindable = model, true
	d.Bindings = []doc.Binding{b}
	return d
}

func TestAPartMayKeyARoleThatItsOwnModelLacks(t *testing.T) {
	for _, c := range []struct {
		joint      string
		rebindable bool
		warnings   int
	}{{"@neck", true, 0}, {"@neck", false, 1}, {"@nek", true, 1}} {
		d := soloPart(builtin.Figure)
		d.Bindings[0].Rebindable, d.Bindings[0].Joints = c.rebindable, []doc.JointRole{{Role: "neck"}}
		key := doc.NewKeyframe(0, doc.RotatorValue(10, 0, 0), "")
		d.Tracks = []*doc.Track{doc.NewTrack("Nod", "Nod", kinds.JointRotation.Type, "Hero", kinds.JointRotation.PathFor(c.joint), key)}
		scene, err := sourceOf(d).Scene(variant.Variant{})
		require.NoError(t, err)
		assert.Len(t, scene.Missing(), c.warnings, c)
	}
}

func TestAPartWithNoMouthHasLipSyncForItsCast(t *testing.T) {
	d := soloPart("helmet.glb")
	line := doc.NewKeyframe(10, doc.StringValue("Ha ha, father"), "")
	d.Tracks = []*doc.Track{doc.NewTrack("Lines", "Lines", kinds.Subtitle.Type, "Hero", kinds.Subtitle.Path, line)}
	models := func(name string) (*pose.Model, error) {
		if name == "helmet.glb" {
			return character.New([]character.Node{{Name: "Helmet", Parent: character.None, Rest: character.Identity()}}), nil
		}
		return builtins(name)
	}
	d, _, err := lipsync.Job{BindingID: "Hero", Models: models}.Run(t.Context(), d)
	require.NoError(t, err)
	s := sourceOf(d, project.Character{ID: "A", Model: builtin.Figure})
	s.Models = models
	authored, err := s.Scene(variant.Variant{})
	require.NoError(t, err)
	assert.Empty(t, authored.Missing())

	recast, err := s.Scene(hero("A"))
	require.NoError(t, err)
	assert.Empty(t, recast.Missing())
	assert.True(t, slices.ContainsFunc(recast.Program().Document().Tracks, func(track *doc.Track) bool {
		target, isMorph := kinds.Morph.NameIn(track.Path)
		return isMorph && !track.Muted && recast.Model(0).MorphWeights(target) != nil && len(testkit.Frames(track)) > 2
	}), "the figure's own mouth is keyed")
}
