package inspector

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"cueline/internal/pose"
	"cueline/internal/view/checklist"
	"cueline/internal/view/list"
	"cueline/ui/internal/form"
	"cueline/ui/internal/shell"
)

// partsOf returns the names of a model's meshes. One that its name does not find cannot be hidden, and has none.
func partsOf(model *pose.Model) (parts []string) {
	for i := range model.Nodes {
		if n := &model.Nodes[i]; n.Mesh != nil {
			first, _ := model.Node(n.Name)
			parts = append(parts, map[bool]string{true: n.Name}[first == i])
		}
	}
	return parts
}

// PartsList adds a checkbox for each of a model's parts, collapsed at first. It is in the form, so that the picture shows each change.
func PartsList(sh *shell.Shell, f *form.Form, model *pose.Model, hidden func() []string, setHidden func([]string) error) {
	parts := slices.DeleteFunc(partsOf(model), func(name string) bool { return name == "" })
	for _, name := range hidden() { // a file may hide a group, or a node that is gone
		if !slices.Contains(parts, name) {
			parts = append(parts, name)
		}
	}
	if len(parts) < 2 && len(hidden()) == 0 {
		return
	}
	checks := &checklist.List{Editor: sh.Editor, Names: parts, Unticked: func() map[string]bool { return setOf(hidden()) }}
	checks.Set = func(unticked map[string]bool) {
		sh.Report(setHidden(hiding(hidden(), parts, unticked)))
		f.Refresh(false)
	}
	details, redraw := partsEditor(sh, checks)
	expander := &widget.Button{}
	details.Hide()
	expander.OnTapped = func() {
		if details.Visible() {
			details.Hide()
		} else {
			details.Show()
		}
		f.Object.Refresh()
		sh.Canvas.Content().Refresh()
		sh.FitDialogs()
	}
	var last []string
	palette := sh.Editor.Palette
	f.Watch(func() {
		if expander.Text == "" || !slices.Equal(last, hidden()) || palette != sh.Editor.Palette {
			last, palette = hidden(), sh.Editor.Palette
			expander.SetText(fmt.Sprintf("%d of %d shown…", max(len(parts)-len(last), 0), len(parts)))
			redraw()
		}
	})
	f.Row("Parts", expander)
	f.Add(details)
}

// partsEditor returns a list under its filter and its buttons, which act on the parts that the filter finds.
func partsEditor(sh *shell.Shell, checks *checklist.List) (_ fyne.CanvasObject, redraw func()) {
	const mostRows = 10
	items := make([]list.Item, len(checks.Names))
	for i, name := range checks.Names {
		items[i].Text = name
	}
	checks.Filter(list.Search("", items))
	rows, surface := sh.Surface(checks, 200, float32(min(len(items), mostRows)*checklist.RowHeight))
	search := form.NewEntry(sh)
	search.PlaceHolder = "Filter parts"
	search.OnChanged = func(text string) {
		checks.Filter(list.Search(text, items))
		surface.Redraw()
	}
	button := func(label string, ticked bool) fyne.CanvasObject {
		return widget.NewButton(label, func() {
			sh.Canvas.Unfocus()
			checks.TickMatches(ticked)
		})
	}
	top := container.NewBorder(nil, nil, nil, container.NewHBox(button("All", true), button("None", false)), search)
	return container.NewVBox(top, rows), surface.Redraw
}

func setOf(names []string) map[string]bool {
	set := make(map[string]bool, len(names))
	for _, name := range names {
		set[name] = true
	}
	return set
}

// hiding lists the unticked parts. Those that were hidden keep their order, so the file changes no more than it must.
func hiding(hidden, parts []string, unticked map[string]bool) (names []string) {
	listed := map[string]bool{}
	for _, name := range slices.Concat(hidden, parts) {
		if unticked[name] && !listed[name] {
			names, listed[name] = append(names, name), true
		}
	}
	return names
}
