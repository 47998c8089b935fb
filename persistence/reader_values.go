package persistence

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strings"

	"cueline/doc"
)

func (r *reader) wrongKind(wanted string) {
	at := r.nextOffset()
	var found string
	switch next := r.peek(); {
	case next == '"':
		found = "a string"
	case next == '{':
		found = "an object"
	case next == '[':
		found = "a list"
	case startsNumber(next):
		found = "a number"
	case r.word("true"), r.word("false"):
		found = "a flag"
	case r.word("null"):
		found = "null"
	default:
		r.unexpected(wanted)
		return
	}
	r.failAt(at, fmt.Sprintf("%q has %s where %s should be", r.member, found, wanted))
}

// textBytes reads a string whose bytes last until the reader moves on.
func (r *reader) textBytes() []byte {
	if r.peek() == '"' {
		return r.quoted()
	}
	if !r.word("null") {
		r.wrongKind("a string")
	}
	return nil
}

func (r *reader) text() string { return string(r.textBytes()) }

func (r *reader) flag() bool {
	if r.word("true") {
		return true
	}
	if !r.word("false") && !r.word("null") {
		r.wrongKind("true or false")
	}
	return false
}

func (r *reader) optionalFlag() (value, present bool) {
	if r.word("null") {
		return false, false
	}
	return r.flag(), true
}

// optionalNumber also takes a number in quotes.
func (r *reader) optionalNumber() (value float64, present bool) {
	switch next := r.peek(); {
	case startsNumber(next):
		value, _ = r.numeral()
	case next == '"':
		at, text := r.offset(), bytes.TrimSpace(r.quoted())
		var n int
		value, n = parseNumber(text)
		if math.IsInf(value, 0) || n == 0 && namesNoFiniteNumber(text) {
			r.failAt(at, notFinite)
		} else if n == 0 || n < len(text) {
			r.failAt(at, fmt.Sprintf("%q has the string %.40q where a number should be", r.member, text))
		}
	case r.word("null"):
		return 0, false
	default:
		r.wrongKind("a number")
	}
	return value, true
}

// number refuses null, which is how JavaScript and others write a number that is not finite.
func (r *reader) number() float64 {
	at := r.nextOffset()
	value, present := r.optionalNumber()
	r.require(at, present)
	return value
}

func (r *reader) require(at int64, present bool) {
	if !present {
		r.failAt(at, fmt.Sprintf("%q has null where a number should be", r.member))
	}
}

func (r *reader) optionalFrame() (frame int, present bool) {
	at := r.nextOffset()
	value, present := r.optionalNumber()
	switch {
	case value == math.Trunc(value) && math.Abs(value) <= doc.MaxFrame:
	case !strings.Contains(strings.ToLower(r.member), "frame"):
		r.failAt(at, fmt.Sprintf("%q is %v, but should be a whole number within ±%d", r.member, value, doc.MaxFrame))
	case value != math.Trunc(value):
		r.failAt(at, fmt.Sprintf("%q is %v, but frames are whole numbers", r.member, value))
	}
	return r.frameWithinLimit(at, value), present
}

func (r *reader) frame() int {
	at := r.nextOffset()
	frame, present := r.optionalFrame()
	r.require(at, present)
	return frame
}

func (r *reader) frameWithinLimit(at int64, frame float64) int {
	if !(math.Abs(frame) <= doc.MaxFrame) {
		r.overLimit(at, fmt.Sprintf("frame %.10g is beyond the limit of ±%d", frame, doc.MaxFrame))
		return 0
	}
	return int(frame)
}

// triple reads a vector or a rotator.
func (r *reader) triple(names []string) (numbers doc.Channels, present bool) {
	present = r.object(r.member, names, func(name string) { numbers[slices.Index(names, name)] = r.number() })
	return numbers, present
}

// numbers reads a list of at most len(into) numbers.
func (r *reader) numbers(into []float64) {
	r.list(len(into), func(i int) { into[min(i, len(into)-1)] = r.number() })
}

// isEnum reports whether text is that name in any case, with or without a qualifier.
func isEnum(text, name string) bool {
	text = strings.TrimSpace(text)
	return strings.EqualFold(text, name) || len(text) >= len(name)+2 &&
		text[len(text)-len(name)-2:len(text)-len(name)] == "::" && strings.EqualFold(text[len(text)-len(name):], name)
}

// readEnum returns the proper spelling of a known name, and any other as it is.
func readEnum[E ~string](r *reader, known []E) E {
	text := r.text()
	for _, name := range known {
		if isEnum(text, string(name)) {
			return name
		}
	}
	r.strange = r.strange || text != ""
	return E(text)
}
