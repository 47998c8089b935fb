package persistence

import (
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"cueline/doc"
)

// writer builds JSON text. It refuses what the reader would refuse.
type writer struct {
	// version is that of the file.
	version int
	text    []byte
	err     error
	// discard marks a writer whose text nobody reads.
	discard bool
	// started is true if the open object or list has an item already.
	started bool
	// Each bit of tall records, for one depth, that items are on lines of their own.
	tall  uint64
	depth int
	// unknown holds the unknown members of the owner being written, and in is
	// the path from it to the open object, kept only while there are some.
	unknown []doc.Member
	in      string
}

func (w *writer) open(bracket byte) {
	w.text = append(w.text, bracket)
	w.depth, w.tall, w.started = w.depth+1, w.tall<<1, false
}

func (w *writer) openTall(bracket byte) {
	w.open(bracket)
	w.tall |= 1
}

func (w *writer) close(bracket byte) {
	w.depth--
	if w.tall&1 != 0 && w.started {
		w.newline()
	}
	w.text = append(w.text, bracket)
	w.tall, w.started = w.tall>>1, true
}

func (w *writer) newline() {
	w.text = append(w.text, "\n                "[:1+2*w.depth]...)
}

// item starts a list's item.
func (w *writer) item() {
	switch {
	case w.tall&1 != 0:
		if w.started {
			w.text = append(w.text, ',')
		}
		w.newline()
	case w.started:
		w.text = append(w.text, ',', ' ')
	}
	w.started = true
}

// name starts a member of the format, whose name needs no escapes.
func (w *writer) name(name string) {
	w.item()
	w.text = append(append(append(w.text, '"'), name...), '"', ':', ' ')
}

func (w *writer) foreignName(name string) {
	w.item()
	w.text = append(appendQuoted(w.text, name), ':', ' ')
}

// owner writes an object that keeps its own unknown members.
func (w *writer) owner(tall bool, unknown []doc.Member, members func()) {
	outer, outerIn := w.unknown, w.in
	w.unknown, w.in = unknown, ""
	w.braces(tall, members)
	w.unknown, w.in = outer, outerIn
}

// object writes an object inside an owner, a step further along the path.
func (w *writer) object(step string, tall bool, members func()) {
	outer := w.in
	if len(w.unknown) > 0 {
		w.in = w.pathTo(step)
	}
	w.braces(tall, members)
	w.in = outer
}

func (w *writer) braces(tall bool, members func()) {
	w.open('{')
	if tall {
		w.tall |= 1
	}
	members()
	for _, m := range w.unknown {
		if m.In == w.in {
			w.foreignName(m.Name)
			w.text = append(w.text, m.JSON...)
		}
	}
	w.close('}')
}

// optional writes an object member if it is needed, or holds something unknown.
func (w *writer) optional(name string, needed, tall bool, members func()) {
	if needed || w.holdsUnknown(name) {
		w.name(name)
		w.object(name, tall, members)
	}
}

// holdsUnknown reports whether something unknown was in or below that object member.
func (w *writer) holdsUnknown(name string) bool {
	if len(w.unknown) == 0 {
		return false
	}
	path := w.pathTo(name) + "."
	return slices.ContainsFunc(w.unknown, func(m doc.Member) bool { return strings.HasPrefix(m.In+".", path) })
}

// objects writes a list of n objects inside an owner, unless it is empty.
func (w *writer) objects(name string, n int, tall bool, members func(i int)) {
	if n > 0 {
		w.list(name, n, tall, func(i int) { w.object(name+"."+strconv.Itoa(i), false, func() { members(i) }) })
	}
}

func (w *writer) list(name string, n int, tall bool, item func(i int)) {
	w.name(name)
	w.open('[')
	if tall {
		w.tall |= 1
	}
	for i := range n {
		w.item()
		item(i)
	}
	w.close(']')
}

func (w *writer) pathTo(step string) string { return strings.TrimPrefix(w.in+"."+step, ".") }

func (w *writer) quoted(s string) {
	if len(s) > MaxStringBytes {
		w.err = errors.New(stringTooLong)
	}
	w.text = appendQuoted(w.text, s)
}

func (w *writer) textMember(name, s string) {
	w.name(name)
	w.quoted(s)
}

func (w *writer) optionalText(name, s string) {
	if s != "" {
		w.textMember(name, s)
	}
}

func (w *writer) flag(name string, set bool) {
	if set {
		w.name(name)
		w.text = append(w.text, "true"...)
	}
}

func (w *writer) frame(name string, frame int) {
	if frame < -doc.MaxFrame || frame > doc.MaxFrame {
		w.err = errors.New("frame " + strconv.Itoa(frame) + " is beyond the limit")
	}
	w.name(name)
	w.text = strconv.AppendInt(w.text, int64(frame), 10)
}

func (w *writer) numberMember(name string, f float64) {
	w.name(name)
	w.number(f)
}

var shortExponent = strings.NewReplacer("e-0", "e-", "e+", "e")

// number writes the shortest text that reads back as f.
func (w *writer) number(f float64) {
	switch size := math.Abs(f); {
	case size < 1e15 && f == math.Trunc(f):
		w.text = strconv.AppendInt(w.text, int64(f), 10)
	case size >= 1e-6 && size < 1e21:
		w.text = strconv.AppendFloat(w.text, f, 'f', -1, 64)
	case size <= math.MaxFloat64:
		w.text = append(w.text, shortExponent.Replace(strconv.FormatFloat(f, 'e', -1, 64))...)
	default:
		w.err = errors.New("a number is not finite")
	}
}

func (w *writer) numbers(name string, numbers ...float64) {
	w.list(name, len(numbers), false, func(i int) { w.number(numbers[i]) })
}

// named writes each number under its name.
func (w *writer) named(names []string, numbers ...float64) {
	for i, f := range numbers {
		w.numberMember(names[i], f)
	}
}

func appendQuoted(text []byte, s string) []byte {
	start := len(text) + 1
	text = append(append(text, '"'), s...)
	if plainRun(text[start:]) == len(s) {
		return append(text, '"')
	}
	text = text[:start]
	for _, char := range s { // what is not UTF-8 comes as the replacement character
		if i := strings.IndexRune("\"\\\n\r\t", char); i >= 0 {
			text = append(text, '\\', `"\nrt`[i])
		} else if char < ' ' {
			text = append(text, '\\', 'u', '0', '0', '0'+byte(char>>4), "0123456789abcdef"[char&15])
		} else {
			text = utf8.AppendRune(text, char)
		}
	}
	return append(text, '"')
}
