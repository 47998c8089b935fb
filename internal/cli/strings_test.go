package cli

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/internal/dev/localetest"
	"cueline/internal/dev/projecttest"
	"cueline/internal/dev/testkit"
	"cueline/internal/project"
	"cueline/internal/sys/filewatch"
)

func TestStringsWritesAFileThatGettextAndTheLanguageFlagAccept(t *testing.T) {
	_, file := localetest.Write(t)
	folder := filepath.Dir(file)
	require.NoError(t, os.RemoveAll(filepath.Join(folder, "locale")))
	require.NoError(t, os.Rename(filepath.Join(folder, "voice", "fr"), filepath.Join(folder, "voice", "pt-BR")))
	projecttest.Put(t, folder, project.FileName, `{"languages": ["en", "pt-BR"]}`)
	po := filepath.Join(folder, "locale", "pt_BR.po")
	require.Equal(t, outcome{stderr: po + ": 2 not translated\n"}, run(t, "", "strings", folder, "-o", po))
	text := string(testkit.ReadFile(t, po))
	assert.Contains(t, text, "#. Speaker: Hero\n#. Length: 1.3 s\nmsgctxt \"Seq/Take\"\nmsgid \"Take it.\"\nmsgstr \"\"\n")
	assert.Contains(t, text, `"Language: pt_BR\n"`)

	refused := run(t, "", "export", file, "--language", "pt_br")
	assert.Equal(t, 1, refused.status)
	assert.Equal(t, 2, strings.Count(refused.stderr, "is not translated"), refused.stderr)
	for _, args := range [][]string{{"check", file}, {"export", file, "--all-variants", "-o", t.TempDir()}} {
		got := run(t, "", args...)
		assert.Equal(t, 1, got.status, args)
		assert.Contains(t, got.stderr, "Seq/Go", args)
	}

	text = strings.ReplaceAll(text, ".\"\nmsgstr \"\"", ".\"\nmsgstr \"Olá.\"")
	projecttest.Put(t, folder, "locale/pt_BR.po", text)
	require.Equal(t, outcome{stderr: po + ": 2 translated\n"}, run(t, "", "strings", file, "-o", po))
	assert.Equal(t, text, string(testkit.ReadFile(t, po)))
	assert.Contains(t, run(t, "", "export", file, "--language", "pt-BR").stdout, `"voice/pt-BR/take.wav"`)
	testkit.Need(t, "msgfmt")
	out, err := exec.Command("msgfmt", "--check", "-o", os.DevNull, po).CombinedOutput()
	require.NoError(t, err)
	assert.Empty(t, string(out))
}

func TestEveryExportIsInTheLanguage(t *testing.T) {
	_, file := localetest.Write(t)
	for _, extension := range []string{"json", "cueb", "csv", "srt", "vtt", "gltf"} {
		out := filepath.Join(t.TempDir(), "out."+extension)
		got := run(t, "", "export", file, "--language", "fr", "-o", out)
		require.Zero(t, got.status, got.stderr)
		text := string(testkit.ReadFile(t, out))
		assert.NotContains(t, text, "Take it.", extension)
		if extension != "gltf" {
			assert.Contains(t, text, "Prends-la, héros.", extension)
			continue
		}
		require.Zero(t, run(t, "", "export", file, "-o", out).status)
		assert.NotEqual(t, text, string(testkit.ReadFile(t, out)), "the mouth differs")
	}
}

func TestNoOutputReplacesATranslationOrAVoice(t *testing.T) {
	_, file := localetest.Write(t)
	folder := filepath.Dir(file)
	for _, name := range []string{"locale/fr.po", "voice/fr/take.wav"} {
		got := run(t, "", "fmt", file, "-o", filepath.Join(folder, name))
		assert.Contains(t, got.stderr, "that is in use")
	}
	assert.Contains(t, run(t, "", "strings", file, "-o", file).stderr, "the sequence itself")

	projecttest.Put(t, folder, "copy.json", string(testkit.ReadFile(t, file)))
	got := run(t, "", "strings", folder, "-o", filepath.Join(folder, "locale", "fr.po"))
	assert.Equal(t, 1, got.status)
	assert.Contains(t, got.stderr, `the sequence id "Seq" is also that of`)
	assert.Equal(t, localetest.French, string(testkit.ReadFile(t, filepath.Join(folder, "locale", "fr.po"))))
}

func TestAScriptWithNoFontIsNamed(t *testing.T) {
	_, file := localetest.Write(t)
	// No font has a character that is not assigned.
	projecttest.Put(t, filepath.Dir(file), "locale/fr.po", strings.Replace(localetest.French, "héros", "he\u0301ros \u0378", 1))
	out := filepath.Join(t.TempDir(), "out.png")
	render := []string{"render", file, "--language", "fr", "--end", "0", "--size", "64x36", "-o", out}
	for _, args := range [][]string{{"check", file, "--no-mirror"}, render} {
		got := run(t, "", args...)
		assert.Contains(t, got.stderr, "No installed font has the character U+0378, so the line of Hero on frame 10 is drawn with boxes.")
		assert.Equal(t, 1, strings.Count(got.stderr, "No installed font"), got.stderr)
	}
}

func TestServeFollowsTheFilesOfItsLanguage(t *testing.T) {
	d, file := localetest.Write(t)
	c := serveCommand{File: file, variantFlags: variantFlags{Language: new("fr")}}
	_, err := c.choose(d)
	require.NoError(t, err)
	for _, name := range []string{"locale/fr.po", "voice/fr/take.wav"} {
		before := c.castFiles()
		projecttest.Put(t, filepath.Dir(file), name, "changed")
		assert.False(t, slices.EqualFunc(before, c.castFiles(), filewatch.Unchanged), name)
	}
}

func TestCheckFindsWhatOnlyATranslationHas(t *testing.T) {
	_, file := localetest.Write(t)
	// 60 letters in 40 frames are 45 a second.
	projecttest.Put(t, filepath.Dir(file), "locale/fr.po", strings.Replace(localetest.French, "Où vas-tu ?", strings.Repeat("é", 60), 1))
	got := run(t, "", "check", file, "--no-mirror", "--json")
	findings := decodeLines[findingLine](t, got.stdout)
	require.Len(t, findings, 1, got.stderr)
	assert.Equal(t, []string{"SubtitleTooFast", "fr", "Go"}, []string{findings[0].Type, findings[0].Language, findings[0].ItemID})
	assert.InDelta(t, 45, findings[0].Amount, 0.5)
}
