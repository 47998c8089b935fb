package project

import (
	"bytes"
	"reflect"
	"slices"

	"github.com/tailscale/hujson"
)

// These functions change a file's tree, and keep the comments and layout of all that stays.

func memberIndex(object *hujson.Object, name string) int {
	return slices.IndexFunc(object.Members, func(m hujson.ObjectMember) bool { return textOf(&m.Name) == name })
}

// spacing returns the line break and indent that end some comments, or a space where there is no break.
func spacing(before hujson.Extra) hujson.Extra {
	if at := bytes.LastIndexByte(before, '\n'); at >= 0 && len(bytes.TrimSpace(before[at:])) == 0 {
		return slices.Clone(before[at:])
	}
	return hujson.Extra(" ")
}

// set gives a member a value, or with nil removes it.
func set(object *hujson.Object, name string, value hujson.ValueTrimmed) {
	i := memberIndex(object, name)
	switch {
	case value == nil && i >= 0:
		object.Members = slices.Delete(object.Members, i, i+1)
		return
	case value == nil:
		return
	case i < 0:
		i = len(object.Members)
		added := hujson.ObjectMember{Name: hujson.Value{Value: hujson.String(name)}, Value: hujson.Value{BeforeExtra: hujson.Extra(" ")}}
		if i > 0 {
			added.Name.BeforeExtra = spacing(object.Members[i-1].Name.BeforeExtra)
		}
		object.Members = append(object.Members, added)
	}
	object.Members[i].Value.Value = value
}

// get returns a member's value if it is a T, and else makes it an empty one.
func get[T any, P interface {
	*T
	hujson.ValueTrimmed
}](object *hujson.Object, name string) P {
	if i := memberIndex(object, name); i >= 0 {
		if value, ok := object.Members[i].Value.Value.(P); ok {
			return value
		}
	}
	value := P(new(T))
	set(object, name, value)
	return value
}

func objectIn(v *hujson.Value) *hujson.Object {
	object, ok := v.Value.(*hujson.Object)
	if !ok {
		object = new(hujson.Object)
		v.Value = object
	}
	return object
}

func updateText(object *hujson.Object, name, old, text string) {
	if text != old && text == "" {
		set(object, name, nil)
	} else if text != old {
		set(object, name, hujson.String(text))
	}
}

func updateNames(object *hujson.Object, name string, old, names []string) {
	updateList(object, name, old, names, func(name string) string { return name }, func(v *hujson.Value, _, name string) {
		v.Value = hujson.String(name)
	})
}

// updateList makes a list hold the items. One that has the id of an old item, or else its place, keeps that item's element.
// A nil list is removed.
func updateList[T any](object *hujson.Object, name string, old, items []T, id func(T) string, update func(v *hujson.Value, old, item T)) {
	if reflect.DeepEqual(old, items) {
		return
	} else if items == nil {
		set(object, name, nil)
		return
	}
	array := get[hujson.Array](object, name)
	from, stays := map[string]int{}, map[string]bool{}
	for i, item := range old {
		from[id(item)] = i
	}
	for _, item := range items {
		stays[id(item)] = true
	}
	before := hujson.Extra(" ")
	tall := reflect.TypeFor[T]().Kind() == reflect.Struct
	if len(old) > 0 && (len(old) > 1 || !tall || bytes.Contains(array.Elements[0].BeforeExtra, []byte("\n"))) {
		before = spacing(array.Elements[len(old)-1].BeforeExtra)
	} else if tall {
		before = hujson.Extra("\n    ")
		if len(array.AfterExtra) == 0 {
			array.AfterExtra = hujson.Extra("\n  ")
		}
	}
	elements := make([]hujson.Value, len(items))
	for i, item := range items {
		at, known := from[id(item)]
		if !known && len(old) == len(items) && !stays[id(old[i])] {
			at, known = i, true
		}
		var was T
		if known {
			elements[i], was = array.Elements[at].Clone(), old[at]
		} else if i > 0 || tall {
			elements[i].BeforeExtra = before
		}
		update(&elements[i], was, item)
	}
	array.Elements = elements
}

type pair struct{ name, text string }

// updatePairs makes an object hold the pairs in their order, or with none removes it.
func updatePairs(parent *hujson.Object, name string, pairs []pair) {
	if len(pairs) == 0 {
		set(parent, name, nil)
		return
	}
	object := get[hujson.Object](parent, name)
	old := *object
	object.Members = nil
	for _, p := range pairs {
		if i := memberIndex(&old, p.name); i >= 0 {
			object.Members = append(object.Members, old.Members[i])
		}
		set(object, p.name, hujson.String(p.text))
	}
}
