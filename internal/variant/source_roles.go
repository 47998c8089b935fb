package variant

import (
	"maps"
	"slices"

	"cueline/doc"
)

// withSourceRoles returns a variant with the corrections to the roles of the files that its clips play from.
// Those of a binding, as it was authored, come before the roster's, and neither depends on who is cast.
func (s Source) withSourceRoles(d *doc.Document) *doc.Document {
	known := map[string][]doc.JointRole{}
	if s.Project != nil {
		for i, c := range slices.Backward(s.Project.Characters) {
			if len(c.Joints) > 0 {
				known[s.Project.ModelFrom(s.Path, &s.Project.Characters[i])] = c.Joints
			}
		}
	}
	maps.Copy(known, boundRoles(s.Document))
	if len(known) == 0 {
		return d
	}
	roles, bound := map[string][]doc.JointRole{}, boundRoles(d)
	for i := range d.Bindings {
		for _, c := range d.Bindings[i].Clips {
			if c.Source != "" && !slices.Equal(known[c.Source], bound[c.Source]) {
				roles[c.Source] = known[c.Source]
			}
		}
	}
	if len(roles) > 0 {
		d = d.Clone()
		d.SourceRoles = roles
	}
	return d
}

// boundRoles returns the corrections of the first binding that has any for each model, which a scene finds by itself.
func boundRoles(d *doc.Document) map[string][]doc.JointRole {
	roles := map[string][]doc.JointRole{}
	for i := range slices.Backward(d.Bindings) {
		if b := &d.Bindings[i]; len(b.Joints) > 0 {
			roles[b.Model] = b.Joints
		}
	}
	return roles
}

// LeavesAlone reports whether a variant is the very document. As authored, the roster may still correct a file that a clip plays.
func (s Source) LeavesAlone(v Variant) bool {
	return v.IsAuthored() && s.withSourceRoles(s.Document) == s.Document
}
