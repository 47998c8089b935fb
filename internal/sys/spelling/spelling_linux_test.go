package spelling_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/internal/sys/spelling"
)

func TestTheFileThatIsThereIsNamed(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, path := range []string{"Props/Crate.GLB", "props/other.glb", "Sfx/Doors/cafe\u0301.wav"} {
		require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o700))
		require.NoError(t, os.WriteFile(path, nil, 0o600))
	}
	for path, want := range map[string]string{
		"Props/crate.glb":         `is named "Crate.GLB" on disk, which differs only in case`,
		"props/Crate.GLB":         `is named "Props/Crate.GLB" on disk, which differs only in case`,
		"Sfx/Doors/caf\u00e9.wav": "is named \"cafe\u0301.wav\" on disk, which differs only in Unicode form (how its accents are encoded)",
		"sfx/doors/CAF\u00c9.wav": "is named \"Sfx/Doors/cafe\u0301.wav\" on disk, which differs only in case and Unicode form",
	} {
		assert.EqualError(t, spelling.Check(path), want)
	}
	for _, path := range []string{"Props/Crate.GLB", "Props/barrel.glb", "Sfx/Doors/cafe.wav", "nowhere/at/all", ""} {
		assert.NoError(t, spelling.Check(path), path)
	}
}
