package project

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tailscale/hujson"

	"cueline/internal/sys/input"
	"cueline/internal/sys/spelling"
)

// reader reads typed values from a file's tree, and keeps the first fault.
type reader struct {
	*file
	err     *input.Error
	unknown []*input.Error
}

// member is a value, with the name that messages give it.
type member struct {
	name string
	*hujson.Value
}

func (r *reader) fail(at member, format string, args ...any) {
	if r.err == nil {
		r.err = &input.Error{Path: r.path, Line: r.line(at.Value), Cause: fmt.Sprintf(format, args...)}
	}
}

var kindNames = map[hujson.Kind]string{
	'n': "null", 't': "true", 'f': "false", '"': "a string", '0': "a number", '{': "an object", '[': "a list",
}

func (r *reader) is(m member, kind hujson.Kind) bool {
	if found := m.Value.Value.Kind(); found != kind {
		r.fail(m, "%.80q has %s where %s should be", m.name, kindNames[found], kindNames[kind])
	}
	return r.err == nil
}

func (r *reader) text(m member) string {
	if !r.is(m, '"') {
		return ""
	}
	return textOf(m.Value)
}

func textOf(v *hujson.Value) string {
	literal, _ := v.Value.(hujson.Literal)
	return literal.String()
}

// name reads text that may not be blank.
func (r *reader) name(m member) string {
	text := r.text(m)
	if strings.TrimSpace(text) == "" {
		r.fail(m, "%.80q has an empty name", m.name)
	}
	return text
}

// number reads one that may be in quotes, as a sequence's may.
func (r *reader) number(m member) float64 {
	var quoted *float64
	if m.Value.Value.Kind() == '"' && json.Unmarshal([]byte(textOf(m.Value)), &quoted) == nil && quoted != nil {
		return *quoted
	}
	if !r.is(m, '0') {
		return 0
	}
	literal, _ := m.Value.Value.(hujson.Literal)
	n, err := strconv.ParseFloat(string(literal), 64)
	if err != nil {
		r.fail(m, "%.80q is too large", m.name)
	}
	return n
}

// entries calls read for each member of an object that is not null.
func (r *reader) entries(m member, read func(member)) {
	if !r.is(m, '{') {
		return
	}
	object, _ := m.Value.Value.(*hujson.Object)
	seen := map[string]bool{}
	for i := 0; i < len(object.Members) && r.err == nil; i++ {
		entry := member{textOf(&object.Members[i].Name), &object.Members[i].Value}
		if seen[entry.name] {
			r.fail(entry, "the member %.80q is repeated", entry.name)
		}
		seen[entry.name] = true
		if entry.Value.Value.Kind() != 'n' {
			read(entry)
		}
	}
}

// object is entries for known names. A name that is nearly one of them is a typo, and any other is somebody's own.
func (r *reader) object(m member, known []string, read func(member)) {
	r.entries(m, func(entry member) {
		if slices.Contains(known, entry.name) {
			read(entry)
		} else if nearest := spelling.Nearest(entry.name, known); nearest != "" {
			r.fail(entry, "the member %.80q is unknown; did you mean %q?", entry.name, nearest)
		} else if !strings.HasPrefix(entry.name, "$") {
			cause := fmt.Sprintf("the member %.80q is unknown; it is kept, and has no effect", entry.name)
			r.unknown = append(r.unknown, &input.Error{Path: r.path, Line: r.line(entry.Value), Cause: cause})
		}
	})
}

// list reads each item of a list. The result is not nil.
func list[T any](r *reader, m member, read func(member) T) []T {
	items := []T{}
	if r.is(m, '[') {
		array, _ := m.Value.Value.(*hujson.Array)
		for i := 0; i < len(array.Elements) && r.err == nil; i++ {
			items = append(items, read(member{m.name, &array.Elements[i]}))
		}
	}
	return items
}

// once refuses an id that has been seen, in any case, since ids become parts of file names.
func (r *reader) once(at member, what, id string, lines map[string]int) {
	if line, seen := lines[strings.ToLower(id)]; seen {
		r.fail(at, "the %s %.80q is already on line %d", what, id, line)
	}
	lines[strings.ToLower(id)] = r.line(at.Value)
}
