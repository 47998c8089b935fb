package workspace

import (
	"path/filepath"

	"cueline/doc"
	"cueline/internal/editor/session"
	"cueline/internal/model/refs"
)

// moved returns d as it must be when its file changes from one absolute path to another.
// A document with no file yet has no folder, so its relative paths stay as they were typed, and its whole ones become relative.
func moved(d *doc.Document, from, to string) *doc.Document {
	if from != "" {
		d, _ = refs.Rebase(d, filepath.Dir(from), filepath.Dir(to)) // only a relative folder can fail
		return d
	}
	d = refs.Settle(d, to)
	if d.ID == session.Untitled().ID {
		d.ID = "Seq." + stem(to)
	}
	return d
}
