package flatten

import (
	"cueline/doc"
	"cueline/engine/pose"
	"cueline/internal/model/kinds"
)

// LostInLocalSpace lists the bindings that a local export puts elsewhere than the stage
// does, unless the game has their parents and rest poses too.
func LostInLocalSpace(scene *pose.Scene) (bindings []int) {
	d := scene.Program().Document()
	// matters marks the bindings that would move or hide a child.
	matters, loses := make([]bool, len(d.Bindings)), make([]bool, len(d.Bindings))
	for _, i := range scene.Order() {
		b, parent := &d.Bindings[i], scene.Parent(i)
		baked := scene.Rigged(i) || parent == pose.None && d.Origin != doc.Origin{}
		loses[i] = parent != pose.None && matters[parent]
		matters[i] = loses[i] || baked || driven(scene, i, kinds.Visibility)
		for _, kind := range transformKinds {
			rests := !driven(scene, i, kind) && kinds.Rest(b, kind.Path) != kind.Default
			matters[i], loses[i] = matters[i] || rests || driven(scene, i, kind), loses[i] || rests && !baked
		}
		lens := b.Kind == doc.BindingCamera && !driven(scene, i, kinds.FieldOfView) && kinds.Rest(b, doc.PathFieldOfView) != kinds.FieldOfView.Default
		loses[i] = (loses[i] || lens) && b.Kind != doc.BindingGlobal
	}
	for i, lost := range loses {
		if lost {
			bindings = append(bindings, i)
		}
	}
	return bindings
}
