package inspector

import (
	"cmp"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/ui/internal/form"
)

var keySpecSection = section{Build: specRow}

func specRow(in *Context, f *form.Form) {
	const byPath, own, most = "(the path's default)", "(its own)", 200
	options := func() []string {
		ids := []string{byPath}
		for _, spec := range in.Session.Document().Specs {
			if !spec.Own() && spec.ID != "" && len(ids) < most {
				ids = append(ids, spec.ID)
			}
		}
		return ids
	}
	name := func(k curveKey) (string, bool) {
		if k.spec(in).Own() {
			return own, true
		}
		return cmp.Or(k.InterpolationID, byPath), true
	}
	f.Row("Spec", f.Choice(options, shared(in, allSelected(in), mixed, name), func(id string) error {
		return in.Session.Keys().Change("Choose spec", func(d *doc.Document, keys doc.KeySet, _ edit.OnCollision) (*doc.Document, error) {
			return edit.UseSpec(d, keys, unless(id, byPath))
		})
	}))
}
