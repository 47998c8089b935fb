package library

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/internal/character"
)

// bareNodes returns a file of four nodes whose names tell nothing, listed in another order than their hierarchy's.
func bareNodes(t *testing.T, extensions string) *character.Model {
	const file = `{"asset": {"version": "2.0"}, "extensionsRequired": ["VRMC_vrm"], "extensions": %s,
		"nodes": [{"name": "a"}, {"name": "b"}, {"name": "c"}, {"name": "d", "children": [2, 1, 0]}]}`
	model, err := Read(fmt.Appendf(nil, file, extensions))
	require.NoError(t, err)
	return model
}

func TestAVRMFileNamesItsRoles(t *testing.T) {
	for _, extensions := range []string{
		`{"VRM": {"humanoid": {"humanBones": [{"bone": "hips", "node": 3}, {"bone": "leftThumbProximal", "node": 0},
			{"bone": "leftThumbIntermediate", "node": 1}, {"bone": "jaw", "node": -1}]}}}`,
		`{"VRMC_vrm": {"humanoid": {"humanBones": {"hips": {"node": 3}, "leftThumbMetacarpal": {"node": 0}, "leftThumbProximal": {"node": 1}}}}}`,
	} {
		model := bareNodes(t, extensions)
		assert.Empty(t, model.Notes)
		assert.Equal(t, []string{"d", "a", "b", "@jaw"}, model.NodeNames([]string{"@hips", "@leftThumbMetacarpal", "@leftThumbProximal", "@jaw"}))

		corrected := model.WithRoles([]doc.JointRole{{Role: "head", Node: "d"}})
		assert.Equal(t, []string{"@hips", "d", "a"}, corrected.NodeNames([]string{"@hips", "@head", "@leftThumbMetacarpal"}))
	}
}

func TestADamagedVRMBoneMapIsNoted(t *testing.T) {
	for extensions, note := range map[string]string{
		`{"VRMC_vrm": {"humanoid": {"humanBones": {"hips": {"node": 4}}}}}`: "hips is node 4, which does not exist",
		`{"VRM": {"humanoid": {"humanBones": 7}}}`:                          "cannot be read",
	} {
		assert.Contains(t, strings.Join(bareNodes(t, extensions).Notes, " "), note)
	}
}
