package ui

import (
	"errors"
	"slices"

	"cueline/internal/editor/keymap"
	"cueline/internal/editor/preferences"
	"cueline/ui/internal/command"
)

const (
	prefPreset = "keymapPreset"
	prefKeymap = "keymap"
)

// loadKeymap gives the commands their saved keys, and tells of those that it cannot use.
func (c *commands) loadKeymap() {
	prefs := c.editor.app.Preferences()
	c.keymap = keymap.New(c.Defaults())
	faults := c.keymap.Load(prefs.String(prefPreset), prefs.StringList(prefKeymap))
	c.applyKeymap()
	if len(faults) == 0 {
		return
	}
	place := "The preferences"
	if store, ok := prefs.(*preferences.Store); ok {
		place = store.Path()
	}
	const most = 8
	tellOfPreferences(c.editor, place+" has keys that cannot be used:\n"+errors.Join(faults[:min(len(faults), most)]...).Error()+
		"\nThey stay in the file until you correct them, or choose Reset All in the keymap.")
}

// editKeymap makes a change to the keymap as it is saved now, which another editor may have changed.
func (c *commands) editKeymap(change func()) {
	prefs := c.editor.app.Preferences()
	if store, ok := prefs.(*preferences.Store); ok {
		store.Reload()
	}
	c.keymap.Load(prefs.String(prefPreset), prefs.StringList(prefKeymap))
	preset, lines := c.keymap.Preset(), c.keymap.Lines()
	change()
	if preset != c.keymap.Preset() || keymap.FindPreset(prefs.String(prefPreset)) == nil && len(c.keymap.Lines()) < len(lines) {
		prefs.SetString(prefPreset, c.keymap.Preset().Name)
	}
	if !slices.Equal(lines, c.keymap.Lines()) {
		prefs.SetStringList(prefKeymap, c.keymap.Lines())
	}
	c.applyKeymap()
	c.editor.changed(redrawAll)
}

func (c *commands) applyKeymap() {
	c.SetShortcuts(c.keymap.Shortcuts())
	c.editor.viewport.Navigation = c.keymap.Preset().Navigation
	c.showMenuBar()
}

// underPointer returns the command that a plain key runs where the pointer is.
func (c *commands) underPointer(bound *command.Command) *command.Command {
	other := c.Find(c.keymap.Preset().OverViewport[bound.ID])
	if other != nil && c.editor.shell.Input.Over == c.editor.viewport {
		return other
	}
	return bound
}
