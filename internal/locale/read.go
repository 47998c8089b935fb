package locale

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"cueline/internal/sys/input"
)

var declaredCharset = regexp.MustCompile(`(?i)("Content-Type:[^\n]*charset=)([\w.:-]+)`)

// decode returns a file as UTF-8: by its byte-order mark, or else by the charset that it declares.
func decode(data []byte) (string, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	declared := declaredCharset.FindSubmatch(text)
	if err != nil || !bytes.Equal(text, data) || declared == nil || isASCII(data) {
		return string(text), err
	}
	name := string(declared[2])
	charset, err := htmlindex.Get(name)
	switch {
	case charset == unicode.UTF8, name == "CHARSET": // the latter is a template's
		return string(data), nil
	case err != nil:
		return "", fmt.Errorf("declares the unknown charset %.40q; save it as UTF-8", name)
	case utf8.Valid(data):
		return "", fmt.Errorf("declares the charset %s, but its text is UTF-8; write charset=UTF-8 in its header", name)
	}
	text, err = charset.NewDecoder().Bytes(data)
	return string(text), err
}

func isASCII(data []byte) bool {
	return !bytes.ContainsFunc(data, func(r rune) bool { return r >= utf8.RuneSelf })
}

// parse reads the content of a PO file. The path is for its errors.
func parse(path string, data []byte) (*Catalog, error) {
	text, err := decode(data)
	if err != nil {
		return nil, &input.Error{Path: path, Cause: err.Error()}
	}
	p := parser{catalog: &Catalog{crlf: strings.Contains(text, "\r\n")}, entry: new(entry), lines: map[message]int{}}
	for line := range strings.Lines(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)) {
		p.line++
		if err := p.read(strings.TrimSuffix(line, "\n")); err != nil {
			return nil, &input.Error{Path: path, Line: p.line, Cause: err.Error()}
		}
	}
	if p.keyword == "" {
		p.catalog.trailer = p.entry.text
	} else if err := p.finish(); err != nil {
		return nil, &input.Error{Path: path, Line: p.line, Cause: err.Error()}
	}
	p.catalog.index()
	return p.catalog, nil
}

type parser struct {
	catalog *Catalog
	line    int
	// lines holds where each message starts.
	lines map[message]int

	entry *entry
	start int
	// keyword is the entry's latest, and parts its strings so far.
	keyword string
	parts   []string
	// previous is the lines of the entry's previous source.
	previous   []string
	inPrevious bool
}

var keywordAtStart = regexp.MustCompile(`^(msgctxt|msgid_plural|msgid|msgstr\[\d+\]|msgstr)[\s\p{Zs}]*("|$)`)

func (p *parser) read(line string) (err error) {
	if !utf8.ValidString(line) {
		return errors.New("the text is not UTF-8; save it as UTF-8")
	} else if strings.ContainsRune(line, 0) {
		return errors.New("the text has a NUL character; delete it, or if the file is UTF-16, save it as UTF-8")
	}
	rest, obsolete := strings.CutPrefix(strings.TrimSpace(line), "#~")
	if rest = strings.TrimSpace(rest); obsolete && strings.HasPrefix(rest, "|") {
		rest = "#" + rest
	}
	switch {
	case rest == "":
		return nil
	case rest[0] == '#':
		err = p.comment(rest)
	case rest[0] == '"' && p.keyword != "":
		err = p.add(rest, obsolete)
	default:
		err = p.field(rest, obsolete)
	}
	p.entry.text = append(p.entry.text, line)
	return err
}

func (p *parser) comment(line string) error {
	if p.keyword != "" {
		if err := p.finish(); err != nil {
			return err
		}
	}
	e, rest := p.entry, strings.TrimSpace(line[min(2, len(line)):])
	switch line[:min(2, len(line))] {
	case "#.":
		e.notes = append(e.notes, rest)
	case "#,":
		e.flags = append(e.flags, strings.FieldsFunc(rest, func(r rune) bool { return r == ',' })...)
		for i := range e.flags {
			e.flags[i] = strings.TrimSpace(e.flags[i])
		}
	case "#|":
		if keyword := keywordAtStart.FindStringSubmatch(rest); keyword != nil {
			p.inPrevious, rest = keyword[1] == "msgid", rest[len(keyword[1]):]
		}
		if parts, err := unquote(rest); err == nil && p.inPrevious { // it is only a comment
			p.previous = append(p.previous, parts...)
		}
	default:
		e.comments = append(e.comments, line)
	}
	return nil
}

func (p *parser) field(line string, obsolete bool) error {
	match := keywordAtStart.FindStringSubmatch(line)
	if match == nil {
		return fmt.Errorf("expected msgctxt, msgid or msgstr with a text in straight quotes, but found %.40q", line)
	}
	keyword, store := match[1], p.store
	if p.isComplete() && !strings.HasPrefix(keyword, "msgstr") {
		store = p.finish
	}
	if err := store(); err != nil {
		return err
	}
	if !mayFollow(p.keyword, keyword) {
		return fmt.Errorf("%s is out of place; an entry is a msgctxt, a msgid and a msgstr, in that order", keyword)
	} else if p.keyword == "" {
		p.start, p.entry.obsolete = p.line, obsolete
	}
	p.keyword = keyword
	return p.add(line[len(keyword):], obsolete)
}

func mayFollow(before, keyword string) bool {
	switch keyword {
	case "msgctxt":
		return before == ""
	case "msgid":
		return before == "" || before == "msgctxt"
	case "msgid_plural", "msgstr":
		return before == "msgid"
	}
	return before == "msgid_plural" || strings.HasPrefix(before, "msgstr[")
}

func (p *parser) isComplete() bool { return strings.HasPrefix(p.keyword, "msgstr") }

func (p *parser) add(quoted string, obsolete bool) error {
	if obsolete != p.entry.obsolete {
		return errors.New("only a part of the entry is marked as obsolete with #~")
	}
	parts, err := unquote(quoted)
	p.parts = append(p.parts, parts...)
	return err
}

// store gives the entry the text of its latest keyword.
func (p *parser) store() error {
	text := strings.Join(p.parts, "")
	if p.keyword != "" && p.parts == nil {
		return fmt.Errorf("the %s before this has no text", p.keyword)
	} else if !utf8.ValidString(text) {
		return fmt.Errorf("the escapes of the %s before this are not UTF-8", p.keyword)
	}
	switch p.parts = nil; p.keyword {
	case "msgctxt":
		p.entry.context = text
	case "msgid":
		p.entry.source = text
	case "msgstr", "msgstr[0]":
		p.entry.translation = text
	}
	return nil
}

func (p *parser) finish() error {
	if err := p.store(); err != nil {
		return err
	}
	if !p.isComplete() {
		p.line = p.start
		return errors.New("the entry has no msgstr")
	}
	if e := p.entry; !e.obsolete {
		if first, repeated := p.lines[e.message]; repeated {
			p.line = p.start
			return fmt.Errorf("the entry repeats the one on line %d; delete one of them", first)
		}
		p.lines[e.message] = p.start
	}
	p.entry.previous = strings.Join(p.previous, "")
	p.catalog.entries = append(p.catalog.entries, p.entry)
	p.entry, p.keyword, p.previous, p.inPrevious = new(entry), "", nil, false
	return nil
}

var numericEscape = regexp.MustCompile(`^\\([0-7]{1,3}|x[[:xdigit:]]{1,2})`)

// unquote returns the strings of a line, which are written as in C.
func unquote(line string) (parts []string, err error) {
	for line = strings.TrimSpace(line); line != "" && line[0] != '#'; line = strings.TrimSpace(line[1:]) {
		if line[0] != '"' {
			return nil, fmt.Errorf(`%.40q is outside the quotes; write a quote within a text as \"`, line)
		}
		var text []byte
		for line = line[1:]; !strings.HasPrefix(line, `"`); {
			b, size, err := nextByte(line)
			if err != nil {
				return nil, err
			}
			text, line = append(text, b), line[size:]
		}
		parts = append(parts, string(text))
	}
	return parts, nil
}

// nextByte returns the first byte that a string's text stands for, and how many it takes.
func nextByte(text string) (b byte, size int, err error) {
	switch {
	case text == "" || text == `\`:
		return 0, 0, errors.New("the text has no closing quote")
	case text[0] != '\\':
		return text[0], 1, nil
	}
	if i := strings.IndexByte(`ntrabfv\"`, text[1]); i >= 0 {
		return "\n\t\r\a\b\f\v\\\""[i], 2, nil
	}
	escape := numericEscape.FindString(text)
	value, err := strconv.ParseUint(strings.Replace(escape, `\`, "0", 1), 0, 8)
	if err != nil {
		return 0, 0, fmt.Errorf(`%.2s is no escape; write a backslash as \\`, text)
	}
	return byte(value), len(escape), nil
}
