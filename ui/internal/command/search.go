package command

import (
	"slices"
	"strings"

	"cueline/internal/view/list"
)

// Listed is a command that the menu bar leads to.
type Listed struct {
	*Command
	// Path names its menus, such as "View > Snap".
	Path string
	// Synonym is the other name by which a search has found it, if it has.
	Synonym string
}

// Name returns the command's label after its path.
func (l Listed) Name() string {
	return strings.TrimPrefix(l.Path+" > ", " > ") + strings.TrimSuffix(l.Label, "…")
}

// Listed returns the commands of the menu bar, in its order.
func (t *Table) Listed() (all []Listed) {
	var walk func(menu *Command, path string)
	walk = func(menu *Command, path string) {
		for _, c := range slices.Concat(t.children(menu, every)...) {
			if c.Run != nil {
				all = append(all, Listed{Command: c, Path: path})
			} else {
				walk(c, path+" > "+c.Label)
			}
		}
	}
	for _, menu := range t.bar {
		walk(&menu, menu.Label)
	}
	return all
}

// Search is SearchIn for the listed commands.
func (t *Table) Search(text string) []Listed { return t.SearchIn(t.Listed(), text) }

// SearchIn returns those of some commands that have all the words: first by their labels, the closest
// first, then by their synonyms, and last those that need the names of their menus.
func (t *Table) SearchIn(all []Listed, text string) (matches []Listed) {
	var labels, paths, synonyms []list.Item
	var owners []int
	for i, l := range all {
		labels = append(labels, list.Item{Text: l.Label})
		paths = append(paths, list.Item{Text: l.Label, Note: l.Path})
		for _, synonym := range t.Synonyms[l.ID] {
			synonyms = append(synonyms, list.Item{Text: synonym, Note: l.Label})
			owners = append(owners, i)
		}
	}
	found := make([]bool, len(all))
	take := func(i int, synonym string) {
		if !found[i] {
			found[i] = true
			matches = append(matches, Listed{all[i].Command, all[i].Path, synonym})
		}
	}
	for _, i := range list.Search(text, labels) {
		take(i, "")
	}
	for _, i := range list.Search(text, synonyms) {
		take(owners[i], synonyms[i].Text)
	}
	for _, i := range list.Search(text, paths) {
		take(i, "")
	}
	return matches
}
