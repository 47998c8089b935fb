package bake

import (
	"strings"

	"cueline/doc"
	"cueline/engine"
)

// specList holds the specs that export adds to the document's.
type specList struct {
	existing *engine.Resolver
	specs    []doc.Spec
	// byID goes by lower case, since two characters may spell a joint alike but for that.
	byID map[string]int
}

// add returns the id of a spec like this one: its own, unless a different spec has that.
func (l *specList) add(spec doc.Spec) string {
	present := false
	spec.ID = doc.UniqueID(spec.ID, func(id string) bool {
		other, taken := l.existing.Named(id)
		if i, ok := l.byID[strings.ToLower(id)]; ok {
			other, taken = l.specs[i], true
		}
		present = taken && other.ID == id && other.Path == spec.Path && other.SameEase(spec)
		return taken && !present
	})
	if !present {
		if l.byID == nil {
			l.byID = map[string]int{}
		}
		l.byID[strings.ToLower(spec.ID)], l.specs = len(l.specs), append(l.specs, spec)
	}
	return spec.ID
}
