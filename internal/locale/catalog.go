// Package locale keeps the translations of lines in gettext's PO files, and finds their voices.
package locale

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Catalog is what a PO file holds. One that Open returned is shared, and must not be changed.
type Catalog struct {
	// entries has the header first.
	entries []*entry
	// trailer is the comments after the last entry.
	trailer []string
	crlf    bool
	// byContext holds the entries that are not obsolete, by the context of their keys.
	byContext map[string][]*entry
}

// message is what tells one entry from all others.
type message struct{ context, source string }

// key is the same for messages that differ only as a text does after passing through another program: in how its accents are
// encoded, or in the kind of its spaces.
func (m message) key() message {
	source := strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Zs, r) {
			return ' '
		}
		return r
	}, m.source)
	return message{norm.NFC.String(m.context), norm.NFC.String(strings.TrimSpace(source))}
}

type entry struct {
	message
	translation string
	// previous is the source that a fuzzy translation was made for.
	previous string
	// comments are the translator's and the references, as whole lines. Notes are the extracted comments.
	comments, notes, flags []string
	obsolete               bool
	// text is the entry as the file has it, so that one that does not change keeps its layout. It is nil once it has.
	text []string
}

const fuzzyFlag = "fuzzy"

func (e *entry) isFuzzy() bool  { return slices.Contains(e.flags, fuzzyFlag) }
func (e *entry) isHeader() bool { return e.message == message{} && !e.obsolete }

func (e *entry) setFuzzy(fuzzy bool) {
	e.flags, e.text = slices.DeleteFunc(e.flags, func(flag string) bool { return flag == fuzzyFlag }), nil
	if fuzzy {
		e.flags = slices.Insert(e.flags, 0, fuzzyFlag)
	} else {
		e.previous = ""
	}
}

func (c *Catalog) index() {
	c.byContext = make(map[string][]*entry, len(c.entries))
	for _, e := range c.entries {
		if !e.obsolete {
			context := e.key().context
			c.byContext[context] = append(c.byContext[context], e)
		}
	}
}

// State says whether a line's translation can be used.
type State int

// The states.
const (
	Translated State = iota
	Missing
	// Fuzzy is a translation that is marked for review.
	Fuzzy
	// Outdated is a translation of the line as it once was.
	Outdated
)

func (s State) String() string {
	return [...]string{"translated", "not translated", "fuzzy", "out of date"}[s]
}

// Translation is what a catalog has for a line.
type Translation struct {
	Text  string
	State State
	// Previous is the text that it was made for, if that is known and is not the line's.
	Previous string
}

// Find returns the translation of a line.
func (c *Catalog) Find(l Line) Translation {
	found, wanted := Translation{State: Missing}, l.message().key()
	for _, e := range c.byContext[wanted.context] {
		text, matches := composed(strings.TrimSpace(e.translation)), e.key() == wanted
		switch {
		case matches && text == "":
			return Translation{State: Missing}
		case matches && e.isFuzzy():
			return Translation{text, Fuzzy, e.previous}
		case matches:
			return Translation{Text: text}
		case text != "" && found.State == Missing:
			found = Translation{text, Outdated, e.source}
		}
	}
	return found
}

// composed joins letters with their separate accents, which games' fonts often misplace.
// Text with none stays as it is, since NFC would also replace variant forms of Han characters.
func composed(text string) string {
	if joined := norm.NFC.String(text); utf8.RuneCountInString(joined) < utf8.RuneCountInString(text) {
		return joined
	}
	return text
}

// Counts holds a number of lines for each State.
type Counts [Outdated + 1]int

// String is as in "3 translated, 1 fuzzy".
func (c Counts) String() string {
	var parts []string
	for state, count := range c {
		if count > 0 {
			parts = append(parts, fmt.Sprint(count, " ", State(state)))
		}
	}
	if parts == nil {
		return "no lines"
	}
	return strings.Join(parts, ", ")
}
