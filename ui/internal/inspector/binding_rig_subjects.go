package inspector

import (
	"cmp"
	"slices"

	"cueline/doc"
	"cueline/internal/editor/cast"
	"cueline/ui/internal/form"
	"cueline/ui/internal/rigging"
)

var shotSizeLabels = []string{"Close-up: to the chest", "Medium: to the hips", "Full: to the feet"}

// subjects adds a Frame's subjects, its partner and its shot size. The last row of subjects adds one.
func (r rigRows) subjects() {
	for i := range len(r.read().Subjects) + 1 {
		label := "And"
		if i == 0 {
			label = "Subject"
		}
		get := func() string { return append(slices.Clone(r.read().Subjects), "")[min(i, len(r.read().Subjects))] }
		r.binding(label, get, func(rig *doc.Rig, id string) { cast.SetSubject(rig, i, id) })
	}
	r.binding("Partner", func() string { return r.read().TargetBindingID }, cast.SetPartner)
	size := func() string {
		if i := slices.Index(doc.ShotSizes(), cmp.Or(r.read().ShotSize, doc.ShotMedium)); i >= 0 {
			return shotSizeLabels[i]
		}
		return string(r.read().ShotSize)
	}
	r.f.Row("Shot Size", r.f.Choice(form.Fixed(shotSizeLabels), size, func(label string) error {
		return r.change(func(rig *doc.Rig) { rig.ShotSize = doc.ShotSizes()[slices.Index(shotSizeLabels, label)] })
	}))
}

// binding adds a choice among the bindings that the rig can frame.
func (r rigRows) binding(label string, get func() string, set func(rig *doc.Rig, id string)) {
	ids := func() []string {
		return append([]string{""}, rigging.Stage(r.in.Shell.Editor).Frameable(r.in.Session.Selection().Binding)...)
	}
	r.f.Row(label, bindingChoice(r.in, r.f, label, ids, get, func(id string) error {
		return r.change(func(rig *doc.Rig) { set(rig, id) })
	}))
}
