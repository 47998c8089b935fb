package fields

import (
	"slices"

	"cueline/doc"
)

// overridesField describes an item's overrides. It splits into one field for each, so that different ones merge.
func overridesField[T any](get func(*T) []doc.Override, set func(*T, []doc.Override)) Field[T] {
	part := func(o doc.Override) Field[T] {
		name, label := "overrides."+o.CharacterID+"."+o.Member, o.Member+" for "+quoted(o.CharacterID)
		if o.BindingID != "" {
			name, label = name+"@"+o.BindingID, label+" as "+quoted(o.BindingID)
		}
		return derived(name, label, func(item *T) doc.Value {
			if i := slices.IndexFunc(get(item), o.Replaces); i >= 0 {
				return get(item)[i].Value
			}
			return doc.Value{}
		}, func(item *T, value doc.Value) {
			changed := o
			changed.Value = value
			set(item, doc.WithOverride(get(item), changed))
		}, keyValue)
	}
	return Field[T]{
		Name: "overrides", Label: "overrides",
		Equal: func(a, b *T) bool { return slices.Equal(get(a), get(b)) },
		Copy:  func(dst, src *T) { set(dst, get(src)) },
		Show:  func(item *T) Value { return List(get(item), override) },
		Split: func(versions ...*T) (parts []Field[T]) {
			seen := map[doc.Override]bool{}
			for _, item := range versions {
				for _, o := range get(item) {
					if o.Value = (doc.Value{}); !seen[o] {
						seen[o], parts = true, append(parts, part(o))
					}
				}
			}
			return parts
		},
	}
}

// heldOverrides is overridesField for an item that holds the list itself.
func heldOverrides[T any](at func(*T) *[]doc.Override) Field[T] {
	f := overridesField(func(item *T) []doc.Override { return *at(item) }, func(item *T, list []doc.Override) { *at(item) = list })
	f.At = func(item *T) any { return at(item) }
	return f
}

func keyOverrides() Field[doc.Keyframe] {
	return overridesField((*doc.Keyframe).Overrides, func(k *doc.Keyframe, list []doc.Override) { *k = k.WithOverrides(list) })
}

func override(o doc.Override) Value {
	names := []string{"characterId", "bindingId", "member", "value"}
	return tuple(names, Text(o.CharacterID), Text(o.BindingID), Text(o.Member), keyValue(o.Value))
}

func overridesKeys(t *doc.Track) bool {
	for _, k := range t.Keys.All() {
		if k.Extra != nil && len(k.Extra.Overrides) > 0 {
			return true
		}
	}
	return false
}

// OverrideList describes a list of overrides by itself, as a key's editor object holds it.
var OverrideList = []Field[[]doc.Override]{heldOverrides(func(list *[]doc.Override) *[]doc.Override { return list })}
