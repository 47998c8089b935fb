package posing

import (
	"context"
	"fmt"
	"slices"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/model/kinds"
	"cueline/internal/pose"
)

// BakeJointRigs replaces those rigs of a binding, which must be all its IK and Aim rigs, by keys that give the same pose.
func BakeJointRigs(ctx context.Context, d *doc.Document, models pose.Models, binding int, rigs []int) (_ *Baked, err error) {
	out := d
	for _, rig := range slices.Backward(slices.Sorted(slices.Values(rigs))) {
		if out, err = edit.DeleteRig(out, binding, rig); err != nil {
			return nil, err
		}
	}
	b := &baker{binding: binding, before: unrigged(d, models, binding), after: unrigged(out, models, binding)}
	b.before.solves = true
	if b.scene().Model(binding) == nil {
		return nil, fmt.Errorf("the model of %s cannot be read, so its rigs cannot be baked; see Problems",
			kinds.BindingName(d.Bindings[binding].ID))
	}
	return b.bake(ctx, out, models, false)
}
