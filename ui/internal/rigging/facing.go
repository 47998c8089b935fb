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
	label := func(id string) string {
		if id == "" {
			return "Nobody"
		}
		return words.Binding(editor.Scene(), id)
	}
	labels := func() (all []string) {
		for _, id := range slices.Insert(ids(), 0, "") {
			all = append(all, label(id))
		}
		return all
	}
	return f.Choice(labels, func() string { return label(get()) }, func(picked string) error {
		return set(slices.Insert(ids(), 0, "")[max(slices.Index(labels(), picked), 0)])
	})
}
