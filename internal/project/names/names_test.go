package names_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/dev/projecttest"
	"cueline/internal/dev/testkit"
	"cueline/internal/project"
	"cueline/internal/project/names"
)

func openProject(t *testing.T) *project.Project {
	p, err := project.Open(projecttest.Put(t, t.TempDir(), project.FileName, projecttest.File))
	require.NoError(t, err)
	return p
}

func TestTheFirstFixUndoesEachTypo(t *testing.T) {
	p, clean := openProject(t), projecttest.Sequence("S")
	for _, typo := range projecttest.Typos {
		if typo.Type == engine.DuplicateSequenceID {
			continue
		}
		d := testkit.Decode(t, strings.Replace(clean, typo.Right, typo.Wrong, 1))
		assert.Empty(t, names.Check(d, &project.Project{}), "a project with no lists allows any name")
		findings := names.Check(d, p)
		require.Len(t, findings, 1, typo.Wrong)
		fixed, err := findings[0].Fixes[0].Apply(d)
		require.NoError(t, err)
		want := clean
		if typo.Type == engine.MissingParameter {
			want = strings.Replace(clean, "true", "false", 1)
		}
		assert.Equal(t, testkit.Encode(t, testkit.Decode(t, want)), testkit.Encode(t, fixed), typo.Wrong)
	}
}

func TestEntitiesMatchPatternsAndTheRoster(t *testing.T) {
	p := &project.Project{Entities: []string{"Camera.*", "Npc[1]/*.Body"}, Characters: []project.Character{{EntityID: "Actor.Mira"}}}
	for entity, want := range map[string]string{
		"Camera.A.B": "", "Npc[1]/Guard.Body": "", "Actor.Mira": "",
		"camera.Wide": `"Camera.Wide"?`, "Actor.Mria": `"Actor.Mira"?`,
		"CameraWide": "add it to", "Npc1/Guard.Bod": "add it to", "é": "add it to",
	} {
		d := &doc.Document{}
		d.Bindings = []doc.Binding{doc.NewBinding("B", doc.BindingEntity, entity)}
		if findings := names.Check(d, p); want == "" {
			assert.Empty(t, findings, entity)
		} else if assert.Len(t, findings, 1, entity) {
			assert.Contains(t, findings[0].Message, want)
		}
	}
}

func TestAnEventTakesTheParametersOfItsNewName(t *testing.T) {
	p, d := openProject(t), testkit.Decode(t, strings.Replace(projecttest.Sequence("S"), `"round": 2`, `"round": 2, "own": 1`, 1))
	keys := doc.NewKeySet(doc.KeyRef{Track: "Cues", Key: "B"})
	for _, step := range [][2]string{
		{"Typo", "bFinal: true, own: 1, round: 2"}, {"FightStart", "bFinal: true, own: 1, round: 2"},
		{"Door.Open", "own: 1"}, {"FightStart", "bFinal: false, own: 1, round: 0"},
	} {
		var err error
		d, err = names.SetEvent(d, p, keys, step[0])
		require.NoError(t, err)
		k := d.Tracks[1].Keys.At(1)
		assert.Equal(t, step, [2]string{k.Value.Text(), k.Parameters().String()})
	}
}
