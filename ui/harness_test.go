package ui

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/storage"
	"fyne.io/fyne/v2/test"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/internal/dev/testkit"
	"cueline/persistence"
	"cueline/ui/internal/command"
	"cueline/ui/internal/dialog"
	"cueline/ui/internal/form"
)

// harness is an editor on Fyne's test driver, with the test's goroutine as the window's. Gestures are tried in a real window, in ../tests.
type harness struct {
	*editor
	t              *testing.T
	posted         chan func()
	recoveryFolder string
}

func newHarness(t *testing.T, recoveryFolder string) *harness {
	r := &harness{t: t, posted: make(chan func(), 1000), recoveryFolder: recoveryFolder}
	r.editor = newEditor(test.NewTempApp(t), "walk-shot", recoveryFolder, func(f func()) { r.posted <- f })
	t.Cleanup(func() { assert.NoError(t, r.close()) })
	return r
}

// openHarness opens a file that holds d.
func openHarness(t *testing.T, d *doc.Document) (r *harness, path string) {
	r = newHarness(t, t.TempDir())
	path = filepath.Join(t.TempDir(), "shot é", "a shot.json")
	require.NoError(t, os.Mkdir(filepath.Dir(path), 0o700))
	require.NoError(t, persistence.Save(t.Context(), path, d))
	dropped(r.editor, []fyne.URI{storage.NewFileURI(path)})
	r.until(func() bool { return r.files.Path() == path })
	return r, path
}

func (r *harness) until(holds func() bool) {
	r.t.Helper()
	for !holds() {
		select {
		case f := <-r.posted:
			f()
		case <-time.After(time.Minute):
			require.Fail(r.t, "nothing more happens", "dialog: %v", r.dialogs.Top())
		}
	}
}

// idle runs what has been posted, and waits for any work to end.
func (r *harness) idle() {
	r.until(func() bool { return len(r.posted) == 0 && !r.dialogs.Busy() && !r.tools.Busy() })
}

func (r *harness) do(ids ...command.ID) {
	r.t.Helper()
	for _, id := range ids {
		require.NotNil(r.t, r.commands.Find(id), id)
		r.commands.Perform(r.commands.Find(id))
		r.idle()
	}
}

func (r *harness) await(title string) *dialog.Dialog {
	r.t.Helper()
	r.until(func() bool { return r.dialogs.Top() != nil && r.dialogs.Top().Title == title })
	return r.dialogs.Top()
}

// answer waits for a dialog, and presses one of its buttons.
func (r *harness) answer(title, label string) {
	r.t.Helper()
	require.True(r.t, r.await(title).Press(label), "%s has no button %s", title, label)
	r.idle()
}

// field returns the one with the focus.
func (r *harness) field() *form.Entry { return r.window.Canvas().Focused().(*form.Entry) }

// fill types into a dialog's fields, from the one with the focus on.
func (r *harness) fill(texts ...string) {
	for _, text := range texts {
		test.Type(r.window.Canvas().Focused(), text)
		r.window.Canvas().FocusNext()
	}
}

func (r *harness) press(key fyne.KeyName) {
	if focused := r.window.Canvas().Focused(); focused != nil {
		focused.TypedKey(&fyne.KeyEvent{Name: key})
	} else {
		r.commands.typedKey(&fyne.KeyEvent{Name: key})
	}
}

func (r *harness) enter(field *form.Entry, text string) {
	r.window.Canvas().Focus(field)
	test.Type(field, text)
	r.press(fyne.KeyReturn)
}

func (r *harness) frames() []int { return testkit.Frames(r.document().Tracks[0]) }
