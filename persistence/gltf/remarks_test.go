package gltf_test

import (
	"io"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/engine"
	public "cueline/engine/pose"
	"cueline/internal/dev/testkit"
	evaluator "cueline/internal/pose"
	"cueline/persistence/gltf"
)

func TestAnExportSaysThatItLacksParametersFocusAndTheCamerasWeight(t *testing.T) {
	d := testkit.Open(t, testkit.Path("testdata", "versions", "3.json"))
	scene := (*public.Scene)(evaluator.Compile(engine.Compile(d), evaluator.Files("")))
	remarks, err := gltf.ExportScene(t.Context(), io.Discard, scene, gltf.Binary, doc.Tolerance{})
	require.NoError(t, err)
	assert.Subset(t, remarks, []string{
		`glTF cannot carry events and their parameters: "Steps".`,
		`glTF cannot carry depth of field: "Aperture", "Camera".`,
		"glTF cannot carry Camera.Weight, the blends from and to the gameplay camera.",
	})
}
