package inspector

import (
	"cmp"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/view/words"
	"cueline/ui/internal/form"
)

var keySpecSection = section{Build: specRow}

func specRow(in *Context, f *form.Form) {
	const byPath, own = "(the path's default)", "(its own)"
	ids := func() []string {
		ids := []string{byPath}
		for _, spec := range in.Session.Document().Specs {
			if !spec.Own() && spec.ID != "" {
				ids = append(ids, spec.ID)
			}
		}
		return ids
	}
	get := shared(in, allSelected(in), mixed, func(k curveKey) (string, bool) {
		if k.spec(in).Own() {
			return own, true
		}
		return cmp.Or(k.InterpolationID, byPath), true
	})
	set := func(id string) error {
		return in.Session.Keys().ChangeLong("Choose spec", func(d *doc.Document, keys doc.KeySet, _ edit.OnCollision) (*doc.Document, error) {
			return edit.UseSpec(d, keys, unless(id, byPath))
		})
	}
	name := func(id string) string { return words.Spec(in.Session.Document(), id) }
	f.Row("Spec", f.Named(form.Named{IDs: ids, Name: name, Get: get, Set: set, Search: searching(in, "Spec")}))
}
