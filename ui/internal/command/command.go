// Package command is the table of all that the user can do. It feeds the menus,
// the toolbars, the shortcuts and the palette.
package command

import (
	"cueline/internal/editor/keymap"
	"cueline/internal/view/bar"
)

// ID names a command for code and for saved keymaps, such as "key.reverse". Its label is free to change.
type ID = keymap.ID

// Command is something that the user can do. A Layout says where it is offered.
type Command struct {
	ID    ID
	Label string
	// Keys is its shortcut, and Also holds others that menus do not show. The keymap may change both.
	Keys Keys
	Also []Keys
	// Run's error goes to the status bar.
	Run func() error
	// Checked makes it a setting, with a check mark and a highlighted button.
	Checked func() bool
	// Needs, if set, returns why it cannot run now. It is then disabled, and its shortcut gives the reason. It is asked
	// after every edit and selection, so it must be quick. Without one, a command has that of the submenu that lists it.
	Needs func() error
	// When, if set, reports whether a pop-up menu lists it now. The menu bar and the palette always do.
	When func() bool
	// For makes it override another command while When holds, as the shot strip's Fit does under the pointer.
	For ID
	// Text or Icon is its toolbar button's content.
	Text string
	Icon func() bar.Icon

	// Opens makes it a submenu, whose commands the Layout lists.
	Opens Menu
	// Items makes it a submenu that is listed afresh each time. With no label, the items are listed in its place.
	Items func() []Command
}

// Do makes a Run of a function that cannot fail, or that reports by itself.
func Do(run func()) func() error {
	return func() error {
		run()
		return nil
	}
}

// Toggling returns the command as a toggle of a flag.
func (c Command) Toggling(flag *bool) Command {
	c.Checked = func() bool { return *flag }
	c.Run = Do(func() { *flag = !*flag })
	return c
}

// Choosing returns the command as one of several values of a setting.
func Choosing[T comparable](setting *T, value T, c Command) Command {
	c.Checked = func() bool { return *setting == value }
	c.Run = Do(func() { *setting = value })
	return c
}
