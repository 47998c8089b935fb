package persistence

import (
	"fmt"

	"cueline/doc"
)

// parameters reads an object of numbers, booleans and strings.
func (r *reader) parameters() (list doc.Parameters) {
	if r.word("null") {
		return nil
	}
	if r.peek() != '{' {
		r.wrongKind("an object")
		return nil
	}
	outer, seen := r.member, map[string]bool{}
	r.open()
	for first := true; r.next(first, '}'); first = false {
		at := r.nextOffset()
		_, r.member = r.memberName(nil, 0)
		if seen[r.member] {
			r.failAt(at, fmt.Sprintf("the member %q is repeated", r.member))
		} else if len(list) == MaxItems {
			r.overLimit(at, fmt.Sprintf("an object is over the limit of %d members", MaxItems))
		}
		seen[r.member] = true
		list = append(list, doc.Parameter{Name: r.member, Value: r.scalar()})
	}
	r.member = outer
	list.Sort()
	return list
}

// scalar reads a Float, a Bool or a String, by its form.
func (r *reader) scalar() doc.Value {
	switch next := r.peek(); {
	case next == '"':
		return doc.StringValue(r.text())
	case startsNumber(next):
		return doc.FloatValue(r.number())
	case r.word("true"):
		return doc.BoolValue(true)
	case !r.word("false"):
		r.wrongKind("a number, a string, true or false")
	}
	return doc.BoolValue(false)
}

func (w *writer) parameters(name string, list doc.Parameters) {
	w.optional(name, true, false, func() {
		for _, p := range list[:w.withinLimit(len(list))] {
			w.foreignName(p.Name)
			w.value(p.Value)
		}
	})
}
