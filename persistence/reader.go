package persistence

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"cueline/doc"
)

// reader reads typed members. Null is absence, except where that would read
// as 0. Each method refuses a value of the wrong kind under the name of the
// member being read.
type reader struct {
	scanner
	marks  *marks // nil unless the places of things are wanted
	member string // the known member being read
	// spelling is that member's name as the file has it.
	spelling string
	// strange is true if an enum had an unknown name, or an item no id.
	strange bool
	// fileVersion is 0 until it has been read, and keptStrange is true if a member was kept as unknown for its shape.
	fileVersion int
	keptStrange bool
	// kept collects the unknown members of the binding, track, key or other owner
	// being read, and path leads from that owner to the object being read.
	kept []doc.Member
	path []string
}

// owner reads an object that keeps its own unknown members, and returns them.
func (r *reader) owner(names []string, read func(name string)) []doc.Member {
	outerKept, outerPath := r.kept, r.path
	r.kept, r.path = nil, r.path[len(r.path):]
	r.members(names, read)
	kept := r.kept
	r.kept, r.path = outerKept, outerPath
	if len(kept) > 1 {
		// The writer groups them so, and member order must not change the document.
		slices.SortStableFunc(kept, func(a, b doc.Member) int { return strings.Compare(a.In, b.In) })
	}
	return kept
}

// object reads an object inside an owner, and reports whether there was one.
func (r *reader) object(step string, names []string, read func(name string)) bool {
	if r.word("null") {
		return false
	}
	r.path = append(r.path, step)
	r.members(names, read)
	r.path = r.path[:len(r.path)-1]
	return true
}

// members calls read with the proper spelling of each of the names that it meets.
func (r *reader) members(names []string, read func(name string)) {
	if r.peek() != '{' {
		r.wrongKind("an object")
		return
	}
	outer := r.member
	var seen uint64
	var seenUnknown map[string]bool
	r.open()
	for first, expected := true, 0; r.next(first, '}'); first = false {
		at := r.nextOffset()
		i, name := r.memberName(names, expected)
		r.spelling = name
		if i >= 0 {
			name = names[i]
		}
		repeated := seenUnknown != nil && seenUnknown[name] || i >= 0 && seen&(1<<i) != 0
		switch {
		case repeated:
			r.failAt(at, fmt.Sprintf("the member %q is repeated", name))
		case i >= 0:
			seen, expected, r.member = seen|1<<i, i+1, name
			read(name)
		default:
			if seenUnknown == nil {
				seenUnknown = map[string]bool{}
			}
			seenUnknown[name] = true
			r.keep(name)
		}
	}
	r.member = outer
}

// memberName reads a name and its colon. It returns the name's place in names, or -1.
func (r *reader) memberName(names []string, expected int) (index int, name string) {
	if r.peek() != '"' {
		r.unexpected("a member name in double quotes")
		return -1, ""
	}
	text := r.quoted()
	for index = expected; index < len(names) && string(text) != names[index]; {
		index++
	}
	if index < len(names) {
		name = names[index]
	} else {
		name = string(text)
		index = slices.IndexFunc(names, func(known string) bool { return strings.EqualFold(known, name) })
	}
	if !r.take(':') {
		r.unexpected("a colon")
	}
	return index, name
}

func (r *reader) nextOffset() int64 {
	r.peek()
	return r.offset()
}

// keep reads the value of an unknown member.
func (r *reader) keep(name string) {
	at := r.nextOffset()
	var w writer
	r.copyValue(&w)
	r.kept = append(r.kept, doc.Member{In: strings.Join(r.path, "."), Name: name, JSON: string(w.text)})
	if len(r.kept) > MaxItems {
		r.overLimit(at, fmt.Sprintf("an object is over the limit of %d members", MaxItems))
	}
}

// copyValue passes any value, and writes it to w, unless that is nil, on one line with no comments.
func (r *reader) copyValue(w *writer) {
	if w == nil {
		w = &writer{discard: true}
	} else if w.discard {
		w.text = w.text[:0]
	}
	switch next := r.peek(); {
	case next == '"':
		w.text = appendQuoted(w.text, string(r.quoted()))
	case startsNumber(next):
		_, text := r.numeral()
		w.text = append(w.text, text...)
	case next == '[':
		w.open('[')
		r.open()
		for first := true; r.next(first, ']'); first = false {
			w.item()
			r.copyValue(w)
		}
		w.close(']')
	case next == '{':
		w.open('{')
		r.open()
		seen := map[string]bool{}
		for first := true; r.next(first, '}'); first = false {
			at := r.nextOffset()
			_, name := r.memberName(nil, 0)
			if seen[name] {
				r.failAt(at, fmt.Sprintf("the member %q is repeated", name))
			}
			seen[name] = true
			w.foreignName(name)
			r.copyValue(w)
		}
		w.close('}')
	default:
		for _, word := range [...]string{"true", "false", "null"} {
			if r.word(word) {
				w.text = append(w.text, word...)
				return
			}
		}
		r.unexpected("a value")
	}
}

// list calls read for each item.
func (r *reader) list(limit int, read func(i int)) {
	if r.word("null") {
		return
	}
	if r.peek() != '[' {
		r.wrongKind("a list")
		return
	}
	name := r.member
	r.open()
	for i := 0; r.next(i == 0, ']'); i++ {
		if i == limit {
			r.overLimit(r.offset(), fmt.Sprintf("%q is over the limit of %d items", name, limit))
		}
		r.member = name
		read(i)
	}
}

// objects reads a list of objects inside an owner, calling start before each.
func (r *reader) objects(limit int, names []string, start func(), read func(name string)) {
	name := r.member
	r.list(limit, func(i int) {
		start()
		if !r.object(name+"."+strconv.Itoa(i), names, read) {
			r.failAt(r.offset()-int64(len("null")), fmt.Sprintf("%q should hold objects, not null", name))
		}
	})
}
