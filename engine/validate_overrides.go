package engine

import (
	"fmt"
	"slices"

	"cueline/doc"
	"cueline/internal/model/override"
)

// overrideProblems checks an item's overrides. Check returns what is wrong with the item as one of them makes it; it may be nil.
func overrideProblems[T any](list []doc.Override, members func(*T) []override.Member[T], item *T, check func(*T) problems) (f problems) {
	if len(list) > maxOverrides {
		return problems{fmt.Sprintf("has over %d overrides. Remove some", maxOverrides)}
	}
	all := members(item)
	for i, o := range list {
		name := fmt.Sprintf("has an override for %q that", o.CharacterID)
		if fault := override.Fault(all, o); fault != "" {
			f.unless(false, "%s %s. Correct or remove it", name, fault)
			continue
		}
		f.unless(!slices.ContainsFunc(list[:i], o.Replaces), "%s repeats another, of %s. Remove one", name, o.Member)
		if check == nil || len(check(item)) > 0 {
			continue
		}
		for _, problem := range check(new(override.For(all, *item, list, o))) {
			problem = fmt.Sprintf("with its overrides for %q %s", o.CharacterID, problem)
			f.unless(slices.Contains(f, problem), "%s", problem)
		}
	}
	return f
}

// maxOverrides is for one item, whose overrides are compared with each other.
const maxOverrides = 1000

// unknownParts reports the overrides that wait for a character in a binding that does not exist.
func (v *validation) unknownParts(list []doc.Override) (f problems) {
	for _, o := range list {
		_, known := v.bindings[o.BindingID]
		f.unless(known || o.BindingID == "", "has an override for %q as %q, which does not exist. Remove it", o.CharacterID, o.BindingID)
	}
	return f
}

func (c *keyCheck) checkOverrides() {
	members := func(k *doc.Keyframe) []override.Member[doc.Keyframe] { return override.OfKey(c.track, k) }
	for _, problem := range overrideProblems(c.key.Overrides(), members, c.key, nil) {
		c.add(InvalidOverride, problem+".")
	}
}
