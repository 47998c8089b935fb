package diskfile

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// never turns polling off, so that a test proves the events.
const never = time.Hour

type watched struct {
	*Watcher
	t     *testing.T
	calls chan Status
}

func startWatching(t *testing.T, path string, known Stamp, poll time.Duration) watched {
	t.Helper()
	t.Parallel()
	w := watched{t: t, calls: make(chan Status, 100)}
	w.Watcher = watch(path, known, func(s Status, _ Stamp) { w.calls <- s }, poll)
	t.Cleanup(w.Close)
	w.expectSilence()
	return w
}

func (w watched) expect(want Status) {
	w.t.Helper()
	select {
	case got := <-w.calls:
		require.Equal(w.t, want, got)
	case <-time.After(30 * time.Second):
		require.Fail(w.t, "the change was not reported")
	}
}

func (w watched) expectSilence() {
	w.t.Helper()
	time.Sleep(2 * settleTime)
	assert.Empty(w.t, w.calls)
}

func replace(t *testing.T, path, name string) {
	t.Helper()
	put(t, path+".new", name)
	// Windows refuses while the watcher reads the file.
	require.Eventually(t, func() bool { return os.Rename(path+".new", path) == nil }, 5*time.Second, time.Millisecond)
}

func TestEachKindOfChangeIsReportedOnce(t *testing.T) {
	path, stamp := opened(t)
	w := startWatching(t, path, stamp, never)
	for _, name := range []string{"renamed over", "renamed over again"} {
		replace(t, path, name)
		w.expect(Changed)
	}
	put(t, path, "written in place")
	w.expect(Changed)
	require.NoError(t, os.Remove(path)) // as git does it
	put(t, path, "checked out")
	w.expect(Changed)
	require.NoError(t, os.Remove(path))
	w.expect(Deleted)
	put(t, path, "old")
	w.expect(Unchanged)
	w.expectSilence()
}

func TestTouchesAndNeighboursAreNoChange(t *testing.T) {
	path, stamp := opened(t)
	w := startWatching(t, path, stamp, never)
	replace(t, path, "old")
	put(t, path+".other", "other")
	w.expectSilence()
	w.Close()
	put(t, path, "after the close")
	w.expectSilence()
}

func TestALinkIsFollowedWhereverItPoints(t *testing.T) {
	first, stamp := opened(t)
	second, _ := opened(t)
	link := filepath.Join(t.TempDir(), "link.json")
	if err := os.Symlink(first, link); err != nil || stat(link) == nil { // Wine makes none, and reports no error
		t.Skip("this user may not make symlinks")
	}
	w := startWatching(t, link, stamp, never)
	replace(t, first, "pulled")
	w.expect(Changed)
	require.NoError(t, os.Remove(link))
	require.NoError(t, os.Symlink(second, link))
	w.expect(Unchanged)
	replace(t, second, "pulled again")
	w.expect(Changed)
}

func TestAFolderThatGoesAndComesBack(t *testing.T) {
	path, stamp := opened(t)
	w := startWatching(t, path, stamp, 2*settleTime)
	require.NoError(t, os.RemoveAll(filepath.Dir(path)))
	w.expect(Deleted)
	require.NoError(t, os.Mkdir(filepath.Dir(path), 0o700))
	put(t, path, "another branch")
	w.expect(Changed)
}
