package cast

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"cueline/doc"
	"cueline/internal/model/kinds"
	"cueline/internal/pose"
	"cueline/internal/rigs"
)

// Rebind has a rebindable binding drive another entity.
func Rebind(d *doc.Document, binding int, entity string) (*doc.Document, error) {
	b := &d.Bindings[binding]
	entity = strings.TrimSpace(entity)
	if !b.Rebindable {
		return nil, fmt.Errorf("the binding %q is not rebindable", b.ID)
	} else if entity == "" {
		return nil, errors.New("name the entity that plays the part")
	}
	return change(d, binding, func(b *doc.Binding) { b.EntityID = entity })
}

// Recast is Rebind with another model, which keeps those hidden nodes that it has. Loaded is nil for no model.
func Recast(d *doc.Document, binding int, entity, model string, loaded *pose.Model) (*doc.Document, error) {
	d, err := Rebind(d, binding, entity)
	if err != nil {
		return nil, err
	}
	return change(d, binding, func(b *doc.Binding) { SetModel(b, model, loaded) })
}

// SetModel gives b a model, and forgets its corrected roles and the hidden nodes that it lacks.
// Loaded is nil for no model.
func SetModel(b *doc.Binding, model string, loaded *pose.Model) {
	if b.Model != model {
		b.Joints = nil
		b.Model, b.HiddenNodes = model, slices.DeleteFunc(slices.Clone(b.HiddenNodes), func(name string) bool { return !hasNode(loaded, name) })
	}
}

func hasNode(model *pose.Model, name string) (found bool) {
	if model != nil {
		_, found = model.Node(name)
	}
	return found
}

// Lacks returns the animations that a binding's clips play, and the joints that the scene uses, which a model does not have.
func Lacks(d *doc.Document, binding int, model *pose.Model) (animations, joints []string) {
	b := &d.Bindings[binding]
	for _, c := range b.Clips {
		joints = append(joints, c.MaskNode)
		if c.Source == "" && (model == nil || model.Animation(c.Animation) == nil) {
			animations = append(animations, c.Animation)
		}
	}
	for i := range b.Rigs {
		joints = append(joints, rigs.Of(b.Rigs[i].Kind).NodeOf(&b.Rigs[i]))
	}
	for _, other := range d.Bindings {
		if other.FocusBindingID == b.ID {
			joints = append(joints, other.FocusNode)
		}
		for _, r := range other.Rigs {
			if r.TargetBindingID == b.ID {
				joints = append(joints, r.TargetNode)
			}
		}
	}
	for _, t := range d.Tracks {
		if kind, name := kinds.JointOf(t.Path); kind != nil && t.BindingID == b.ID {
			joints = append(joints, name)
		}
	}
	joints = slices.DeleteFunc(joints, func(name string) bool { return name == "" || hasNode(model, name) })
	slices.Sort(animations)
	slices.Sort(joints)
	return slices.Compact(animations), slices.Compact(joints)
}
