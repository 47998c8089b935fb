package diskfile

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/internal/dev/modeltest"
	"cueline/internal/dev/testkit"
	"cueline/internal/sys/filewatch"
	"cueline/persistence"
)

func named(name string) *doc.Document { return doc.New(doc.NewSequence("Seq", name, 30, 100)) }

func put(t *testing.T, path, name string) {
	t.Helper()
	require.NoError(t, os.WriteFile(path, []byte(testkit.Encode(t, named(name))), 0o600))
}

// opened returns a file of a sequence named "old", and its stamp.
func opened(t *testing.T) (string, Stamp) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "shot.json")
	put(t, path, "old")
	d, stamp, err := Open(t.Context(), path)
	require.NoError(t, err)
	require.Equal(t, "old", d.Name)
	return path, stamp
}

func TestSavesFollowEachOther(t *testing.T) {
	path, stamp := opened(t)
	for _, name := range []string{"first", "second"} {
		require.NoError(t, os.Chtimes(path, time.Now(), time.Now().Add(time.Hour)), "a touch is no change")
		var err error
		stamp, err = Save(t.Context(), path, named(name), stamp)
		require.NoError(t, err)
		d, reopened, err := Open(t.Context(), path)
		require.NoError(t, err)
		assert.Equal(t, name, d.Name)
		assert.Equal(t, reopened, stamp)
	}
}

func TestSaveRefusesAChangeThatKeepsSizeAndTime(t *testing.T) {
	path, stamp := opened(t)
	before := stat(path)
	put(t, path, "odd")
	require.NoError(t, os.Chtimes(path, before.ModTime(), before.ModTime()))
	require.True(t, filewatch.SameContent(before, stat(path)))

	_, err := Save(t.Context(), path, named("mine"), stamp)
	var refusal *ChangedError
	require.ErrorAs(t, err, &refusal)
	require.EqualError(t, err, path+" was changed by another program since it was opened")
	assert.Equal(t, "odd", testkit.Open(t, path).Name)

	_, err = Save(t.Context(), path, named("mine"), refusal.Now)
	require.NoError(t, err)
	assert.Equal(t, "mine", testkit.Open(t, path).Name)
}

func TestSaveTellsAnEmptiedFileFromADeletedOne(t *testing.T) {
	path, stamp := opened(t)
	var refusal *ChangedError
	require.NoError(t, os.Truncate(path, 0))
	_, err := Save(t.Context(), path, named("mine"), stamp)
	require.ErrorAs(t, err, &refusal)
	assert.Equal(t, Changed, refusal.Status)

	require.NoError(t, os.Remove(path))
	_, err = Save(t.Context(), path, named("mine"), stamp)
	require.ErrorAs(t, err, &refusal)
	assert.Equal(t, Deleted, refusal.Status)
	assert.NoFileExists(t, path)
}

func TestNoStampSavesRegardless(t *testing.T) {
	path, _ := opened(t)
	_, err := Save(t.Context(), path, named("mine"), Stamp{})
	require.NoError(t, err)
	assert.Equal(t, "mine", testkit.Open(t, path).Name)
}

func TestOpenSaysWhyNot(t *testing.T) {
	_, _, err := Open(t.Context(), filepath.Join(t.TempDir(), "none.json"))
	require.ErrorIs(t, err, os.ErrNotExist)
	_, _, err = Open(t.Context(), testkit.TempFile(t, "cut.json", []byte(`{"sequenceId": `)))
	var unreadable *persistence.ReadError
	require.ErrorAs(t, err, &unreadable)
	assert.Equal(t, 1, unreadable.Line)
}

func TestTheStampIsOfWhatWasReadWhileOthersSave(t *testing.T) {
	path, _ := opened(t)
	names := map[Stamp]string{}
	versions := []string{strings.Repeat("a", 100_000), strings.Repeat("b", 100_000)}
	for _, name := range versions {
		stamp, err := Save(t.Context(), path, named(name), Stamp{})
		require.NoError(t, err)
		names[stamp] = name
	}
	done := make(chan struct{})
	go func() {
		defer close(done)
		for n := range 30 {
			assert.NoError(t, persistence.Save(t.Context(), path, named(versions[n%2])))
		}
	}()
	for {
		d, stamp, err := Open(t.Context(), path)
		require.NoError(t, err)
		require.True(t, names[stamp] == d.Name, "the stamp is of another version")
		select {
		case <-done:
			return
		default:
		}
		if runtime.GOOS == "windows" { // where a file that is open all the time cannot be replaced
			time.Sleep(20 * time.Millisecond)
		}
	}
}

// BenchmarkStamp reads the file of a million keys.
func BenchmarkStamp(b *testing.B) {
	path := filepath.Join(b.TempDir(), "dense.json")
	want, err := Save(b.Context(), path, modeltest.Dense(1000, 1000, -1), Stamp{})
	require.NoError(b, err)
	b.SetBytes(want.Size)
	for b.Loop() {
		got, err := StampOf(b.Context(), path)
		require.NoError(b, err)
		require.Equal(b, want, got)
	}
}
