package check

import (
	"fmt"
	"slices"

	"cueline/doc"
	"cueline/internal/rigs"
)

// changeStop changes how far short of its Path's end a binding stops, by each of some lengths of its arm in turn.
func changeStop(f *fixing, id, label string, arms ...float64) remedy {
	scene := f.poser.Scene()
	binding := scene.Find(id)
	b := &scene.Program().Document().Bindings[binding]
	i := slices.IndexFunc(b.Rigs, func(r doc.Rig) bool { return r.Kind == doc.RigPath && rigs.StopShort.Get(&r) > 0 })
	if i < 0 {
		return remedy{}
	}
	return remedy{label: fmt.Sprintf(label, nameOf(b)), forBinding: id, strengths: arms,
		edit: func(d *doc.Document, by float64) (*doc.Document, error) {
			return changeNumber(d, binding, b.Rigs[i].ID, rigs.StopShort, func(at float64) float64 { return at + by })
		}}
}
