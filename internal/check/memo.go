package check

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"cueline/doc"
	"cueline/internal/model/kinds"
	"cueline/internal/variant"
)

// memo computes the value for each key once. It is safe for concurrent use.
type memo[K comparable, V any] struct{ values sync.Map }

func (m *memo[K, V]) get(key K, compute func() V) V {
	value, known := m.values.Load(key)
	if !known {
		value, _ = m.values.LoadOrStore(key, sync.OnceValue(compute))
	}
	return value.(func() V)()
}

// overridden lists the choices of cast under which overrides change something.
type overridden struct {
	byBinding map[string][]doc.Casting
	lines     []doc.Casting
}

func findOverridden(d *doc.Document) overridden {
	found := overridden{byBinding: map[string][]doc.Casting{}}
	add := func(list []doc.Casting, bindingID string, overrides []doc.Override) []doc.Casting {
		for _, o := range overrides {
			if choice := (doc.Casting{BindingID: cmp.Or(o.BindingID, bindingID), CharacterID: o.CharacterID}); !slices.Contains(list, choice) {
				list = append(list, choice)
			}
		}
		return list
	}
	for i := range d.Bindings {
		b := &d.Bindings[i]
		found.byBinding[b.ID] = add(found.byBinding[b.ID], b.ID, b.Overrides)
		for c := range b.Clips {
			found.byBinding[b.ID] = add(found.byBinding[b.ID], b.ID, b.Clips[c].Overrides)
		}
		for r := range b.Rigs {
			found.byBinding[b.ID] = add(found.byBinding[b.ID], b.ID, b.Rigs[r].Overrides)
		}
	}
	for _, t := range d.Tracks {
		kind := kinds.Of(t)
		for _, k := range t.Keys.All() {
			switch {
			case k.Extra == nil:
			case kind == kinds.Subtitle || kind == kinds.Sound || kind == kinds.SoundOffset:
				found.lines = add(found.lines, t.BindingID, k.Overrides())
			default:
				found.byBinding[t.BindingID] = add(found.byBinding[t.BindingID], t.BindingID, k.Overrides())
			}
		}
	}
	return found
}

// holding returns, as part of a memo's key, those of the choices that a variant makes.
func holding(choices []doc.Casting, v variant.Variant) string {
	var key strings.Builder
	for _, choice := range choices {
		if v.Cast[choice.BindingID] == choice.CharacterID {
			fmt.Fprintf(&key, "%q", choice)
		}
	}
	return key.String()
}
