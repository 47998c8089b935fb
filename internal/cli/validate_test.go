package cli

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"cueline/assets"
	"cueline/internal/dev/projecttest"
	"cueline/internal/dev/testkit"
	"cueline/internal/project"
)

func validatedFiles(t *testing.T, stdout string) (files []string) {
	for _, line := range decodeLines[validationLine](t, stdout) {
		files = append(files, line.File)
	}
	return files
}

func TestValidateNamesExactlyTheTyposOfAProject(t *testing.T) {
	folder, paths := projecttest.Write(t)
	got := run(t, "", "validate", folder)
	assert.Equal(t, outcome{0, got.stdout, ""}, got)
	lines := slices.Collect(strings.Lines(got.stdout))
	require.Len(t, lines, len(projecttest.Typos), got.stdout)
	for i, typo := range projecttest.Typos {
		assert.True(t, strings.HasPrefix(lines[i], fmt.Sprintf("%s:%d: warning: ", paths[typo.Sequence], typo.Line)), lines[i])
		assert.Contains(t, lines[i], typo.Hint)
		assert.Contains(t, lines[i], "["+typo.Type+"]")
	}

	got = run(t, "", "validate", "--strict", "--json", folder, paths[5])
	assert.Equal(t, 1, got.status)
	assert.Equal(t, paths, validatedFiles(t, got.stdout))
	assert.Equal(t, outcome{}, run(t, "", "validate", "--strict", paths[0], filepath.Join(folder, project.FileName)))

	got = run(t, "", "export", paths[3])
	assert.Equal(t, 0, got.status)
	assert.Contains(t, got.stderr, `warning: The project has no event "FigthStart", which fires on frame 50. Did you mean "FightStart"?`)
	assert.Empty(t, run(t, "", "export", paths[4]).stderr)
}

func TestAFolderGivesItsSequencesAndNothingElse(t *testing.T) {
	folder := t.TempDir()
	put := func(name, text string) string { return projecttest.Put(t, folder, name, text) }
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(projecttest.Sequence("C"))
	require.NoError(t, err)
	want := []string{
		put("a-cut.json", projecttest.Sequence("A")[:200]), put("b-empty.json", ""),
		put("c/wide.JSON", wide), put("d.json", projecttest.Sequence("D")),
	}
	export := filepath.Join(folder, "game.json")
	require.Equal(t, 0, run(t, "", "export", want[3], "-o", export).status)
	for name, text := range map[string]string{
		project.FileName: projecttest.File, "schema.json": string(assets.Schema), "model.gltf": `{"asset": {}}`,
		"music.json": `{"tracks": [], /* a playlist */ }`, "log.json": "{\"sequenceId\": \"A\"}\n{}\n",
		".git/old.json": projecttest.Sequence("D"), "node_modules/x/y.json": "{",
	} {
		put(name, text)
	}
	got := run(t, "", "validate", "--json", folder)
	assert.Equal(t, 2, got.status)
	assert.Equal(t, want, validatedFiles(t, got.stdout))
	assert.Equal(t, 2, strings.Count(got.stderr, "\n"), got.stderr)
	assert.Equal(t, outcome{}, run(t, "", "validate", "--strict", want[3], export), "an export shares its sequence's id")

	got = run(t, "", "validate", t.TempDir())
	assert.Equal(t, 2, got.status)
	assert.Contains(t, got.stderr, "holds no sequence")
}

func TestABrokenProjectIsReportedOnceAndItsSequencesAreStillValidated(t *testing.T) {
	folder := t.TempDir()
	projecttest.Put(t, folder, project.FileName, `{"events": 3}`)
	want := []string{
		projecttest.Put(t, folder, "a.json", projecttest.Sequence("A")),
		projecttest.Put(t, folder, "b.json", projecttest.Sequence("B")),
	}
	got := run(t, "", "validate", "--json", folder)
	assert.Equal(t, 2, got.status)
	assert.Equal(t, 1, strings.Count(got.stderr, project.FileName), got.stderr)
	assert.Equal(t, want, validatedFiles(t, got.stdout))
}

func TestValidateNamesAnOverrideForACharacterWhoIsNotInTheRoster(t *testing.T) {
	folder := t.TempDir()
	projecttest.Put(t, folder, project.FileName, projecttest.File)
	const override = `"floatValue": 1, "editor": {"overrides": [{"characterId": "Mira", "member": "value", "value": 2}]}`
	projecttest.Put(t, folder, "a.json", strings.Replace(projecttest.Sequence("A"), `"floatValue": 1`, override, 1))
	assert.Contains(t, run(t, "", "validate", folder).stdout, `"Mira", who is not in the roster`)
}

func TestAPropertyThatTheProjectListsIsNoMisspelling(t *testing.T) {
	folder := t.TempDir()
	d := testkit.Floats(0, 1)
	d.Tracks[0].Path = "Light.Intensity2"
	file := projecttest.Put(t, folder, "a.json", testkit.Encode(t, d))
	for listed, warns := range map[string]bool{"Light.Intensity2": false, "Light.*": true, "Fog": true} {
		projecttest.Put(t, folder, project.FileName, fmt.Sprintf(`{"properties": [%q]}`, listed))
		got := run(t, "", "validate", "--strict", file)
		assert.Equal(t, warns, got.status == 1, listed)
		assert.Equal(t, warns, strings.Contains(got.stdout, "[MisspelledPropertyPath]"), listed)
		assert.Equal(t, warns, strings.Contains(run(t, "", "fix", file).stderr, "[MisspelledPropertyPath]"), listed)
	}
}

func TestABinaryExportIsNamedAsOne(t *testing.T) {
	binary := filepath.Join(t.TempDir(), "a.cueb")
	require.Zero(t, run(t, testkit.Encode(t, testkit.Floats(0, 1)), "export", "-", "-o", binary).status)
	got := run(t, "", "sample", binary)
	assert.Equal(t, 2, got.status)
	assert.Contains(t, got.stderr, "a.cueb is a binary export")
}
