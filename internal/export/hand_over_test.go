package export_test

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"cueline/assets"
	"cueline/internal/character/builtin"
	"cueline/internal/export"
	"cueline/internal/pose"
	"cueline/internal/project"
	"cueline/internal/variant"
)

// In these builds the taker's arm is all but straight as its target comes within reach, or leaves it.
func TestAnArmThatStraightensInAHandOverIsExported(t *testing.T) {
	t.Parallel()
	d, err := assets.Example("duel")
	require.NoError(t, err)
	for scale, corner := range map[float64]float64{1.0325: 163.265, 1.0725: 187.275} {
		roster := &project.Project{Characters: []project.Character{
			{ID: "Short", Model: builtin.Short, Scale: 1}, {ID: "Huge", Model: builtin.Huge, Scale: scale},
		}}
		scene, err := variant.Source{Document: d, Project: roster, Models: pose.Files("")}.Scene(variant.Variant{
			Cast: map[string]string{"Binding.Champion": "Short", "Binding.Challenger": "Huge"}, Mirrored: true,
		})
		require.NoError(t, err)
		file, notes := written(t, export.Request{Scene: scene, Output: filepath.Join(t.TempDir(), "game.json")})
		require.NotContains(t, notes, "warning")
		var frames []float64
		for step := -20.0; step <= 20; step++ {
			frames = append(frames, corner+step/10_000)
		}
		playJSON(t, file, scene, frames)
	}
}
