package chooser

import (
	"path/filepath"
	"testing"

	"fyne.io/fyne/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/internal/dev/testkit"
	"cueline/ui/internal/dialog"
	"cueline/ui/internal/form"
	"cueline/ui/internal/shelltest"
)

func TestANameToWriteKeepsItsFormatOrIsRefused(t *testing.T) {
	for typed, want := range map[string]string{
		"review": "review.gif", "review.": "review.gif", "review.PNG": "review.PNG",
		"review.v2": "review.v2.gif", "review.v012": "review.v012.gif",
		"review.003": "review.003.gif", "review.final": "review.final.gif",
		"review.mp4": "", "review.MOV": "", "review.webm": "", "review.m4v": "", "review.3gp": "", "review.h264": "",
	} {
		got, err := nameToWrite(typed, []string{".gif", ".png"})
		assert.Equal(t, want, got, typed)
		assert.Equal(t, want == "", err != nil, typed)
	}
}

func TestChoosingAFileThatIsThereAsksAndTouchesNothing(t *testing.T) {
	b := shelltest.New(t, testkit.Floats(0, 1))
	path := testkit.TempFile(t, "shot.json", []byte("old"))
	c := Chooser{Shell: b.Shell, Dialogs: dialog.NewStack(b.Shell), Preferences: fyne.CurrentApp().Preferences(), Near: form.Fixed(path)}
	b.TypedKey = func(event *fyne.KeyEvent) { c.Dialogs.TypedKey(event) }
	var chosen string
	c.Choose(Request{Verb: "Save", Suggested: "new.json", Extensions: []string{".json"}, Chosen: func(path string) { chosen = path }})

	b.Enter(b.Canvas.Focused(), "shot.mp4")
	assert.Contains(t, shelltest.Texts(b.Overlay()), "This cannot write a .mp4 file; end the name with .json.")
	b.Enter(b.Canvas.Focused(), "shot")
	assert.Empty(t, chosen)
	require.True(t, c.Dialogs.Top().Press("Replace"))
	assert.Equal(t, path, chosen)
	assert.Equal(t, "old", string(testkit.ReadFile(t, path)))
	assert.Nil(t, b.Overlay())
}

func TestANewFolderIsEnteredAndThenRecent(t *testing.T) {
	b := shelltest.New(t, testkit.Floats(0, 1))
	near := testkit.TempFile(t, "shot.json", nil)
	c := &Chooser{Shell: b.Shell, Dialogs: dialog.NewStack(b.Shell), Preferences: fyne.CurrentApp().Preferences(), Near: form.Fixed(near)}
	b.TypedKey = func(event *fyne.KeyEvent) { c.Dialogs.TypedKey(event) }
	var chosen string
	request := Request{Verb: "Save", Suggested: "new.json", Extensions: []string{".json"}, Chosen: func(path string) { chosen = path }}
	first := &browser{Chooser: c, Request: request}
	first.show()
	first.askNewFolder()
	b.Enter(b.Canvas.Focused(), "shot.json")
	assert.Contains(t, shelltest.Texts(b.Overlay()), "There is already a file or folder named shot.json here.")
	b.Enter(b.Canvas.Focused(), "takes")
	require.True(t, c.Dialogs.Top().Press("Save"))
	takes := filepath.Join(filepath.Dir(near), "takes")
	assert.Equal(t, filepath.Join(takes, "new.json"), chosen)

	second := &browser{Chooser: c, Request: request}
	second.show()
	assert.Equal(t, "sequence", second.side.Item(second.side.Current).Note)
	second.side.Pick(second.side.Len()-1, false)
	assert.Equal(t, takes, second.folder)
}
