package variant_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/engine"
	"cueline/internal/dev/localetest"
	"cueline/internal/dev/projecttest"
	"cueline/internal/dev/testkit"
	"cueline/internal/dev/voicetest"
	"cueline/internal/editor/lipsync"
	"cueline/internal/locale"
	"cueline/internal/model/kinds"
	"cueline/internal/pose"
	"cueline/internal/project"
	"cueline/internal/variant"
)

var inFrench = variant.Variant{Language: "fr"}

func bilingual(t *testing.T) (s variant.Source, folder string) {
	d, path := localetest.Write(t)
	p, err := project.Find(path)
	require.NoError(t, err)
	return variant.Source{Document: d, Path: path, Project: p, Models: pose.Files(path)}, filepath.Dir(path)
}

// mouthAt lists the paths of the model that are well away from rest.
func mouthAt(d *doc.Document, frame float64) (paths []string) {
	program := engine.Compile(d)
	for i, t := range d.Tracks {
		sampler := program.Track(i).Sampler()
		if kind := kinds.Of(t); !t.Muted && kind != kinds.Subtitle && kind != kinds.Sound && sampler.Float(frame) > 0.5 {
			paths = append(paths, t.Path)
		}
	}
	return paths
}

func TestALanguageChangesTextVoiceAndMouth(t *testing.T) {
	s, folder := bilingual(t)
	require.Equal(t, []string{"Morph.viseme_aa"}, mouthAt(s.Document, 20))
	require.Empty(t, mouthAt(s.Document, 30), "the English is trimmed")
	for _, v := range []variant.Variant{inFrench, variant.Variant{Language: "fr", Mirrored: true}.With("Hero", "Golem")} {
		d, err := s.Apply(v)
		require.NoError(t, err)
		assert.Empty(t, slices.Collect(engine.Validate(d).All()))
		lines := lipsync.Lines(d, "Hero")
		assert.Equal(t, []string{"Prends-la, héros.", "voice/fr/take.wav", "Où vas-tu ?"}, []string{lines[0].Text, lines[0].Sound, lines[1].Text})
		assert.Equal(t, []string{"Morph.viseme_U"}, mouthAt(d, 20))
		assert.Equal(t, []string{"Morph.viseme_U"}, mouthAt(d, 30), "the trim was for another recording")
	}

	earlier, err := s.Show(inFrench, nil)
	require.NoError(t, err)
	projecttest.Put(t, folder, "voice/fr/take.wav", localetest.Voice(voicetest.I)+"\x00\x00")
	shown, err := s.Show(inFrench, earlier)
	require.NoError(t, err)
	assert.Equal(t, []string{"Morph.viseme_I"}, mouthAt(shown.Document, 20), "a new recording is heard")
}

func TestAnotherKindOfMouthSpeaksTheLanguage(t *testing.T) {
	s, _ := bilingual(t)
	s.Project.Characters = []project.Character{{ID: "Face", Model: testkit.Shared(t, "models", "makehuman-face.glb")}}
	english, err := s.Apply(variant.Variant{}.With("Hero", "Face"))
	require.NoError(t, err)
	french, err := s.Apply(inFrench.With("Hero", "Face"))
	require.NoError(t, err)
	assert.Empty(t, mouthAt(english, 30))
	assert.NotEmpty(t, mouthAt(french, 30))
}

func TestLinesThatAreNotReadyAreEachNamed(t *testing.T) {
	s, folder := bilingual(t)
	require.NoError(t, os.Remove(filepath.Join(folder, "voice", "fr", "take.wav")))
	projecttest.Put(t, folder, "locale/fr.po",
		strings.NewReplacer(`"Take it."`, `"Hold it."`, `msgctxt "Seq/Go"`, "#, fuzzy\n"+`msgctxt "Seq/Go"`).Replace(localetest.French))
	_, err := s.Apply(inFrench)
	require.ErrorContains(t, err, `the lines are not ready in fr:
  Seq/Take: “Take it.” on frame 10 is out of date in fr
  Seq/Take: “Take it.” on frame 10: its voice "voice/fr/take.wav" is missing
  Seq/Go: “Go away.” on frame 60 is fuzzy in fr
`)
	draft, err := s.Draft(inFrench, nil)
	require.NoError(t, err)
	assert.Len(t, draft.Issues(), 3)
	assert.Equal(t, s.Document, draft.Document)
	typed, _, err := edit.SetKey(draft.Document, "Text", 60, doc.StringValue("Va-t'en."))
	require.NoError(t, err)
	_, _, err = draft.Lift(typed)
	require.ErrorContains(t, err, "type a translation", "what is typed over an untranslated line is likely its translation")

	_, err = s.Apply(variant.Variant{Language: "../fr"})
	assert.ErrorContains(t, err, `has no language "../fr"`)
}

func TestPartsOfOneRecordingKeepTheirTrims(t *testing.T) {
	s, _ := bilingual(t)
	second := lipsync.Lines(s.Document, "Hero")[1]
	voiced := second
	voiced.Sound = "voice/take.wav"
	d, _, err := edit.SetLine(s.Document, second, voiced)
	require.NoError(t, err)
	key := lipsync.Lines(d, "Hero")[1].SoundKey
	s.Document, err = edit.SetTrim(d, key, doc.Trim{InSeconds: 0.5})
	require.NoError(t, err)
	d, err = s.Apply(inFrench)
	require.NoError(t, err)
	assert.Equal(t, doc.Trim{InSeconds: 0.5}, d.Tracks[d.TrackIndex(key.Track)].Keys.At(1).Trim())

	s.Document, err = edit.SetTrim(s.Document, key, doc.Trim{InSeconds: 3})
	require.NoError(t, err)
	_, err = s.Apply(inFrench)
	assert.ErrorContains(t, err, "ends before the line's part of it starts, at 3 s")
}

type lineEdit func(d *doc.Document, first, second edit.Line) (*doc.Document, error)

func (e lineEdit) on(d *doc.Document) (*doc.Document, error) {
	lines := lipsync.Lines(d, "Hero")
	return e(d, lines[0], lines[1])
}

func dropKeys(d *doc.Document, _ doc.KeySet, err error) (*doc.Document, error) { return d, err }

// withoutKeyIDs lists the tracks, less the random ids of new keys.
func withoutKeyIDs(d *doc.Document) (tracks []doc.Track) {
	for _, t := range d.Tracks {
		keys := t.Keys.Slice()
		for i := range keys {
			keys[i].ID = ""
		}
		tracks = append(tracks, *t.WithKeys(doc.NewKeys(keys...)))
	}
	return tracks
}

func TestAnEditInALanguageIsThatEditOfTheOriginal(t *testing.T) {
	s, _ := bilingual(t)
	for name, change := range map[string]lineEdit{
		"move": func(d *doc.Document, _, l edit.Line) (*doc.Document, error) {
			later := l
			later.Start, later.End = l.Start+30, l.End+30
			return dropKeys(edit.SetLine(d, l, later))
		},
		"delete": func(d *doc.Document, l, _ edit.Line) (*doc.Document, error) { return edit.DeleteLine(d, l) },
		"duplicate": func(d *doc.Document, l, _ edit.Line) (*doc.Document, error) {
			return dropKeys(edit.DuplicateLine(d, l))
		},
		"split": func(d *doc.Document, l, _ edit.Line) (*doc.Document, error) {
			return dropKeys(edit.SplitLine(d, l, 30))
		},
		"add": func(d *doc.Document, _, _ edit.Line) (*doc.Document, error) {
			return dropKeys(edit.AddLine(d, edit.Line{BindingID: "Hero", Start: 110, End: 120, Text: "New."}))
		},
		"duplicate the text": func(d *doc.Document, _, _ edit.Line) (*doc.Document, error) {
			d, _ = edit.DuplicateTracks(d, []int{0, 1})
			return d, nil
		},
		"duplicate the speaker": func(d *doc.Document, _, _ edit.Line) (*doc.Document, error) {
			d, _ = edit.DuplicateBindings(d, []int{0})
			return d, nil
		},
		"rename the speaker": func(d *doc.Document, _, _ edit.Line) (*doc.Document, error) {
			b := d.Bindings[0]
			b.ID = "Heroine"
			return edit.UpdateBinding(d, 0, b)
		},
	} {
		want, err := change.on(s.Document)
		require.NoError(t, err, name)
		for _, v := range []variant.Variant{inFrench, variant.Variant{Language: "fr", Mirrored: true}.With("Hero", "Golem")} {
			draft, err := s.Draft(v, nil)
			require.NoError(t, err, name)
			require.Empty(t, slices.Collect(engine.Validate(draft.Document).All()))
			edited, err := change.on(draft.Document)
			require.NoError(t, err, name)
			got, _, err := draft.Lift(edited)
			require.NoError(t, err, name)
			assert.True(t, assert.ObjectsAreEqual(withoutKeyIDs(want), withoutKeyIDs(got)), "%s: %v, not %v", name, trackIDs(got), trackIDs(want))
		}
	}
}

func trackIDs(d *doc.Document) (ids []string) {
	for _, t := range d.Tracks {
		ids = append(ids, t.ID)
	}
	return ids
}

func TestAnEditOfWhatTheLanguageMadeIsRefused(t *testing.T) {
	s, _ := bilingual(t)
	draft, err := s.Draft(inFrench, nil)
	require.NoError(t, err)
	made := slices.IndexFunc(draft.Document.Tracks, func(t *doc.Track) bool { return t.Path == "Morph.viseme_U" && !t.Muted })
	for want, change := range map[string]lineEdit{
		"type a translation": func(d *doc.Document, l, _ edit.Line) (*doc.Document, error) {
			changed := l
			changed.Text += "!"
			return dropKeys(edit.SetLine(d, l, changed))
		},
		"plays whole": func(d *doc.Document, l, _ edit.Line) (*doc.Document, error) {
			return edit.SetTrim(d, l.SoundKey, doc.Trim{InSeconds: 0.1})
		},
		"that is made for fr": func(d *doc.Document, _, _ edit.Line) (*doc.Document, error) {
			d, _, err := edit.SetKey(d, d.Tracks[made].ID, 140, doc.FloatValue(1))
			return d, err
		},
		"the lip sync is made for fr": func(d *doc.Document, _, _ edit.Line) (*doc.Document, error) {
			d, _ = edit.DuplicateTracks(d, []int{made})
			return d, nil
		},
	} {
		edited, err := change.on(draft.Document)
		require.NoError(t, err, want)
		_, _, err = draft.Lift(edited)
		assert.ErrorContains(t, err, want, want)
	}
}

func TestWhatOneCharacterSaysHasItsOwnTranslation(t *testing.T) {
	s, _ := bilingual(t)
	keys := s.Document.Tracks[0].Keys.Slice()
	keys[2] = keys[2].WithExtra(func(e *doc.KeyExtra) {
		e.Overrides = []doc.Override{{CharacterID: "Golem", Member: doc.OverrideValue, Value: doc.StringValue("Leave.")}}
	})
	s.Document = s.Document.WithTrack(0, s.Document.Tracks[0].WithKeys(doc.NewKeys(keys...)))
	golem := inFrench.With("Hero", "Golem")
	_, err := s.Apply(golem)
	require.ErrorContains(t, err, "“Leave.” on frame 60")

	l := locale.Lines(s.Document)[1]
	l.Text = "Leave."
	require.NoError(t, locale.Translate(locale.File(s.Project, "fr"), s.Document, l, "Pars."))
	for want, v := range map[string]variant.Variant{"Pars.": golem, "Où vas-tu ?": inFrench} {
		d, err := s.Apply(v)
		require.NoError(t, err)
		assert.Equal(t, want, lipsync.Lines(d, "Hero")[1].Text)
	}
}
