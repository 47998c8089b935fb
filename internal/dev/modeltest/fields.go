// Package modeltest makes documents and edits for the tests of diff and merge.
package modeltest

import (
	"fmt"
	"reflect"
	"strconv"
	"strings"

	"cueline/doc"
)

// Full returns a document in which every field of the model is set, and every
// list has one item. It is made by reflection, so it takes in new fields by
// itself. The fields with the paths given hold other values than otherwise.
func Full(changed ...string) *doc.Document {
	d, _ := fill(changed, false)
	return d
}

// Known is Full less all that is kept of a file's unknown members, so that it can be saved and opened.
func Known(changed ...string) *doc.Document {
	d, _ := fill(changed, true)
	return d
}

// FieldPaths lists the fields that Full can change.
func FieldPaths() []string {
	_, paths := fill(nil, false)
	return paths
}

// StringPaths lists the fields of Known that are strings. Each holds its path and "=1".
func StringPaths() []string {
	f := filler{knownOnly: true}
	f.set(reflect.ValueOf(new(doc.Document)).Elem(), "")
	return f.strings
}

func fill(changed []string, knownOnly bool) (*doc.Document, []string) {
	f := filler{changed: map[string]int{}, knownOnly: knownOnly}
	for _, path := range changed {
		f.changed[path] = 1
	}
	d := new(doc.Document)
	f.set(reflect.ValueOf(d).Elem(), "")
	return d, f.paths
}

type filler struct {
	changed   map[string]int
	paths     []string
	strings   []string
	knownOnly bool
}

// leaf returns 1 for a field as it usually is, and 2 for a changed one.
func (f *filler) leaf(path string) int {
	f.paths = append(f.paths, path)
	return 1 + f.changed[path]
}

func (f *filler) set(v reflect.Value, path string) {
	if strings.HasSuffix(path, ".Rigs.Socket") || path == ".SourceRoles" { // only a variant has these
		return
	}
	switch target := v.Addr().Interface().(type) {
	case *[]doc.Member:
		if !f.knownOnly {
			f.setByKind(v, path)
		}
	case **doc.KeyExtra:
		if f.knownOnly {
			*target = new(doc.KeyExtra)
			f.set(reflect.ValueOf(&(*target).Parameters).Elem(), path+".Parameters")
			f.set(reflect.ValueOf(&(*target).Trim).Elem(), path+".Trim")
		} else {
			f.setByKind(v, path)
		}
	case *doc.Parameter: // it holds no vector, and its name is that of a member
		*target = doc.Parameter{Name: "round", Value: doc.FloatValue(float64(f.leaf(path + ".Value")))}
	case *map[string]float64: // Rig.Numbers, whose members the kinds of rig declare
	case **doc.CastMember: // only a variant has it
	case *doc.Override: // the rest of one says which it is
		*target = doc.Override{CharacterID: "Golem", Member: "weight", Value: doc.FloatValue(float64(f.leaf(path + ".Value")))}
	case *doc.JointRole: // only a role can be a member's name
		target.Role = "head"
		f.set(reflect.ValueOf(&target.Node).Elem(), path+".Node")
	case *doc.Optional[float64]:
		*target = doc.Some(float64(f.leaf(path)))
	case *doc.Optional[int]:
		*target = doc.Some(f.leaf(path))
	case *doc.Optional[bool]:
		*target = doc.Some(f.leaf(path) == 1)
	case *doc.FrameRate: // this and the next two hide their fields
		*target = doc.NewFrameRate(float64(f.leaf(path)))
	case *doc.Value:
		*target = doc.VectorValue(float64(f.leaf(path+".X")), float64(f.leaf(path+".Y")), float64(f.leaf(path+".Z")))
	case *doc.Keys:
		var k doc.Keyframe
		f.set(reflect.ValueOf(&k).Elem(), path)
		*target = doc.NewKeys(k)
	default:
		f.setByKind(v, path)
	}
}

func (f *filler) setByKind(v reflect.Value, path string) {
	switch v.Kind() {
	case reflect.Struct:
		for i := range v.NumField() {
			f.set(v.Field(i), path+"."+v.Type().Field(i).Name)
		}
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		f.set(v.Elem(), path)
	case reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 1, 1))
		f.set(v.Index(0), path)
	case reflect.Array:
		for i := range v.Len() {
			f.set(v.Index(i), path+"."+strconv.Itoa(i))
		}
	case reflect.String:
		f.strings = append(f.strings, path)
		v.SetString(fmt.Sprintf("%s=%d", path, f.leaf(path)))
	case reflect.Bool:
		v.SetBool(f.leaf(path) == 1)
	default:
		v.Set(reflect.ValueOf(f.leaf(path)).Convert(v.Type()))
	}
}
