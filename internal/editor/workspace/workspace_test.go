package workspace

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/internal/dev/testkit"
	"cueline/internal/editor/session"
	"cueline/internal/model/refs"
)

func started(t *testing.T, folder, name string) *rig {
	t.Helper()
	r := launch(t, folder, name).settle()
	t.Cleanup(r.crash)
	return r
}

// editing has a.json open, which holds "old", with the unsaved work "mine".
func editing(t *testing.T) *rig {
	t.Helper()
	folder := t.TempDir()
	write(t, filepath.Join(folder, "a.json"), "old")
	r := started(t, folder, "a.json")
	r.edit("mine")
	return r
}

func TestAnImportDoesNotTakeRecoveredWorkUnasked(t *testing.T) {
	r := editing(t)
	r.crash()
	writeModel(t, r.path("Fox.gltf"))
	r = started(t, r.folder, "Fox.gltf")
	r.take(howToImport).pick(1)
	r.answer(CrashedWork, Recover)
	assert.Equal(t, "Run", r.w.Title())
	assert.Equal(t, []string{r.path("Fox.gltf")}, r.w.Imported(), "so that no export replaces it")
	r.answer(UnsavedChanges, DontSave)
	assert.Equal(t, []string{"mine", "old"}, r.marks())

	r.w.Open(r.path("Fox.gltf"))
	r.answer(UnsavedChanges, Cancel)
	r.crash()
	r = started(t, r.folder, "")
	r.answer(CrashedWork, Recover)
	assert.Equal(t, []string{"mine", "old"}, r.marks())
	assert.Equal(t, r.path("a.json"), r.w.Path())
	assert.True(t, r.session.Dirty())
}

func TestEachCrashedDocumentIsOffered(t *testing.T) {
	first := editing(t)
	second := started(t, first.folder, "")
	second.edit("other")
	first.crash()
	second.crash()

	r := started(t, first.folder, "")
	var recovered [][]string
	r.answer(CrashedWork, Recover)
	recovered = append(recovered, r.marks())
	r.answer(CrashedWork, Recover)
	r.answer(UnsavedChanges, DontSave)
	assert.ElementsMatch(t, [][]string{{"other"}, {"mine", "old"}}, append(recovered, r.marks()))
	assert.Empty(t, r.dialogs)
}

func TestAnEditDuringARecoveryIsAskedAboutAndTheRecoveryGoesOn(t *testing.T) {
	r := editing(t)
	r.crash()
	r = started(t, r.folder, "")
	r.take(CrashedWork).choose(Recover)
	r.edit("late")
	r.answer(UnsavedChanges, DontSave)
	assert.Equal(t, []string{"mine", "old"}, r.marks())
}

func TestAQuestionAboutTheDiskGoesWithItsFile(t *testing.T) {
	r := editing(t)
	r.session.Undo()
	write(t, r.path("a.json"), "theirs")
	stale := r.settle().dialogs[0]
	r.w.Replace(session.Untitled())
	assert.Empty(t, r.dialogs)
	stale.choose(Reload)
	assert.Empty(t, r.settle().marks())
	assert.Empty(t, r.w.Path())
	assert.Empty(t, r.watches)
}

func TestAQuestionAboutTheDiskGoesWhenTheFileComesBack(t *testing.T) {
	r := editing(t)
	write(t, r.path("a.json"), "theirs")
	require.Len(t, r.settle().dialogs, 1)
	write(t, r.path("a.json"), "old")
	assert.Empty(t, r.settle().dialogs)
}

func TestAMergeAfterKeepMineLeavesOutWhatWasTurnedDown(t *testing.T) {
	r := editing(t)
	write(t, r.path("a.json"), "old", "turned down")
	r.answer(ChangedOnDisk, KeepMine)
	write(t, r.path("a.json"), "old", "turned down", "later")
	r.answer(ChangedOnDisk, Merge)
	assert.Equal(t, []string{"later", "mine", "old"}, r.marks())
}

func TestKeepMineLetsSaveReplaceAFileThatIsNoSequence(t *testing.T) {
	r := editing(t)
	require.NoError(t, os.WriteFile(r.path("a.json"), []byte("<<<<<<< HEAD"), 0o600))
	r.answer(ChangedOnDisk, KeepMine)
	r.w.Save()
	assert.Empty(t, r.settle().dialogs)
	assert.Equal(t, []string{"mine", "old"}, marksIn(r.path("a.json")))
}

func TestReloadAndMergeValidateInTheBackgroundAndCanBeUndone(t *testing.T) {
	for how, want := range map[Choice][]string{Reload: {"old", "theirs"}, Merge: {"mine", "old", "theirs"}} {
		r := editing(t)
		write(t, r.path("a.json"), "old", "theirs")
		r.answer(ChangedOnDisk, how)
		// A report that is ready keeps the issues of the document as it was then.
		r.session.Document().Duration = -1
		for issue := range r.session.Program().Report().All() {
			assert.NotContains(t, strings.ToLower(issue.Message), "duration", how)
		}
		assert.Equal(t, want, r.marks(), how)
		assert.Equal(t, how == Merge, r.session.Dirty(), how)
		r.session.Undo()
		assert.Equal(t, []string{"mine", "old"}, r.marks(), how)
	}
}

func TestSaveDuringADragWritesWhatIsOnScreen(t *testing.T) {
	r := editing(t)
	require.NoError(t, r.session.Preview(session.Plain(func(d *doc.Document) (*doc.Document, error) { return marked(d, "dragged"), nil })))
	r.w.Save()
	assert.Equal(t, []string{"dragged", "mine", "old"}, marksIn(r.settle().path("a.json")))
	require.NoError(t, r.session.Commit("Drag"))
	assert.False(t, r.session.Dirty())
}

func TestAnUntouchedIDFollowsTheFirstFileName(t *testing.T) {
	r := started(t, t.TempDir(), "")
	r.edit("mine")
	r.saveAs("intro.json")
	assert.Equal(t, "Seq.intro", testkit.Open(t, r.path("intro.json")).ID)
	assert.False(t, r.session.Dirty())
	r.session.Undo()
	assert.Equal(t, "Seq.intro", r.session.Document().ID)

	chosen := session.Untitled()
	chosen.ID = "Seq.Chosen"
	r.session.Redo()
	r.w.Replace(chosen)
	r.saveAs("outro.json")
	assert.Equal(t, "Seq.Chosen", testkit.Open(t, r.path("outro.json")).ID)
}

func TestSaveAsIntoAnotherFolderKeepsRelativePathsWorking(t *testing.T) {
	d := testkit.OneTrack([]int{0}, doc.StringValue("sounds/door.wav"))
	d.Tracks[0].Type, d.Bindings[0].Model = doc.TrackAudio, "Fox.glb"
	files := func(d *doc.Document) (paths []string) {
		for ref := range refs.All(d, refs.Files) {
			paths = append(paths, ref.To)
		}
		return paths
	}
	r := started(t, t.TempDir(), "")
	r.w.Replace(d)
	r.saveAs("a.json")
	require.NoError(t, os.Mkdir(r.path("takes"), 0o700))
	r.edit("mine")
	r.saveAs("takes/b.json")

	want := []string{"../Fox.glb", "../sounds/door.wav"}
	assert.ElementsMatch(t, want, files(testkit.Open(t, r.path("takes/b.json"))))
	assert.ElementsMatch(t, []string{"Fox.glb", "sounds/door.wav"}, files(testkit.Open(t, r.path("a.json"))))
	assert.False(t, r.session.Dirty())
	require.True(t, r.session.Undo())
	assert.ElementsMatch(t, want, files(r.session.Document()))
}

func TestAFailedOrCancelledSaveStopsWhatWaitedForIt(t *testing.T) {
	r := editing(t)
	r.w.Quit()
	r.take(UnsavedChanges).choose(Save)
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	r.step(cancelled, r.jobs[0])
	assert.Equal(t, []Notice{{Kind: Status, Text: "Cancelled."}}, r.settle().notices)
	assert.Equal(t, []string{"old"}, marksIn(r.path("a.json")))

	r.saveAs("gone/b.json")
	r.answer(SaveFailed, OK)
	assert.Equal(t, r.path("a.json"), r.w.Path())
	assert.True(t, r.session.Dirty())
	assert.False(t, r.hasQuit)
}

func TestWorkGivenUpAtQuitIsNotOfferedAgain(t *testing.T) {
	r := editing(t)
	require.NoError(t, r.w.Flush())
	r.w.Quit()
	r.answer(UnsavedChanges, DontSave)
	assert.True(t, r.hasQuit)
	r.crash()
	assert.Empty(t, started(t, r.folder, "").dialogs)
}

// posting is a rig whose Post other goroutines may call.
type posting struct {
	*rig
	posts chan func()
}

func (p posting) Post(f func()) { go func() { p.posts <- f }() }

func TestTheRealWatcherReportsADeletedFileAndSaveWritesItAgain(t *testing.T) {
	r := editing(t)
	host := posting{r, make(chan func(), 8)}
	r.w.host, r.w.watch = host, watchDisk
	r.w.Save()
	require.NoError(t, os.Remove(r.settle().path("a.json")))
	for !r.session.Dirty() {
		select {
		case f := <-host.posts:
			f()
		case <-time.After(time.Minute):
			t.Fatal("the watcher said nothing")
		}
	}
	assert.Equal(t, Notice{Kind: Warning, Text: "a.json is no longer on disk. Save writes it again."}, r.notices[len(r.notices)-1])
	r.w.Save()
	assert.Equal(t, []string{"mine", "old"}, marksIn(r.settle().path("a.json")))
}
