package cli

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/internal/dev/testkit"
)

func TestSavingInAnotherFolderKeepsModelsAndSounds(t *testing.T) {
	files := inProject(t)
	require.NoError(t, os.Mkdir("cut", 0o700))
	for _, command := range []string{"fmt", "fix", "reduce", "retime --fps 60", "merge a.json a.json"} {
		run(t, "", append(strings.Fields(command), "a.json", "-o", "cut/b.json")...)
		saved := string(testkit.ReadFile(t, "cut/b.json"))
		for _, path := range []string{`"../models/set.gltf"`, `"../walk.glb"`, `"../voice.wav"`} {
			assert.Contains(t, saved, path, command)
		}
		require.NoError(t, os.Remove("cut/b.json"))
	}

	// A stream has no folder, and neither has a copy that version control made.
	run(t, files["a.json"], "fmt", "-", "-o", "cut/piped.json")
	copied := testkit.TempFile(t, "LOCAL.json", []byte(files["a.json"]))
	run(t, "", "merge", copied, copied, copied, "-o", "merged.json")
	for _, output := range []string{"cut/piped.json", "merged.json"} {
		assert.Equal(t, files["a.json"], string(testkit.ReadFile(t, output)))
	}
}
