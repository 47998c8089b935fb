package inspector

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"cueline/internal/pose"
	"cueline/internal/view/list"
	"cueline/ui/internal/form"
	"cueline/ui/internal/look"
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
	matches := parts
	items := make([]list.Item, len(parts))
	for i, name := range parts {
		items[i].Text = name
	}
	checkboxes := widget.NewList(func() int { return len(matches) }, func() fyne.CanvasObject { return widget.NewCheck("", nil) },
		func(i int, row fyne.CanvasObject) {
			name := matches[i]
			checkbox := row.(*widget.Check)
			checkbox.Text = look.Elided(name, 32)
			checkbox.Checked = !slices.Contains(hidden(), name)
			checkbox.OnChanged = func(shown bool) {
				sh.Report(setHidden(showing(hidden(), name, shown)))
				sh.Post(sh.Canvas.Unfocus) // Space is for playing
			}
			checkbox.Refresh()
		})
	checkboxes.HideSeparators = true
	search := form.NewEntry(sh)
	search.PlaceHolder = "Search parts"
	search.OnChanged = func(text string) {
		matches = nil
		for _, i := range list.Search(text, items) {
			matches = append(matches, parts[i])
		}
		checkboxes.ScrollToTop()
		checkboxes.Refresh()
	}
	details := look.Stacked(search, look.WithHeight(min(float32(len(parts))*30, 210), checkboxes))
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
	f.Watch(func() {
		if expander.Text == "" || !slices.Equal(last, hidden()) {
			last = hidden()
			expander.SetText(fmt.Sprintf("%d of %d shown…", max(len(parts)-len(last), 0), len(parts)))
			checkboxes.Refresh()
		}
	})
	f.Row("Parts", expander)
	f.Add(details)
}

func showing(hidden []string, name string, shown bool) []string {
	hidden = slices.DeleteFunc(slices.Clone(hidden), func(other string) bool { return other == name })
	if !shown {
		return append(hidden, name)
	}
	return append([]string(nil), hidden...)
}
