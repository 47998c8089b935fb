package inspector

import (
	"cueline/doc"
	"cueline/doc/edit"
	"cueline/ui/internal/form"
)

var keyIDSection = section{When: oneKey, Build: buildKeyID}

func buildKeyID(in *Context, f *form.Form) {
	s := in.Session
	f.Row("Id", f.Text(func() string { return in.Key.ID }, func(id string) error {
		ref := s.Selection().Key
		return s.Apply("Rename key", func(d *doc.Document, _ edit.OnCollision) (*doc.Document, doc.KeySet, error) {
			d, err := edit.RenameKey(d, ref, id)
			return d, doc.NewKeySet(doc.KeyRef{Track: ref.Track, Key: id}), err
		})
	}))
}
