package command

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Menu names a list of commands: a menu of the bar, a submenu, a pop-up menu or a toolbar.
type Menu string

// Separator is the entry of a list that draws a line in a menu, or a gap in a toolbar.
const Separator ID = "-"

// Layout says where commands are offered. Those that the menu bar leads to are in the palette too.
type Layout struct {
	// Bar is the menu bar. Each of its commands has only Label and Opens.
	Bar []Command
	// Menus lists the entries of each menu in order. An entry that ends in "*" is every command whose id
	// begins with the rest, in the order of Table.Add; it serves commands that are generated from a table.
	Menus map[Menu][]ID
}

// Arrange puts the table's commands in menus. It refuses an entry that names no command, a command
// that is in no menu, and a submenu that has no list.
func (t *Table) Arrange(layout Layout) error {
	var errs []error
	t.bar = layout.Bar
	t.menus = map[Menu][][]*Command{}
	listed := map[*Command]bool{}
	for _, menu := range slices.Sorted(maps.Keys(layout.Menus)) {
		groups := [][]*Command{nil}
		for _, entry := range layout.Menus[menu] {
			if entry == Separator {
				groups = append(groups, nil)
				continue
			}
			matches := t.matching(entry)
			if len(matches) == 0 {
				errs = append(errs, fmt.Errorf("the menu %q lists %s, which names no command", menu, entry))
			}
			for _, c := range matches {
				listed[c] = true
			}
			groups[len(groups)-1] = append(groups[len(groups)-1], matches...)
		}
		t.menus[menu] = groups
	}
	t.parents = map[*Command]*Command{}
	for _, c := range t.all {
		if !listed[c] && c.For == "" {
			errs = append(errs, fmt.Errorf("the command %s is in no menu", c.ID))
		}
		if c.Opens != "" && t.menus[c.Opens] == nil {
			errs = append(errs, fmt.Errorf("the command %s opens the menu %q, which has no list", c.ID, c.Opens))
		}
		for _, child := range slices.Concat(t.menus[c.Opens]...) {
			t.parents[child] = c
		}
	}
	return errors.Join(errs...)
}

// matching returns the commands that an entry of a list names.
func (t *Table) matching(entry ID) (matches []*Command) {
	prefix, isPattern := strings.CutSuffix(string(entry), "*")
	for _, c := range t.all {
		if c.ID == entry || isPattern && strings.HasPrefix(string(c.ID), prefix) {
			matches = append(matches, c)
		}
	}
	return matches
}
