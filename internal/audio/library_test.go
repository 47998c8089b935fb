package audio

import (
	"os"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/engine"
	"cueline/internal/sys/filewatch"
)

func writeSound(t *testing.T, path string, samples int) {
	t.Helper()
	require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o700))
	require.NoError(t, os.WriteFile(path, monoWAV(3000, make([]int16, samples)...), 0o600))
}

// settle lets the library look at the disk once, on the test's own clock.
func settle() {
	time.Sleep(filewatch.Interval)
	synctest.Wait()
}

func TestLibraryFollowsTheDisk(t *testing.T) {
	folder := t.TempDir()
	shot, sound := filepath.Join(folder, "shot.json"), filepath.Join(folder, "sfx", "la porte é.wav")
	synctest.Test(t, func(t *testing.T) {
		news := make(chan struct{}, 100)
		library := NewLibrary(func() { news <- struct{}{} })
		defer library.Close()
		p := engine.Compile(sequence([]key{{0, ""}}, []key{{0, ""}, {2, `sfx\la porte é.wav`}}))
		assert.Empty(t, library.Soundtrack(p, shot).Issues(), "nothing is known yet")

		synctest.Wait()
		assert.Equal(t, []engine.Issue{{
			Type: engine.MissingAudioFile, SequenceID: "S", TrackID: "T1", BindingID: "G", KeyframeID: "K1",
			Place:   engine.Place{Part: engine.PartKey, Index: 1, Key: 1},
			Message: `The sound "sfx\\la porte é.wav" on frame 2 of "T1" does not exist. Give its path from the folder of the sequence file.`,
		}}, library.Soundtrack(p, shot).Issues())

		// A frame is 100 samples.
		for _, samples := range []int{300, 500} {
			writeSound(t, sound, samples)
			settle()
			soundtrack := library.Soundtrack(p, shot)
			assert.Empty(t, soundtrack.Issues())
			assert.InDelta(t, 2+samples/100, soundtrack.Cues("T1")[0].End, 1e-9)
		}
		settle()
		assert.Len(t, news, 3, "once for each change")

		before, edited := library.Soundtrack(p, shot), p.Document().Clone()
		edited.Name = "An edit that cannot be heard"
		assert.Same(t, before, library.Soundtrack(p.Update(edited), shot))

		require.NoError(t, os.WriteFile(sound, []byte("damaged"), 0o600))
		settle()
		assert.False(t, library.Soundtrack(p, shot).HasSound())
		assert.Contains(t, library.Soundtrack(p, shot).Issues()[0].Message, "not a WAV")
	})
}

func TestASoundWithNoRoomLoadsOnceThereIsSome(t *testing.T) {
	shot := filepath.Join(t.TempDir(), "shot.json")
	writeSound(t, filepath.Join(shot, "..", "a.wav"), 600)
	writeSound(t, filepath.Join(shot, "..", "b.wav"), 700)
	synctest.Test(t, func(t *testing.T) {
		library := newLibrary(func() {}, 1000)
		defer library.Close()
		issuesOf := func(d *doc.Document) []engine.Issue {
			p := engine.Compile(d)
			library.Soundtrack(p, shot)
			settle()
			return library.Soundtrack(p, shot).Issues()
		}
		issues := issuesOf(sequence([]key{{0, "a.wav"}, {1, "./a.wav"}, {9, "b.wav"}}))
		require.Len(t, issues, 1)
		assert.Regexp(t, `b\.wav.*over the limit`, issues[0].Message)
		assert.Empty(t, issuesOf(sequence([]key{{9, "b.wav"}})))
	})
}

func TestCheckNamesEachCause(t *testing.T) {
	folder := t.TempDir()
	good := filepath.Join(folder, "sfx", "good.wav")
	writeSound(t, good, 10)
	d := sequence([]key{{0, "sfx/good.wav"}, {1, good}, {2, "gone.wav"}, {3, "sfx"}, {4, `\\server\share\a.wav`}, {5, ""}})
	issues, err := Check(t.Context(), engine.Compile(d), filepath.Join(folder, "shot.json"))
	require.NoError(t, err)
	require.Len(t, issues, 3)
	for i, cause := range []string{"does not exist", "not a plain file", "another computer"} {
		assert.Contains(t, issues[i].Message, cause)
		assert.Equal(t, i+2, issues[i].Place.Key)
	}
}
