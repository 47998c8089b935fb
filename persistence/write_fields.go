package persistence

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strconv"

	"cueline/doc"
	"cueline/internal/model/fields"
)

// saysAny reports whether any of those fields of item is not zero.
func saysAny[T any](list []fields.Field[T], item *T) bool {
	var zero T
	return slices.ContainsFunc(list, func(f fields.Field[T]) bool { return !f.Equal(item, &zero) })
}

// writeFields writes the fields that differ from blank's, and those that are always written.
func writeFields[T any](w *writer, list []fields.Field[T], item, blank *T) {
	for i := range list {
		if f := &list[i]; f.Always || !f.Equal(item, blank) || w.holdsUnknown(f.Name) {
			w.field(f.Name, f.At(item))
		}
	}
}

// field writes the value at the address that a field's description gives.
func (w *writer) field(name string, at any) {
	switch v := at.(type) {
	case *bool:
		w.flag(name, *v)
	case *float64:
		w.numberMember(name, *v)
	case fields.RigNumber:
		w.numberMember(name, v.Number.Get(v.Rig))
	case fields.InExtra:
		w.field(name, v.At(cmp.Or(v.Key.Extra, &noExtra)))
	case *doc.Parameters:
		w.parameters(name, *v)
	case *int:
		w.frame(name, *v)
	case *doc.Optional[float64]:
		if v.Set {
			w.numberMember(name, v.Value)
		}
	case *doc.Optional[int]:
		if v.Set {
			w.frame(name, v.Value)
		}
	case *doc.Optional[bool]:
		if v.Set {
			w.name(name)
			w.text = strconv.AppendBool(w.text, v.Value)
		}
	case *doc.Extrapolation:
		w.textMember(name, v.String())
	case *doc.Vector:
		writeGroup(w, name, fields.Vector, v)
	case *doc.Rotator:
		writeGroup(w, name, fields.Rotator, v)
	case *doc.Origin:
		writeGroup(w, name, fields.Origin, v)
	case *doc.ExportSettings:
		writeGroup(w, name, fields.Export, v)
	case **doc.Lens:
		if *v != nil {
			writeGroup(w, name, fields.Lens, *v)
		}
	case **doc.Ramp:
		if *v != nil {
			writeGroup(w, name, fields.Ramp, *v)
		}
	case *[]string:
		w.list(name, w.withinLimit(len(*v)), false, func(i int) { w.quoted((*v)[i]) })
	case *[]doc.Override:
		w.overrides(*v)
	case *[]doc.JointRole:
		w.optional(name, true, false, func() {
			for _, joint := range *v {
				w.textMember(joint.Role, joint.Node)
			}
		})
	case *[]doc.Vector:
		w.objects(name, w.withinLimit(len(*v)), false, func(i int) { writeFields(w, fields.Vector, &(*v)[i], nil) })
	case *[]doc.Casting:
		w.objects(name, w.withinLimit(len(*v)), false, func(i int) { writeFields(w, fields.Casting, &(*v)[i], nil) })
	case *[]doc.Waiver:
		writeItems(w, name, fields.Waiver, *v)
	case *[]doc.SpeedPoint:
		w.objects(name, w.withinLimit(len(*v)), false, func(i int) { writeFields(w, fields.SpeedPoint, &(*v)[i], &doc.SpeedPoint{}) })
	case *[]doc.Clip:
		writeItems(w, name, fields.Clip, *v)
	case *[]doc.Rig:
		writeItems(w, name, fields.Rig, *v)
	case *[]doc.Shot:
		writeItems(w, name, fields.Shot, *v)
	default:
		if text := reflect.ValueOf(at).Elem(); text.Kind() == reflect.String {
			w.textMember(name, text.String())
		} else {
			w.err = fmt.Errorf("the writer has no rule for %T", at)
		}
	}
}

func (w *writer) withinLimit(items int) int {
	if items > MaxItems {
		w.err = errListTooLong
	}
	return items
}

func writeGroup[T any](w *writer, name string, list []fields.Field[T], item *T) {
	w.optional(name, true, false, func() { writeFields(w, list, item, new(T)) })
}

func writeItems[T any](w *writer, name string, kind *fields.Kind[T], items []T) {
	w.list(name, w.withinLimit(len(items)), true, func(i int) {
		w.owner(false, setAside(kind, "", kind.Unknown(&items[i]), kind.Fields, &items[i], w.version), func() {
			w.textMember(kind.IDMember, kind.ID(&items[i]))
			writeFields(w, kind.Fields, &items[i], &kind.Blank)
		})
	})
}

// setAside returns an item's unknown members, with another name for each that an older version let it have
// under a name that the file now needs: "clips" becomes "clipsV1". The fields are those of its object called in.
func setAside[T any](kind *fields.Kind[T], in string, unknown []doc.Member, list []fields.Field[T], item *T, version int) []doc.Member {
	for i, m := range unknown {
		f := fields.Index(list, m.Name)
		if m.In == in && f >= 0 && (version >= fields.Since(kind.Part, list[f].Name) || !list[f].Equal(item, &kind.Blank)) {
			unknown = slices.Clone(unknown)
			for n := 1; slices.ContainsFunc(unknown, func(o doc.Member) bool { return o.In == m.In && o.Name == m.Name }); n++ {
				m.Name = unknown[i].Name + "V" + strconv.Itoa(n)
			}
			unknown[i] = m
		}
	}
	return unknown
}
