package ui

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/internal/character/builtin"
	"cueline/internal/dev/testkit"
)

func TestExportNeitherSuggestsNorAcceptsTheNameOfAModel(t *testing.T) {
	d := testkit.WalkShot(t).Clone()
	d.Bindings[0].Model = "a shot.glb"
	r, path := openHarness(t, d)
	model := strings.TrimSuffix(path, ".json") + ".glb"
	data, err := builtin.GLB(builtin.Figure)
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(model, data, 0o600))

	r.do("export.gltf")
	assert.Equal(t, "a shot.export.glb", r.field().Text)
	r.enter(r.field(), filepath.Base(model))
	assert.Contains(t, r.labels(), "is a model that is in use")
	assert.Equal(t, data, testkit.ReadFile(t, model))
}
