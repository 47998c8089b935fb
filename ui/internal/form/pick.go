package form

import (
	"cmp"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"cueline/internal/view/list"
)

// Picks describes a list to choose from. Positions are those in Items, whatever the search hides.
type Picks struct {
	Items []list.Item
	// Current is highlighted at first.
	Current int
	// Hint shows in the empty search field.
	Hint string
	// Preview, if set, is shown to the right of the list.
	Preview fyne.CanvasObject
	// Highlight, if set, is told of the highlighted item, at first too; it gets -1 when the search finds none.
	Highlight func(i int)
}

// Pick adds a list with a search field, and returns how to read the highlighted position, or -1.
// In a dialog, a double click is as good as Enter.
func (f *Form) Pick(p Picks) (current func() int) {
	var matches []int
	found := &list.List{
		Editor: f.shell.Editor, Empty: "Nothing has those words.",
		Len: func() int { return len(matches) }, Item: func(i int) list.Item { return p.Items[matches[i]] },
	}
	object, surface := f.shell.Surface(found, 180, 220)
	current = func() int {
		if found.Current < 0 || found.Current >= len(matches) {
			return -1
		}
		return matches[found.Current]
	}
	highlight := func(row int) {
		found.Select(row)
		surface.Redraw()
		if p.Highlight != nil {
			p.Highlight(current())
		}
	}
	search := NewEntry(f.shell)
	found.Pick = func(row int, double bool) {
		highlight(row)
		if double && f.shell.Overlay() != nil {
			f.shell.TypedKey(&fyne.KeyEvent{Name: fyne.KeyReturn})
		}
	}
	search.PlaceHolder = cmp.Or(p.Hint, "Search")
	search.Stepped = func(by int) { highlight(found.Current + by) }
	search.OnChanged = func(text string) {
		matches = list.Search(text, p.Items)
		highlight(0)
	}
	search.commit = func() bool { return true }
	f.entries = append(f.entries, search)
	f.Watch(surface.Redraw) // the caller may change an item's words
	matches = list.Search("", p.Items)
	highlight(p.Current)
	f.Add(container.NewBorder(nil, nil, nil, p.Preview, container.NewBorder(search, nil, nil, nil, object)))
	return current
}
