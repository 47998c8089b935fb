package fields

import (
	"slices"

	"cueline/doc"
)

// jointRoles describes a binding's corrections to its roles. It splits by role, so that corrections to different ones merge.
func jointRoles() Field[doc.Binding] {
	f := list("joints", "humanoid joints", func(b *doc.Binding) *[]doc.JointRole { return &b.Joints }, nil)
	f.Show = func(b *doc.Binding) Value {
		var json, words []byte
		for _, joint := range b.Joints {
			json = appendMember(json, joint.Role, Quote(joint.Node))
			words = append(words, ", @"+joint.Role+" "+quoted(joint.Node)...)
		}
		return Value{JSON: "{" + string(json) + "}", Words: "(" + string(words[min(2, len(words)):]) + ")"}
	}
	f.Split = func(versions ...*doc.Binding) (parts []Field[doc.Binding]) {
		var roles []string
		for _, b := range versions {
			for _, joint := range b.Joints {
				roles = append(roles, joint.Role)
			}
		}
		slices.Sort(roles)
		for _, role := range slices.Compact(roles) {
			parts = append(parts, jointRole(role))
		}
		return parts
	}
	return f
}

func jointRole(role string) Field[doc.Binding] {
	get := func(b *doc.Binding) doc.Optional[string] {
		if i := slices.IndexFunc(b.Joints, func(j doc.JointRole) bool { return j.Role == role }); i >= 0 {
			return doc.Some(b.Joints[i].Node)
		}
		return doc.Optional[string]{}
	}
	set := func(b *doc.Binding, node doc.Optional[string]) { b.Joints = doc.WithJointRole(b.Joints, role, node) }
	return derived("joints."+role, "joint for @"+role, get, set, maybe(Text[string]))
}
