package ui

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/test"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/internal/dev/testkit"
	"cueline/internal/editor/keymap"
	"cueline/internal/view/viewport"
	"cueline/ui/internal/command"
	"cueline/ui/internal/settings"
	"cueline/ui/internal/shelltest"
)

func (r *harness) usePreset(name string) {
	r.commands.editKeymap(func() { r.commands.keymap.SetPreset(keymap.FindPreset(name)) })
}

// duplicateItem returns that item of the bar's Edit menu.
func (r *harness) duplicateItem() *fyne.MenuItem {
	items := r.window.MainMenu().Items[1].Items
	return items[slices.IndexFunc(items, func(item *fyne.MenuItem) bool { return strings.HasPrefix(item.Label, "Duplicate") })]
}

// askKey has the keymap's page wait for the key of the command that some words find.
func (r *harness) askKey(words string) *settings.Recorder {
	r.do("help.keymap")
	r.enter(r.field(), words)
	recorder := r.window.Canvas().Focused().(*settings.Recorder)
	recorder.KeyDown(&fyne.KeyEvent{Name: desktop.KeyControlLeft})
	return recorder
}

func TestNoPresetHasAClashOrLosesACommandsKeyUnknowingly(t *testing.T) {
	r := newHarness(t, t.TempDir())
	defaults := r.commands.Defaults()
	for _, preset := range keymap.Presets {
		r.usePreset(preset.Name)
		for id, other := range preset.OverViewport {
			assert.True(t, r.commands.Find(id) != nil && r.commands.Find(other) != nil, "%s: %s or %s", preset.Name, id, other)
		}
		assert.Subset(t, slices.Collect(maps.Keys(defaults)), slices.Collect(maps.Keys(preset.Shortcuts)), preset.Name)
		for id, own := range r.commands.keymap.Shortcuts() {
			_, listed := preset.Shortcuts[id]
			assert.True(t, len(own) > 0 || len(defaults[id]) == 0 || listed, "%s must give %s a key, or list it with none", preset.Name, id)
			for _, keys := range own {
				assert.Equal(t, id, r.commands.Bound(keys).ID, "%s gives %s to two commands", preset.Name, keys)
				parsed, err := keymap.ParseKeys(string(keys))
				require.NoError(t, err)
				assert.Equal(t, keys, parsed)
			}
		}
	}
}

func TestAKeyOfAPresetDependsOnThePointer(t *testing.T) {
	r, _ := openHarness(t, testkit.Floats(0, 1))
	r.usePreset("Blender-like")
	r.do("select.all", "viewport.select")
	r.shell.Input.Over = r.viewport
	r.press(fyne.KeyG)
	assert.Equal(t, viewport.Move, r.viewport.Tool)
	r.shell.Input.Over = nil
	r.press(fyne.KeyX)
	assert.Empty(t, r.frames())
}

func TestAClashIsNamedAndMenusAndHintsFollowAChange(t *testing.T) {
	r := newHarness(t, t.TempDir())
	r.askKey("insert keyframe")
	r.duplicateItem().Action() // as Fyne does for Ctrl+D
	assert.Contains(t, strings.Join(shelltest.Texts(r.shell.Overlay()), " "), "Ctrl+D is the shortcut of Edit > Duplicate.")
	r.answer("The shortcut is in use", "Cancel")
	assert.Equal(t, "Enter", r.context.KeyFor("key.add"))

	r.press(fyne.KeyReturn)
	r.duplicateItem().Action()
	r.answer("The shortcut is in use", "Replace")
	assert.Equal(t, "Ctrl+D", r.context.KeyFor("key.add"))
	assert.Equal(t, "Edit > Duplicate", r.context.KeyFor("edit.duplicate"))
	assert.Equal(t, "Duplicate", r.duplicateItem().Label)
	assert.Nil(t, r.commands.Bound("Return"))
	assert.Equal(t, []string{"key.add = Ctrl+D"}, r.app.Preferences().StringList(prefKeymap))

	r.answer("Preferences", "Reset")
	assert.Equal(t, command.ID("edit.duplicate"), r.commands.Bound("Ctrl+D").ID)
	assert.Empty(t, r.app.Preferences().StringList(prefKeymap))
}

func TestARecordedCharacterStaysOutOfTheSearch(t *testing.T) {
	r := newHarness(t, t.TempDir())
	recorder := r.askKey("ctrl+d")
	recorder.TypedKey(&fyne.KeyEvent{Name: desktop.KeyShiftLeft})
	recorder.TypedKey(&fyne.KeyEvent{Name: fyne.KeySemicolon})
	r.window.Canvas().Focused().TypedRune(':')
	r.idle()
	assert.Equal(t, ":", r.context.KeyFor("edit.duplicate"))
	assert.Equal(t, "ctrl+d", r.field().Text)
}

func TestAFieldKeepsItsKeysWhateverHasThem(t *testing.T) {
	r := newHarness(t, t.TempDir())
	for _, keys := range []keymap.Keys{"Ctrl+C", "Ctrl+Left", "Ctrl+BackSpace", "Ctrl+Alt+Q", "Q"} {
		r.commands.editKeymap(func() { r.commands.keymap.Assign("edit.duplicate", keys) })
		assert.Nil(t, r.duplicateItem().Shortcut, "the menu bar would take %s from a field", keys)
	}
}

func TestSavedKeysThatCannotBeUsedAreReportedAndKept(t *testing.T) {
	r := newHarness(t, t.TempDir())
	r.app.Preferences().SetStringList(prefKeymap, []string{"gone = Q", "key.add = F9"})
	r.commands.loadKeymap()
	r.await("A problem with the preferences")
	r.dialogs.CloseAll()
	assert.Contains(t, strings.Join(shelltest.Texts(r.shell.Overlay()), " "), `"gone = Q": there is no such command`)
	r.commands.editKeymap(func() { r.commands.keymap.Assign("edit.cut") })
	assert.Equal(t, []string{"edit.cut =", "key.add = F9", "gone = Q"}, r.app.Preferences().StringList(prefKeymap))
}

func TestANewSequenceFollowsThePreferences(t *testing.T) {
	r := newHarness(t, t.TempDir())
	r.app.Preferences().SetFloat(prefNewRate, -5)
	r.do("file.new")
	assert.Equal(t, 300, r.document().Duration)

	r.do("edit.preferences")
	var fields []fyne.Focusable
	for _, object := range test.LaidOutObjects(r.shell.Overlay()) {
		if field, ok := object.(interface {
			fyne.Focusable
			SelectAll()
		}); ok {
			fields = append(fields, field)
		}
	}
	require.Len(t, fields, 2)
	for i, text := range []string{"24", "15"} {
		r.window.Canvas().Focus(fields[i])
		test.Type(fields[i], text)
	}
	r.answer("Preferences", "Close")
	r.do("file.new")
	assert.Equal(t, "24", r.document().Rate.String())
	assert.Equal(t, 360, r.document().Duration)
}

func TestEachSynonymFindsItsCommand(t *testing.T) {
	r := newHarness(t, t.TempDir())
	for id, all := range synonyms {
		for _, synonym := range all {
			assert.True(t, slices.ContainsFunc(r.commands.Search(synonym), func(c command.Listed) bool { return c.ID == id }), "%s: %s", id, synonym)
		}
	}
	for text, want := range map[string][2]string{
		"decimate": {"key.reduce", "decimate"}, "Graph Editor": {"view.curves", "graph editor"}, "hotk": {"help.keymap", "hotkeys"},
		"keyframe": {"key.add", "keyframe"}, "cut": {"edit.cut", ""}, "loop": {"play.loop", ""}, "add dialogue": {"line.add", "dialogue"},
	} {
		first := r.commands.Search(text)[0]
		assert.Equal(t, want, [2]string{string(first.ID), first.Synonym}, text)
	}
}
