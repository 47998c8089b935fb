package movie

import (
	"bytes"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/engine"
	"cueline/internal/dev/testkit"
	"cueline/internal/export"
	"cueline/internal/pose"
)

func TestSoundsResumeAndStopAtCutsInTheSequenceAndItsExport(t *testing.T) {
	const headerBytes, bytesPerSecond = 44, 4 * 48000
	for name, want := range map[string]float64{"sound-trim": 58.0 / 30, "sound-stop": 0.5} {
		path := testkit.Path("testdata", "cases", "scene-faults", name+".json")
		source := engine.Compile(testkit.Open(t, path))
		baked, err := export.Bake(t.Context(), export.Request{Scene: pose.Compile(source, pose.Files(path)), Path: path})
		require.NoError(t, err)
		var mixes [2]bytes.Buffer
		for i, p := range []*engine.Program{source, engine.Compile(baked.Document)} {
			soundtrack, warnings, err := soundOf(t.Context(), p, path)
			require.NoError(t, err)
			require.Empty(t, warnings)
			require.NoError(t, soundtrack.WriteWAV(t.Context(), &mixes[i]))
		}
		heard := bytes.Trim(mixes[0].Bytes()[headerBytes:], "\x00")
		assert.InDelta(t, want, float64(len(heard))/bytesPerSecond, 0.002, name)
		assert.True(t, slices.Equal(mixes[0].Bytes(), mixes[1].Bytes()), name)
	}
}
