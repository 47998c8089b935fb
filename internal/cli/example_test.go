package cli

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/internal/dev/projecttest"
	"cueline/internal/dev/testkit"
	"cueline/internal/project"
)

func TestAnExampleComesWithItsProject(t *testing.T) {
	for _, output := range []string{"/duel.json", "", "/new/"} {
		folder := t.TempDir()
		require.Zero(t, run(t, "", "example", "duel", "-o", folder+output).status)
		path := filepath.Join(folder, map[string]string{"/new/": "new"}[output], "duel.json")
		assert.Equal(t, run(t, "", "example", "duel").stdout, string(testkit.ReadFile(t, path)))
		subtitles := filepath.Join(folder, "fr.srt")
		require.Zero(t, run(t, "", "export", path, "--cast", "Champion=Huge", "--language", "fr", "-o", subtitles).status)
		assert.Contains(t, string(testkit.ReadFile(t, subtitles)), "Prends-la.")
	}
}

func TestAnExampleReplacesNoProjectOrTranslation(t *testing.T) {
	const mine = `{"languages": ["en"]}`
	folder := t.TempDir()
	own := projecttest.Put(t, folder, project.FileName, mine)
	assert.Contains(t, run(t, "", "example", "duel", "-o", folder+"/below/").stderr, "project was not written")
	assert.NoFileExists(t, filepath.Join(folder, "below", project.FileName))
	assert.NotZero(t, run(t, "", "example", "duel", "-o", own).status)
	assert.Equal(t, mine, string(testkit.ReadFile(t, own)))

	folder = t.TempDir()
	po := projecttest.Put(t, folder, "locale/fr.po", "# mine\n")
	assert.Contains(t, run(t, "", "example", "duel", "-o", folder).stderr, "stays as it is: locale/fr.po")
	assert.Equal(t, "# mine\n", string(testkit.ReadFile(t, po)))
}
