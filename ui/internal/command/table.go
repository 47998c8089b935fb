package command

import (
	"cmp"
	"fmt"
	"slices"

	"fyne.io/fyne/v2"

	"cueline/internal/editor/keymap"
	"cueline/internal/view/bar"
)

// Table is the commands of one window.
type Table struct {
	// Perform runs a command for a menu or a button.
	Perform func(c *Command)
	// Synonyms holds what other programs call a command, for searches.
	Synonyms map[ID][]string

	all       []*Command
	byID      map[ID]*Command
	byKeys    map[Keys]*Command
	overrides []*Command
	// defaults holds the keys that commands were added with, and canvases those that run shortcuts.
	defaults keymap.Shortcuts
	canvases []fyne.Canvas

	bar []Command
	// menus holds each menu's commands, in the groups that separators divide.
	menus map[Menu][][]*Command
	// parents holds the submenu that lists a command.
	parents map[*Command]*Command
	// forget is set while the menu bar is brought up to date, and lists what Shared has kept.
	forget *[]func()
}

// Add takes in commands. It refuses an id or a shortcut that is taken.
func (t *Table) Add(commands ...Command) error {
	if t.byID == nil {
		t.byID = map[ID]*Command{}
		t.byKeys = map[Keys]*Command{}
		t.defaults = keymap.Shortcuts{}
	}
	for _, c := range commands {
		if c.ID == "" || t.byID[c.ID] != nil {
			return fmt.Errorf("the command %q needs an id of its own, not %q", c.Label, c.ID)
		}
		t.all = append(t.all, &c)
		t.byID[c.ID] = &c
		if c.For != "" {
			t.overrides = append(t.overrides, &c)
		}
		for _, keys := range append([]Keys{c.Keys}, c.Also...) {
			if other := t.byKeys[keys]; other != nil {
				return fmt.Errorf("the commands %s and %s both have the shortcut %s", other.ID, c.ID, keys)
			} else if keys != "" {
				t.byKeys[keys] = &c
				t.defaults[c.ID] = append(t.defaults[c.ID], keys)
			}
		}
	}
	return nil
}

// Find returns the command with an id, or nil.
func (t *Table) Find(id ID) *Command { return t.byID[id] }

// Resolve returns the command that overrides c now, or else c.
func (t *Table) Resolve(c *Command) *Command {
	if i := slices.IndexFunc(t.overrides, func(other *Command) bool { return other.For == c.ID && other.When() }); i >= 0 {
		return t.overrides[i]
	}
	return c
}

// Unavailable returns why a command cannot run now, or nil if it can.
func (t *Table) Unavailable(c *Command) error {
	switch {
	case c.Needs != nil:
		return c.Needs()
	case t.parents[c] != nil:
		return t.Unavailable(t.parents[c])
	default:
		return nil
	}
}

// Bound returns the command with a shortcut, or nil.
func (t *Table) Bound(keys Keys) *Command { return t.byKeys[keys] }

// visibility selects which commands a menu lists.
type visibility bool

const (
	applying visibility = false // those whose When holds, for a menu that is made as it opens
	every    visibility = true  // all, for one that outlasts the selection
)

func (t *Table) groups(m Menu, r visibility) (groups [][]*Command) {
	for _, listed := range t.menus[m] {
		var group []*Command
		for _, c := range listed {
			switch {
			// Items may count on When, so they are never listed without it.
			case (r == applying || c.Items != nil) && c.When != nil && !c.When():
			case c.Label == "" && c.Items != nil:
				group = append(group, pointers(c.Items())...)
			default:
				group = append(group, c)
			}
		}
		if len(group) > 0 {
			groups = append(groups, group)
		}
	}
	return groups
}

func pointers(commands []Command) (all []*Command) {
	for i := range commands {
		all = append(all, &commands[i])
	}
	return all
}

func (t *Table) children(c *Command, r visibility) [][]*Command {
	if c.Items != nil {
		return [][]*Command{pointers(c.Items())}
	}
	return t.groups(c.Opens, r)
}

// Tools returns the buttons of a toolbar, with a gap between groups.
func (t *Table) Tools(m Menu) (tools []bar.Tool) {
	for i, group := range t.groups(m, applying) {
		if i > 0 {
			tools = append(tools, bar.Tool{})
		}
		for _, c := range group {
			tool := bar.Tool{Icon: c.Icon, Tip: c.Label, Command: c.ID, On: c.Checked, Run: func() { t.Perform(c) }}
			tool.Disabled = func() bool { return t.Unavailable(c) != nil }
			if c.Icon == nil {
				tool.Label = func() string { return cmp.Or(c.Text, c.Label) }
			}
			tools = append(tools, tool)
		}
	}
	return tools
}
