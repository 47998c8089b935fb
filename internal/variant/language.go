package variant

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/audio"
	"cueline/internal/locale"
	"cueline/internal/model/sources"
	"cueline/internal/sys/ffmpeg"
)

// translation is a document before and after its lines were put into another language.
type translation struct {
	source        Source
	code          string
	before, after *doc.Document
	// keys holds the subtitles and voices that were replaced.
	keys map[doc.KeyRef]replacedKey
	// mouths goes by the id of the speaker.
	mouths map[string]*mouth
	// made holds the tracks of lip sync for the language, and originals those that a draft keeps beside them, by their ids in after.
	made      map[string]*doc.Track
	originals map[string]replacedTrack
	problems  []lineProblem
}

type replacedKey struct{ authored, shown doc.Keyframe }

type replacedTrack struct{ authored, shown *doc.Track }

// translate returns nil for the sequence's own language. The earlier translation, which may be nil, saves work.
func (s Source) translate(d *doc.Document, code string, earlier *translation, draft bool) (*translation, error) {
	if code == "" {
		return nil, nil
	}
	code, err := s.FindLanguage(code) // only the project's own codes become parts of paths
	if err != nil || code == "" {
		return nil, err
	}
	t := &translation{
		source: s, code: code, before: d, after: d.Clone(),
		keys: map[doc.KeyRef]replacedKey{}, mouths: map[string]*mouth{}, made: map[string]*doc.Track{}, originals: map[string]replacedTrack{},
	}
	lines := locale.Lines(d)
	catalog, err := locale.Open(locale.File(s.Project, code))
	if err != nil && !draft {
		return nil, err
	} else if err != nil {
		t.problems = append(t.problems, lineProblem{cause: err})
	}
	for _, l := range lines {
		if catalog != nil {
			t.translateText(l, catalog.Find(l))
		}
	}
	t.translateVoices(lines)
	t.replaceKeys()
	if len(t.problems) == 0 || draft {
		t.syncLips(lines, earlier, draft)
	}
	if len(t.problems) > 0 && !draft {
		return nil, t.refusal()
	}
	return t, nil
}

// key returns the authored key that starts with a line.
func (t *translation) key(l locale.Line, ref doc.KeyRef) (*doc.Track, doc.Keyframe) {
	track, _ := t.before.FindTrack(ref.Track)
	for _, k := range track.Keys.Among(map[string]bool{ref.Key: true}) {
		if k.Frame == l.Start {
			return track, *k
		}
	}
	return track, doc.Keyframe{} // ids repeat, which validation reports
}

func withText(k doc.Keyframe, text string) doc.Keyframe {
	return k.WithValue(edit.ConvertValue(doc.StringValue(text), k.Value.Type()))
}

func (t *translation) translateText(l locale.Line, found locale.Translation) {
	if found.State == locale.Translated {
		_, k := t.key(l, l.TextKey)
		t.keys[l.TextKey] = replacedKey{k, withText(k, found.Text)}
	} else if !l.Muted {
		t.problems = append(t.problems, lineProblem{line: l, state: found.State})
	}
}

// translateVoices gives each line the recording of the language. A trim was made for the authored recording, and is dropped,
// unless lines take different parts of one file: only the trims tell those apart.
func (t *translation) translateVoices(lines []locale.Line) {
	lines = slices.DeleteFunc(slices.Clone(lines), func(l locale.Line) bool { return l.Sound == "" || sources.IsAssetName(l.Sound) })
	starts, inParts := map[string]float64{}, map[string]bool{}
	for _, l := range lines {
		_, k := t.key(l, l.SoundKey)
		if start, seen := starts[l.Sound]; seen && start != k.Trim().InSeconds {
			inParts[l.Sound] = true
		}
		starts[l.Sound] = k.Trim().InSeconds
	}
	for _, l := range lines {
		track, k := t.key(l, l.SoundKey)
		name, file := locale.Voice(t.source.Path, l.Sound, t.code)
		dubbed := withText(k, name)
		if !inParts[l.Sound] {
			dubbed = dubbed.WithTrim(doc.Trim{})
		}
		if err := t.checkVoice(name, file, dubbed.Trim()); err == nil {
			t.keys[l.SoundKey] = replacedKey{k, dubbed}
		} else if !track.Muted {
			t.problems = append(t.problems, lineProblem{line: l, cause: err})
		}
	}
}

func (t *translation) checkVoice(name, file string, trim doc.Trim) error {
	if _, err := os.Stat(file); errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("its voice %.200q is missing", name)
	}
	seconds, err := audio.SecondsOf(context.Background(), t.source.Path, name)
	switch {
	case errors.Is(err, ffmpeg.ErrMissing): // a game may well play it
		return nil
	case err == nil && trim.InSeconds > 0 && trim.InSeconds >= seconds:
		return fmt.Errorf("its voice %.200q ends before the line's part of it starts, at %g s", name, trim.InSeconds)
	}
	return err
}

func (t *translation) replaceKeys() {
	replaced := map[string]bool{}
	for ref := range t.keys {
		replaced[ref.Track] = true
	}
	t.after.Tracks = slices.Clone(t.before.Tracks)
	for i, track := range t.before.Tracks {
		if !replaced[track.ID] {
			continue
		}
		list := track.Keys.Slice()
		for n, k := range list {
			if r, found := t.keys[doc.KeyRef{Track: track.ID, Key: k.ID}]; found && r.authored.Equal(k) {
				list[n] = r.shown
			}
		}
		t.after.Tracks[i] = track.WithKeys(track.Keys.Replace(list))
	}
}

// LanguageFiles returns the paths of the PO file and the voices of one of Languages, whether they exist or not.
func (s Source) LanguageFiles(code string) []string {
	if !slices.Contains(s.Project.Translated(), code) {
		return nil
	}
	return append(locale.Voices(s.Document, s.Path, code), locale.File(s.Project, code))
}

// Untranslated returns a line that is shown with the text and sound of the sequence's own language.
func (sh *Shown) Untranslated(l edit.Line) edit.Line {
	if sh == nil || sh.translation == nil {
		return l
	}
	if r, found := sh.translation.keys[l.TextKey]; found {
		l.Text = r.authored.Value.Text()
	}
	if r, found := sh.translation.keys[l.SoundKey]; found {
		l.Sound = r.authored.Value.Text()
	}
	return l
}
