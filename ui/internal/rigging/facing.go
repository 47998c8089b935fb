package rigging

import (
	"slices"

	"fyne.io/fyne/v2"

	"cueline/internal/view"
	"cueline/internal/view/words"
	"cueline/ui/internal/form"
)

// FacingChoice offers whom a Path ends facing, by id. The empty id is nobody.
func FacingChoice(editor *view.EditorContext, f *form.Form, ids func() []string, get func() string,
	set func(id string) error) fyne.CanvasObject {
	name := func(id string) string {
		if id == "" {
			return "Nobody"
		}
		return words.Binding(editor.Scene(), id)
	}
	return f.Named(form.Named{IDs: func() []string { return slices.Insert(ids(), 0, "") }, Name: name, Get: get, Set: set})
}
