package edit

import (
	"fmt"
	"slices"
	"strings"

	"cmp"

	"cueline/doc"
	"cueline/internal/model/kinds"
	"cueline/internal/model/refs"
	"cueline/internal/rigs"
)

// checkLoop refuses a parent or a target that leads back to its own binding, and names each step of the shortest such loop.
func checkLoop(d *doc.Document, added refs.Ref) error {
	if added.Weak {
		return nil
	}
	uses := map[string][]refs.Ref{}
	for r := range refs.All(d, refs.Parent|refs.Target) {
		if !r.Weak {
			uses[r.ID] = append(uses[r.ID], r)
		}
	}
	reachedBy := map[string]refs.Ref{added.To: added}
	for queue := []string{added.To}; len(queue) > 0; queue = queue[1:] {
		for _, r := range uses[queue[0]] {
			if _, seen := reachedBy[r.To]; !seen {
				reachedBy[r.To], queue = r, append(queue, r.To)
			}
		}
	}
	r, loops := reachedBy[added.ID]
	if !loops {
		return nil
	}
	steps := []string{dependency(d, r)}
	for r != added {
		r = reachedBy[r.ID]
		steps = append(steps, dependency(d, r))
	}
	slices.Reverse(steps)
	return fmt.Errorf("that would make a loop, in which %s %s; a binding cannot depend on itself",
		kinds.BindingName(added.ID), strings.Join(steps, ", which "))
}

// dependency words a use of a parent or a target, such as "looks at Actor.Hero".
func dependency(d *doc.Document, r refs.Ref) string {
	verb := "is a child of"
	if r.Role == refs.Target {
		verb = "follows"
		b, _ := d.FindBinding(r.ID)
		if i := slices.IndexFunc(b.Rigs, func(rig doc.Rig) bool { return rig.ID == r.ItemID }); i >= 0 {
			verb = cmp.Or(rigs.Of(b.Rigs[i].Kind).Verb, verb)
		}
	}
	return verb + " " + kinds.BindingName(r.To)
}
