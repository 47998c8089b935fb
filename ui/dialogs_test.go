package ui

import (
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/internal/editor/keymap"
	"cueline/internal/model/kinds"
)

// duelHarness has the duel open in a window of 1280×720, with the binding of that name selected.
func duelHarness(t *testing.T, name string) *harness {
	r := newHarness(t, t.TempDir())
	r.window.Resize(fyne.NewSize(1280, 720))
	require.NoError(t, openExample(r.editor, "duel"))
	r.idle()
	r.do("select.binding")
	r.enter(r.field(), name)
	require.Equal(t, name, kinds.BindingName(r.document().Bindings[r.session.SelectedBinding()].ID))
	return r
}

func TestEveryDialogOfTheMenusFitsASmallWindow(t *testing.T) {
	r := duelHarness(t, "Champion")
	shown := map[string]bool{}
	for _, c := range r.commands.Listed() {
		if asks := strings.HasSuffix(c.Label, "…") || c.ID == "help.shortcuts"; !asks || c.ID == "playback.live-link" {
			continue
		}
		r.commands.Perform(c.Command)
		r.idle()
		if top := r.dialogs.Top(); top != nil {
			card := r.shell.Overlay().(*fyne.Container).Objects[1]
			assert.LessOrEqual(t, card.MinSize().Width, card.Size().Width, top.Title)
			assert.LessOrEqual(t, card.MinSize().Height, float32(720), top.Title)
			shown[top.Title] = true
			top.TypedKey(&fyne.KeyEvent{Name: fyne.KeyEscape})
		} else if menu := r.shell.Overlay(); menu != nil {
			r.window.Canvas().Overlays().Remove(menu)
		}
		r.session.Cancel()
	}
	assert.Greater(t, len(shown), 40)
	assert.Contains(t, shown, "Export CSV", "a file chooser says what it is for")
}

func TestNoShortcutIsElidedInASmallWindow(t *testing.T) {
	const room = 1260 - 2*12 - 5*4 // the card, less its margins and the gaps between six columns
	r := newHarness(t, t.TempDir())
	for _, preset := range keymap.Presets {
		r.commands.editKeymap(func() { r.commands.keymap.SetPreset(preset) })
		width := 0.0
		for _, column := range shortcutColumns(r.editor) {
			width += column.WholeWidth()
		}
		assert.Less(t, width, float64(room), preset.Name)
	}
}

func TestABindingIsRenamedByItsName(t *testing.T) {
	r := duelHarness(t, "Crane")
	id := func() string { return r.document().Bindings[r.session.SelectedBinding()].ID }
	require.Equal(t, "Binding.Crane", id())
	rename := func(text string) {
		r.field().SetText(text)
		r.answer("Rename Binding", "Rename")
	}
	r.do("row.rename")
	assert.Equal(t, "Crane", r.field().Text)
	rename(" ")
	assert.Equal(t, "Binding.Crane", id())
	rename("Jib")
	assert.Equal(t, "Binding.Jib", id())
	r.do("row.rename")
	rename("Binding.Boom")
	assert.Equal(t, "Binding.Boom", id())
}

func TestThePalettePrefersANamesakeThatCanRun(t *testing.T) {
	r := duelHarness(t, "Torch")
	first := func(text string) string { return runnableNamesakeFirst(r.editor, r.commands.Search(text))[0].Name() }
	assert.Equal(t, "Key > Bounce", first("bounce"))
	assert.Equal(t, "Edit > Paste", first("paste"), "though it cannot run")
}
