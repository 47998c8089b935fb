package inspector

import (
	"fmt"
	"slices"
	"strings"

	"cueline/doc"
	"cueline/internal/editor/cast"
	"cueline/internal/rigs"
	"cueline/ui/internal/form"
	"cueline/ui/internal/rigging"
)

var rigListSection = section{Build: buildRigList, Shape: func(in *Context) string {
	var shape strings.Builder
	b := in.Binding()
	for _, i := range listedRigs(&b) {
		fmt.Fprint(&shape, i, b.Rigs[i].ID, b.Rigs[i].Kind)
		for _, n := range listedNumbers(in, &b.Rigs[i]) {
			shape.WriteString(n.Member)
		}
	}
	return shape.String()
}}

func listedRigs(b *doc.Binding) []int { return slices.Concat(cast.Attaches(b), cast.Moving(b)) }

// listedNumbers returns the numbers of a rig that its binding's page has too: its weight, and those with keys.
func listedNumbers(in *Context, r *doc.Rig) (numbers []*rigs.Number) {
	for _, n := range rigs.Of(r.Kind).Numbers {
		if n == rigs.Weight && r.Kind != doc.RigAttach || valueOf(in, doc.RigPropertyPath(r.ID, n.Member)).Tracks() != nil {
			numbers = append(numbers, n)
		}
	}
	return numbers
}

func buildRigList(in *Context, f *form.Form) {
	b := in.Binding()
	for _, i := range listedRigs(&b) {
		r := rigRows{in, f, i}
		linkRow(in, f, r.summary, func() { in.Session.SelectRig(in.Session.Selection().Binding, r.read().ID) })
		for _, n := range listedNumbers(in, &b.Rigs[i]) {
			r.number(n)
		}
	}
	f.Row("", f.Button("Add Rig…", requesting(in, rigging.AddRigMenu)), f.Button("Attach…", requesting(in, rigging.AttachBinding)))
}

// summary returns the rig's name, and what tells it from another of its kind.
func (r rigRows) summary() (name, note string) {
	rig := r.read()
	note = targetName(r.in, cast.TargetOf(&rig), "")
	if len(rig.Subjects) > 0 {
		names := make([]string, len(rig.Subjects))
		for i, id := range rig.Subjects {
			names[i] = bindingName(r.in, id)
		}
		note = strings.Join(names, ", ")
	}
	if rig.Kind == doc.RigAttach {
		note = strings.TrimPrefix(fmt.Sprintf("%s, from %d", note, rig.StartFrame), ", ")
	}
	return rigName(rig), note
}
