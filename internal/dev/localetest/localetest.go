// Package localetest writes a project in which a figure speaks two lines, in English and in French.
package localetest

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/character/builtin"
	"cueline/internal/dev/projecttest"
	"cueline/internal/dev/voicetest"
	"cueline/internal/editor/lipsync"
	"cueline/internal/pose"
	"cueline/internal/project"
	"cueline/persistence"
)

// French is the text of locale/fr.po.
const French = `msgid ""
msgstr "Content-Type: text/plain; charset=UTF-8\n"

msgctxt "Seq/Take"
msgid "Take it."
msgstr "Prends-la, héros."

msgctxt "Seq/Go"
msgid "Go away."
msgstr "Où vas-tu ?"
`

// Voice returns a WAV file with a vowel from 0.2 to 0.8 seconds.
func Voice(vowel voicetest.Formants) string {
	const rate = 16_000
	pause := voicetest.Silence(rate, 0.2)
	return string(voicetest.WAV(rate, slices.Concat(pause, voicetest.Vowel(rate, 0.6, 120, vowel), pause)))
}

// Write returns the sequence and its path. Both lines of Hero have lip sync. The first starts on frame 10 with voice/take.wav,
// which is an A in English, trimmed to end at 0.5 s, and a U in French. The second starts on frame 60, and has no voice.
func Write(t testing.TB) (d *doc.Document, path string) {
	t.Helper()
	folder := t.TempDir()
	path = filepath.Join(folder, "scene.json")
	projecttest.Put(t, folder, project.FileName, `{"format": "cueline.project", "version": 1, "languages": ["en", "fr"],
 "characters": [{"characterId": "Golem", "model": "cueline:huge"}]}`)
	projecttest.Put(t, folder, "locale/fr.po", French)
	projecttest.Put(t, folder, "voice/take.wav", Voice(voicetest.A))
	projecttest.Put(t, folder, "voice/fr/take.wav", Voice(voicetest.U))

	d = doc.New(doc.NewSequence("Seq", "", 30, 150))
	d.Bindings = []doc.Binding{doc.NewBinding("Hero", doc.BindingEntity, "Actor.Hero")}
	d.Bindings[0].Model, d.Bindings[0].Rebindable = builtin.Figure, true
	key := func(id string, frame int, text string) doc.Keyframe {
		return doc.Keyframe{ID: id, Frame: frame, Value: doc.StringValue(text)}
	}
	d.Tracks = []*doc.Track{doc.NewTrack("Text", "", doc.TrackProperty, "Hero", doc.PathSubtitle,
		key("Take", 10, "Take it."), key("Taken", 50, ""), key("Go", 60, "Go away."), key("Gone", 100, ""))}
	first := lipsync.Lines(d, "Hero")[0]
	voiced := first
	voiced.Sound = "voice/take.wav"
	d, _, err := edit.SetLine(d, first, voiced)
	require.NoError(t, err)
	d, err = edit.SetTrim(d, lipsync.Lines(d, "Hero")[0].SoundKey, doc.Trim{OutSeconds: doc.Some(0.5)})
	require.NoError(t, err)
	d, _, err = lipsync.Job{BindingID: "Hero", Path: path, Models: pose.Files(path)}.Run(t.Context(), d)
	require.NoError(t, err)
	var text strings.Builder
	require.NoError(t, persistence.Encode(t.Context(), &text, d))
	projecttest.Put(t, folder, "scene.json", text.String())
	return d, path
}
