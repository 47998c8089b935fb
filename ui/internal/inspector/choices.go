package inspector

import (
	"errors"

	"fyne.io/fyne/v2"

	"cueline/doc"
	"cueline/internal/view/list"
	"cueline/internal/view/words"
	"cueline/ui/internal/form"
)

// noneName is what a list shows for no id.
const noneName = "(none)"

func bindingName(in *Context, id string) string { return words.Binding(in.Shell.Editor.Scene(), id) }

func bindingIDs(in *Context, passes func(b *doc.Binding) bool) (ids []string) {
	all := in.Session.Document().Bindings
	for i := range all {
		if passes == nil || passes(&all[i]) {
			ids = append(ids, all[i].ID)
		}
	}
	return ids
}

func isCamera(b *doc.Binding) bool { return b.Kind == doc.BindingCamera }

// bindingChoice offers bindings by their names. The empty id is none.
func bindingChoice(in *Context, f *form.Form, title string, ids func() []string, get func() string,
	set func(id string) error) fyne.CanvasObject {
	name := func(id string) string {
		switch id {
		case "":
			return noneName
		case mixed:
			return mixed
		}
		return bindingName(in, id)
	}
	return f.Named(form.Named{IDs: ids, Name: name, Get: get, Set: set, Search: searching(in, title)})
}

// searching returns how to ask for one of many names.
func searching(in *Context, title string) func(names []string, current int, chosen func(i int)) {
	return func(names []string, current int, chosen func(i int)) {
		items := make([]list.Item, len(names))
		for i, name := range names {
			items[i].Text = name
		}
		f := form.New(in.Shell)
		selected := f.Pick(form.Picks{Items: items, Current: max(current, 0)})
		in.Files.Dialogs.Ask(title, "Choose", f, func() error {
			if selected() < 0 {
				return errors.New("nothing has those words")
			}
			i := selected()
			in.Shell.Post(func() { chosen(i) }) // once the dialog has closed, since the choice may ask a question
			return nil
		})
	}
}

// unless turns the word that a list shows for no id back into none.
func unless(choice, word string) string {
	if choice == word {
		return ""
	}
	return choice
}
