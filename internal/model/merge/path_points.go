package merge

import (
	"slices"

	"cueline/doc"
	"cueline/internal/model/fields"
	"cueline/internal/model/override"
)

// checkPathPoints finds a side's new override of a point, which is known by its number, on a path whose points the other side renumbered.
func (m *merger) checkPathPoints() {
	var all versions[map[[2]string]*doc.Rig]
	for v, d := range m.documents() {
		all[v] = map[[2]string]*doc.Rig{}
		for _, b := range d.Bindings {
			for i := range b.Rigs {
				all[v][[2]string{b.ID, b.Rigs[i].ID}] = &b.Rigs[i]
			}
		}
	}
	for i := range m.result.Bindings {
		b := &m.result.Bindings[i]
		for _, merged := range b.Rigs {
			for _, side := range sides {
				id := [2]string{b.ID, merged.ID}
				base, own := all[inBase][id], all[side.own][id]
				if base == nil || own == nil || len(own.Points) == len(merged.Points) {
					continue
				}
				isNew := func(o doc.Override) bool {
					return override.IsOfPoint(o) && !slices.ContainsFunc(base.Overrides, o.Replaces)
				}
				if slices.ContainsFunc(own.Overrides, isNew) {
					about(&m.report, fields.Binding, b)(DoNotFit,
						"%s overrode a point of the path %q, but the other side added or deleted points; check that it is the right one",
						side.name, merged.ID)
				}
			}
		}
	}
}
