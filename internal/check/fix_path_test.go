package check_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/internal/character/builtin"
	"cueline/internal/rigs"
)

func TestACharacterWhoStopsOutOfReachIsOfferedToStopCloser(t *testing.T) {
	s := newScene(10)
	s.add("Handle", doc.BindingEntity, 0, 0, 140)
	path, reach := doc.NewRig("Path", doc.RigPath), doc.NewRig("Reach", doc.RigIK)
	path.Points, path.Progress = []doc.Vector{{Y: -300}, {}}, 1
	rigs.StopShort.Set(&path, 1.2) // which is over an arm's length
	reach.Node, reach.TargetBindingID = "@rightGrip", "Handle"
	s.actor("Hero", builtin.Figure, 0, 0, 90).Rigs = []doc.Rig{path, reach}
	s.track("Handle", doc.PathLocation, "Hold", at(0, 0, 0, 140))
	require.Equal(t, []string{"ContactMissed Hero Handle [[0 9]]"}, s.found(t))

	fixes, err := s.checker(t).Fixes(t.Context(), &s.findings(t)[0])
	require.NoError(t, err)
	require.Equal(t, "Stop Hero closer", fixes[0].Label)
	s.Document = fixes[0].Document
	assert.Empty(t, s.found(t))
	assert.Less(t, rigs.StopShort.Get(&s.binding("Hero").Rigs[0]), 1.0)
}
