package clipboard

import (
	"errors"
	"slices"

	"cueline/doc"
	"cueline/doc/edit"
)

const shotsTag = "shots"

// CopyShots returns, for the clipboard, the shots at those positions with their takes.
func CopyShots(d *doc.Document, positions []int) *doc.Document {
	copied := &doc.Document{Sequence: doc.Sequence{ID: d.ID, Rate: d.Rate, Duration: d.Duration}}
	copied.Tags, copied.Shots = []string{shotsTag}, edit.CopyShots(d, positions)
	return copied
}

// HoldsShots reports whether a document is one that CopyShots makes.
func HoldsShots(copied *doc.Document) bool {
	return len(copied.Shots) > 0 && slices.Equal(copied.Tags, []string{shotsTag})
}

// PasteShots puts what CopyShots took at position i of the edit, and returns the ids. The shots show the same seconds of the scene.
func PasteShots(d, copied *doc.Document, i int) (*doc.Document, []string, error) {
	if !HoldsShots(copied) {
		return nil, nil, errors.New("the clipboard holds no shots")
	}
	copied, _, err := atRateOf(d, copied)
	if err != nil {
		return nil, nil, err
	}
	return edit.InsertShots(d, i, copied.Shots)
}
