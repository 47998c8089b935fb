package form

import (
	"slices"

	"fyne.io/fyne/v2"
)

// Named describes a choice among things that have ids, and that show by their names.
type Named struct {
	// IDs is called only when the list is opened, so a long one costs nothing until then.
	IDs func() []string
	// Name must give each id a name of its own.
	Name func(id string) string
	Get  func() string
	Set  func(id string) error
	// Search, if set, asks for one of more names than a menu has room for.
	Search func(names []string, current int, chosen func(i int))
}

// mostInMenu is how many names a menu shows without scrolling in the least window.
const mostInMenu = 24

// Named returns a Choice that shows names and sets ids.
func (f *Form) Named(n Named) fyne.CanvasObject {
	report := f.Reporter()
	menu := &namedDropdown{named: n}
	menu.shell, menu.PlaceHolder = f.shell, " "
	menu.ExtendBaseWidget(menu)
	show := func() {
		if name := n.Name(n.Get()); menu.Selected != name {
			menu.Selected = name
			menu.Refresh()
		}
	}
	menu.choose = func(i int) {
		f.shell.Canvas.Unfocus()
		report(n.Set(menu.ids[i]))
		show()
	}
	menu.OnChanged = func(name string) { menu.choose(slices.Index(menu.Options, name)) }
	show()
	f.Watch(show)
	return menu
}

type namedDropdown struct {
	dropdown
	named  Named
	ids    []string
	choose func(i int)
}

func (d *namedDropdown) load() {
	d.ids = d.named.IDs()
	d.Options = make([]string, len(d.ids))
	for i, id := range d.ids {
		d.Options[i] = d.named.Name(id)
	}
}

func (d *namedDropdown) Tapped(event *fyne.PointEvent) {
	d.load()
	if len(d.ids) > mostInMenu && d.named.Search != nil {
		d.named.Search(d.Options, slices.Index(d.ids, d.named.Get()), d.choose)
		return
	}
	d.dropdown.Tapped(event)
}

func (d *namedDropdown) TypedKey(event *fyne.KeyEvent) {
	d.load()
	d.dropdown.TypedKey(event)
}

// SetSelected chooses by name.
func (d *namedDropdown) SetSelected(name string) {
	d.load()
	d.dropdown.SetSelected(name)
}
