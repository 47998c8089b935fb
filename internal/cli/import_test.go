package cli

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/internal/dev/testkit"
)

func TestExportPicksItsFormatByExtension(t *testing.T) {
	for name, start := range map[string]string{
		"a b.GLB": "glTF", "é.gltf": "{\n  \"asset\"", "a.csv": "frame,seconds,Track.Guard.Walk.x,",
	} {
		out := filepath.Join(t.TempDir(), name)
		require.Equal(t, 0, run(t, "", "export", walkShotFile, "-o", out).status)
		written := string(testkit.ReadFile(t, out))
		assert.True(t, strings.HasPrefix(written, start), name)

		refused := run(t, `{"sequenceId": "S", "tracks": []}`, "export", "-", "-o", out)
		assert.Equal(t, 1, refused.status)
		assert.Contains(t, refused.stderr, "no bindings")
		assert.Equal(t, written, string(testkit.ReadFile(t, out)))
	}
}

func TestImportOfAnExport(t *testing.T) {
	glb := filepath.Join(t.TempDir(), "walk.glb")
	assert.Contains(t, run(t, "", "export", walkShotFile, "-o", glb).stderr, `glTF cannot carry events: "Track.Events".`)
	assert.Equal(t, outcome{0, "0\t10.000 s\t\"Walk Shot\"\n", ""}, run(t, "", "import", glb, "--list"))

	got := run(t, "", "import", glb, "--animation", "Walk Shot", "--fps", "60")
	require.Equal(t, 0, got.status, got.stderr)
	assert.Equal(t, got, run(t, string(testkit.ReadFile(t, glb)), "import", "-", "--fps", "60"))
	assert.Equal(t,
		outcome{0,
			"frame,seconds,Track.Actor.Guard.Location.x,Track.Actor.Guard.Location.y,Track.Actor.Guard.Location.z\n300,5,400,100,0\n", ""},
		run(t, got.stdout, "sample", "-", "--csv", "--frames", "300", "--track", "Track.Actor.Guard.Location"))

	for want, args := range map[string][]string{
		`no animation "Run"; it has 0 ("Walk Shot")`: {glb, "--animation", "Run"},
		"--fps must be above zero":                   {glb, "--fps", "0"},
		"the frame rate is -3":                       {glb, "--fps=-3"},
		"is not glTF":                                {walkShotFile},
		"gone.glb":                                   {"gone.glb"},
	} {
		failed := run(t, "", append([]string{"import"}, args...)...)
		assert.Equal(t, 2, failed.status, args)
		assert.Empty(t, failed.stdout, args)
		assert.Contains(t, failed.stderr, want)
	}
}
