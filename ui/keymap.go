package ui

import (
	"errors"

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
	c.keymap = keymap.New(c.Defaults())
	faults := c.readKeymap()
	c.applyKeymap()
	if len(faults) == 0 {
		return
	}
	place := "The preferences"
	if store, ok := c.editor.app.Preferences().(*preferences.Store); ok {
		place = store.Path()
	}
	const most = 8
	tellOfPreferences(c.editor, place+" has shortcuts that cannot be used:\n"+errors.Join(faults[:min(len(faults), most)]...).Error()+
		"\nThey stay in the file until you correct them, or choose Reset All in the keymap.")
}

// readKeymap takes the keymap as it is saved now, which another editor may have changed.
func (c *commands) readKeymap() (faults []error) {
	prefs := c.editor.app.Preferences()
	if store, ok := prefs.(*preferences.Store); ok {
		store.Reload()
	}
	return c.keymap.Load(prefs.String(prefPreset), prefs.StringList(prefKeymap))
}

func (c *commands) reloadKeymap() {
	c.readKeymap()
	c.applyKeymap()
}

// editKeymap makes a change to the saved keymap, and has the window follow it.
func (c *commands) editKeymap(change func()) {
	c.readKeymap()
	change()
	prefs := c.editor.app.Preferences()
	prefs.SetStringList(prefKeymap, c.keymap.Lines())
	prefs.SetString(prefPreset, c.keymap.Preset().Name)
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
