package cast

import (
	"fmt"

	"cueline/doc"
	"cueline/doc/edit"
)

// Absorb adds the bindings and tracks of a sequence with the same frame rate, to start on a frame.
// They get ids and entities that d does not have, and d grows to hold them.
func Absorb(d, other *doc.Document, frame int) (*doc.Document, error) {
	if frame+other.Duration > doc.MaxFrame {
		return nil, fmt.Errorf("the scene would be over the limit of %d frames", doc.MaxFrame)
	}
	d = edit.AddBindings(d, other, frame)
	d.Duration = max(d.Duration, frame+other.Duration)
	return d, nil
}
