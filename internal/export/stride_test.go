package export_test

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"cueline/internal/character/builtin"
	"cueline/internal/dev/testkit"
	"cueline/internal/export"
)

func TestAMatchedStridePlaysInEveryFormat(t *testing.T) {
	for _, animation := range []string{"Walk", "WalkForward"} {
		scene := sceneOf(testkit.Walking(builtin.Figure, animation), "")
		for name, play := range players {
			file, notes := written(t, export.Request{Scene: scene, Output: filepath.Join(t.TempDir(), name)})
			require.NotContains(t, notes, "warning")
			play(t, file, scene, someTimes(scene.Program().Document(), 1))
		}
	}
}
