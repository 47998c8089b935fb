package workspace

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/internal/project"
)

func TestSaveAsWarnsOnlyWhenItLeavesTheProject(t *testing.T) {
	r := editing(t)
	require.NoError(t, os.Mkdir(r.path("game"), 0o700))
	require.NoError(t, os.WriteFile(r.path("game/"+project.FileName), []byte("{}"), 0o600))
	for _, name := range []string{"game/in.json", "game/also in.json"} {
		r.saveAs(name)
		assert.Equal(t, Status, r.notices[len(r.notices)-1].Kind, name)
	}
	r.saveAs("out.json")
	last := r.notices[len(r.notices)-1]
	assert.Equal(t, Warning, last.Kind)
	assert.Contains(t, last.Text, "outside the project")
}
