package view

import "cueline/internal/editor/keymap"

// Commands is the table of commands, as hints see it. Text that names a key asks each time, since the user can change keys.
type Commands interface {
	// Shortcut returns the label of a command's shortcut, or nothing.
	Shortcut(id keymap.ID) string
	// MenuPath returns where a command is in the menus, such as "Edit > Undo".
	MenuPath(id keymap.ID) string
}

// KeyFor returns what to press for a command: its shortcut, or its menu item if it has none.
func (d *EditorContext) KeyFor(id keymap.ID) string {
	if d.Commands == nil {
		return string(id)
	}
	if keys := d.Commands.Shortcut(id); keys != "" {
		return keys
	}
	return d.Commands.MenuPath(id)
}

// WithKey returns a text and, in brackets, the shortcut of a command if it has one.
func (d *EditorContext) WithKey(text string, id keymap.ID) string {
	if d.Commands == nil || d.Commands.Shortcut(id) == "" {
		return text
	}
	return text + " (" + d.Commands.Shortcut(id) + ")"
}
