package session

import (
	"cueline/doc"
	"cueline/doc/edit"
)

// KeyCreation is a KeyChange that also returns the keys that it creates.
type KeyCreation func(d *doc.Document, keys doc.KeySet, policy edit.OnCollision) (*doc.Document, doc.KeySet, error)

// Creating is Editing for an edit that creates keys, which become the selection.
func (k KeyEdits) Creating(create KeyCreation) Edit {
	var created doc.KeySet
	change := k.Editing(func(d *doc.Document, keys doc.KeySet, policy edit.OnCollision) (out *doc.Document, err error) {
		out, created, err = create(d, keys, policy)
		return out, err
	})
	return func(d *doc.Document, policy edit.OnCollision) (*doc.Document, doc.KeySet, error) {
		out, _, err := change(d, policy)
		return out, created, err
	}
}
