package ui

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/internal/dev/localetest"
	"cueline/internal/dev/projecttest"
	"cueline/internal/dev/testkit"
	"cueline/internal/dev/voicetest"
	"cueline/internal/editor/lipsync"
	"cueline/ui/internal/form"
)

func TestALanguageIsAddedTypedAndFollowedInTheWindow(t *testing.T) {
	d, _ := localetest.Write(t)
	r, path := openHarness(t, d)
	folder, authored := filepath.Dir(path), r.session.Authored()
	writeProject(t, path, `{}`)
	r.until(func() bool { return r.session.Project() != nil })
	r.do("language.add")
	r.await("Add Language")
	r.fill("fr")
	r.answer("Add Language", "Add")
	r.idle()
	po := filepath.Join(folder, "locale", "fr.po")
	assert.Equal(t, []string{"en", "fr"}, r.session.Project().Languages)
	assert.Contains(t, string(testkit.ReadFile(t, po)), `msgid "Go away."`)

	issues := r.session.ProjectIssues()
	require.Len(t, issues, 3, "two texts and a voice")
	r.do("export.json")
	r.answer("The lines are not ready in fr", "OK")

	r.session.Reveal(issues[0])
	fields := r.layout.inspector.Form().Entries()
	r.enter(fields[slices.IndexFunc(fields, func(f *form.Entry) bool { return f.PlaceHolder == "Type the translation" })], "Tiens.")
	assert.Equal(t, "Tiens.", lipsync.Lines(r.document(), "Hero")[0].Text)
	assert.Contains(t, string(testkit.ReadFile(t, po)), `msgstr "Tiens."`)
	assert.Same(t, authored, r.session.Authored())

	projecttest.Put(t, folder, "locale/fr.po", localetest.French)
	voice := projecttest.Put(t, folder, "voice/fr/take.tmp", localetest.Voice(voicetest.U))
	require.NoError(t, os.Rename(voice, strings.Replace(voice, ".tmp", ".wav", 1)))
	r.until(func() bool {
		return len(r.session.ProjectIssues()) == 0 && len(r.document().Tracks) > len(authored.Tracks)
	})
	final, err := r.session.FinalProgram()
	require.NoError(t, err)
	assert.False(t, slices.ContainsFunc(final.Document().Tracks, func(t *doc.Track) bool { return t.Muted }), "no authored lip sync")

	r.context.InspectLine()
	r.enter(r.layout.inspector.Form().Entries()[0], "Hold it.")
	r.do("file.save")
	saved := testkit.Open(t, path)
	first := lipsync.Lines(saved, "Hero")[0]
	assert.Equal(t, []string{"Hold it.", "voice/take.wav"}, []string{first.Text, first.Sound})
	assert.Len(t, saved.Tracks, len(authored.Tracks))
	assert.Contains(t, r.session.ProjectIssues()[0].Message, "is out of date in fr")
}
