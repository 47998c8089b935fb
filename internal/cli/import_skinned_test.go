package cli

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/internal/character/builtin"
	"cueline/internal/dev/testkit"
)

func TestImportOfASkinnedCharacter(t *testing.T) {
	glb, err := builtin.GLB(builtin.Figure)
	require.NoError(t, err)
	model := testkit.TempFile(t, "hero.glb", glb)
	out := filepath.Join(filepath.Dir(model), "walk.json")
	got := run(t, "", "import", model, "--skinned", "--animation", "WalkForward", "-o", out)
	require.Equal(t, 0, got.status, got.stderr)
	d := testkit.Open(t, out)
	require.Len(t, d.Bindings, 1)
	assert.Equal(t, "hero.glb", d.Bindings[0].Model)
	assert.Empty(t, d.Bindings[0].Clips)
	assert.Contains(t, string(testkit.ReadFile(t, out)), "Joint.@leftUpperLeg.Rotation")
	assert.Equal(t, 0, run(t, "", "validate", out).status)
	assert.Contains(t, run(t, string(glb), "import", "-", "--skinned").stderr, "--skinned needs a file")
}
