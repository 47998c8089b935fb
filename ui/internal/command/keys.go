package command

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"cueline/internal/editor/keymap"
)

// Keys is a shortcut, such as "Ctrl+Shift+S", "Space", "F" or "[".
type Keys = keymap.Keys

// shortcut returns keys as Fyne reports them. Those that edit text have types of their own.
func shortcut(k Keys) fyne.Shortcut {
	switch clipboard := fyne.CurrentApp().Clipboard(); k {
	case "Ctrl+Z":
		return &fyne.ShortcutUndo{}
	case "Ctrl+Y":
		return &fyne.ShortcutRedo{}
	case "Ctrl+A":
		return &fyne.ShortcutSelectAll{}
	case "Ctrl+X":
		return &fyne.ShortcutCut{Clipboard: clipboard}
	case "Ctrl+C":
		return &fyne.ShortcutCopy{Clipboard: clipboard}
	case "Ctrl+V":
		return &fyne.ShortcutPaste{Clipboard: clipboard}
	}
	key, held := k.Split()
	custom := &desktop.CustomShortcut{KeyName: fyne.KeyName(key)}
	if held.Ctrl {
		custom.Modifier |= fyne.KeyModifierShortcutDefault
	}
	if held.Alt {
		custom.Modifier |= fyne.KeyModifierAlt
	}
	if held.Shift {
		custom.Modifier |= fyne.KeyModifierShift
	}
	return custom
}

// KeysOf returns the keys of one of Fyne's shortcuts, or nothing if they have a modifier that Keys lacks.
func KeysOf(s fyne.Shortcut) Keys {
	const known = fyne.KeyModifierShortcutDefault | fyne.KeyModifierAlt | fyne.KeyModifierShift
	pressed, ok := s.(fyne.KeyboardShortcut)
	if !ok || pressed.Mod()&^known != 0 {
		return ""
	}
	return keymap.Modifiers{
		Ctrl:  pressed.Mod()&fyne.KeyModifierShortcutDefault != 0,
		Alt:   pressed.Mod()&fyne.KeyModifierAlt != 0,
		Shift: pressed.Mod()&fyne.KeyModifierShift != 0,
	}.With(string(pressed.Key()))
}

// BindShortcuts has a canvas run the shortcuts that no menu of the bar carries, as they are now and after each SetShortcuts.
func (t *Table) BindShortcuts(c fyne.Canvas) {
	t.canvases = append(t.canvases, c)
	t.bind(c)
}

func (t *Table) bind(c fyne.Canvas) {
	for keys, bound := range t.byKeys {
		if !keys.Plain() {
			c.AddShortcut(shortcut(keys), func(fyne.Shortcut) { t.Perform(bound) })
		}
	}
}

// Defaults returns the commands that can have a shortcut, with the keys that they were added with.
// Those of pop-up menus alone cannot, since they act on what was clicked.
func (t *Table) Defaults() keymap.Shortcuts {
	defaults := keymap.Shortcuts{}
	for _, c := range t.Bindable() {
		defaults[c.ID] = t.defaults[c.ID]
	}
	return defaults
}

// Bindable returns each command that can have a shortcut once, in the order of the menu bar.
func (t *Table) Bindable() (all []Listed) {
	seen := map[*Command]bool{}
	for _, c := range t.Listed() {
		if t.byID[c.ID] == c.Command && !seen[c.Command] {
			seen[c.Command] = true
			all = append(all, c)
		}
	}
	for _, c := range t.all {
		if len(t.defaults[c.ID]) > 0 && !seen[c] {
			all = append(all, Listed{Command: c})
		}
	}
	return all
}

// SetShortcuts gives the commands other keys. The menu bar must then be made again.
func (t *Table) SetShortcuts(shortcuts keymap.Shortcuts) {
	for _, c := range t.canvases {
		for keys := range t.byKeys {
			c.RemoveShortcut(shortcut(keys))
		}
	}
	clear(t.byKeys)
	for _, c := range t.all {
		c.Keys, c.Also = "", nil
		own := shortcuts[c.ID]
		if len(own) > 0 {
			c.Keys, c.Also = own[0], own[1:]
		}
		for _, keys := range own {
			t.byKeys[keys] = c
		}
	}
	for _, c := range t.canvases {
		t.bind(c)
	}
}

// InField returns what a command means to a text field, such as Copy, whatever its keys are. It may be nil.
func (t *Table) InField(c *Command) fyne.Shortcut {
	if own := t.defaults[c.ID]; len(own) > 0 && own[0].EditsText() {
		return shortcut(own[0])
	}
	return nil
}

// carries reports whether a command's menu item may run its shortcut. The menu bar gets keys before a field does.
func (t *Table) carries(c *Command) bool {
	own := t.defaults[c.ID]
	return !c.Keys.Plain() && (!c.Keys.EditsText() || len(own) > 0 && own[0] == c.Keys)
}

// Shortcut is part of view.Commands.
func (t *Table) Shortcut(id ID) string {
	if c := t.byID[id]; c != nil {
		return c.Keys.Label()
	}
	return ""
}

// MenuPath is part of view.Commands.
func (t *Table) MenuPath(id ID) string {
	for _, c := range t.Bindable() {
		if c.ID == id {
			return c.Name()
		}
	}
	return string(id)
}
