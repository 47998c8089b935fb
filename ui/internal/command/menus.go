package command

import (
	"runtime"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
)

// Quit is the id of the command that ends the program. Fyne adds an item of its own unless it is told which that is.
const Quit ID = "file.quit"

// shortcutGap is the least room between a label and the column of shortcuts.
const shortcutGap = 20

// nativeMenus is true when the system draws the menu bar, and its shortcuts.
const nativeMenus = runtime.GOOS == "darwin"

// MenuBar returns the window's menus as they are now, and a function that updates which items are checked and disabled.
func (t *Table) MenuBar() (menus *fyne.MainMenu, update func()) {
	t.forget = new([]func())
	defer t.endUpdate()
	menus = fyne.NewMainMenu()
	b := menuBuilder{t, map[*fyne.MenuItem]*Command{}, nativeMenus, every}
	for _, menu := range t.bar {
		menus.Items = append(menus.Items, b.menu(menu.Label, t.groups(menu.Opens, every)))
	}
	return menus, func() {
		t.forget = new([]func())
		defer t.endUpdate()
		changed := false
		for _, menu := range menus.Items {
			changed = b.update(menu) || changed
		}
		if changed {
			menus.Refresh()
		}
	}
}

// Updating reports whether it is the menu bar that asks for the state of commands, as it does after every change.
func (t *Table) Updating() bool { return t.forget != nil }

func (t *Table) endUpdate() {
	for _, forget := range *t.forget {
		forget()
	}
	t.forget = nil
}

// Shared is what several commands look at for their state. The menu bar computes it once for them all.
type Shared[T any] struct {
	Work func() T
	kept *T
}

// Get returns the result of Work.
func (s *Shared[T]) Get(t *Table) T {
	if !t.Updating() {
		return s.Work()
	}
	if s.kept == nil {
		s.kept, *t.forget = new(s.Work()), append(*t.forget, func() { s.kept = nil })
	}
	return *s.kept
}

// PopUp returns a menu as it is now, below any extra commands given.
func (t *Table) PopUp(m Menu, first ...Command) *fyne.Menu {
	return menuBuilder{t, map[*fyne.MenuItem]*Command{}, false, applying}.menu("", slices.Insert(t.groups(m, applying), 0, pointers(first)))
}

type menuBuilder struct {
	table      *Table
	commands   map[*fyne.MenuItem]*Command
	native     bool
	visibility visibility
}

func (b menuBuilder) menu(title string, groups [][]*Command) *fyne.Menu {
	menu := fyne.NewMenu(title)
	column := float32(0)
	for _, c := range slices.Concat(groups...) {
		column = max(column, textWidth(c.Label)+shortcutGap)
	}
	for _, group := range groups {
		if len(menu.Items) > 0 && len(group) > 0 {
			menu.Items = append(menu.Items, fyne.NewMenuItemSeparator())
		}
		for _, c := range group {
			menu.Items = append(menu.Items, b.item(c, column))
		}
	}
	return menu
}

func (b menuBuilder) item(c *Command, column float32) *fyne.MenuItem {
	item := &fyne.MenuItem{Label: c.Label, IsQuit: c.ID == Quit}
	if c.Run != nil {
		item.Action = func() { b.table.Perform(c) }
	} else {
		item.ChildMenu = b.menu(c.Label, b.table.children(c, b.visibility))
	}
	b.commands[item] = c
	b.setState(item)
	if c.Keys != "" && !b.native {
		// Fyne draws a shortcut at a fifth of the text's strength, whatever the theme. So it goes in the label, after tab stops.
		for textWidth(item.Label) < column {
			item.Label += "\t"
		}
		item.Label = item.Label + c.Keys.Label() + "  "
	}
	switch {
	case !b.table.carries(c):
	case b.native:
		item.Shortcut = shortcut(c.Keys)
	default:
		item.Shortcut = undrawn{shortcut(c.Keys)}
	}
	return item
}

// update sets the state of all items of a menu and its submenus, and reports whether any changed.
func (b menuBuilder) update(menu *fyne.Menu) (changed bool) {
	for _, item := range menu.Items {
		if item.ChildMenu != nil {
			changed = b.update(item.ChildMenu) || changed
		}
		changed = b.setState(item) || changed
	}
	return changed
}

// setState checks and disables an item, and reports whether that changed it. A submenu is disabled when all its items are.
func (b menuBuilder) setState(item *fyne.MenuItem) (changed bool) {
	c := b.commands[item]
	if c == nil {
		return false
	}
	checked := c.Checked != nil && c.Checked()
	disabled := b.table.Unavailable(c) != nil
	if item.ChildMenu != nil {
		available := func(child *fyne.MenuItem) bool { return !child.IsSeparator && !child.Disabled }
		disabled = !slices.ContainsFunc(item.ChildMenu.Items, available)
	}
	changed = checked != item.Checked || disabled != item.Disabled
	item.Checked, item.Disabled = checked, disabled
	return changed
}

// undrawn is a shortcut that works, and that a menu does not show.
type undrawn struct{ fyne.Shortcut }

func textWidth(text string) float32 {
	return fyne.MeasureText(text, theme.TextSize(), fyne.TextStyle{}).Width
}
