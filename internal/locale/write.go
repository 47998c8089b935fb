package locale

import (
	"fmt"
	"slices"
	"strings"
)

// Bytes returns the catalog as a PO file in UTF-8.
func (c *Catalog) Bytes() []byte {
	var blocks []string
	for _, e := range c.entries {
		blocks = append(blocks, strings.Join(e.lines(), "\n")+"\n")
	}
	if c.trailer != nil {
		blocks = append(blocks, strings.Join(c.trailer, "\n")+"\n")
	}
	text := strings.Join(blocks, "\n")
	if c.crlf {
		text = strings.ReplaceAll(text, "\n", "\r\n")
	}
	return []byte(text)
}

func (e *entry) lines() []string {
	if e.text != nil {
		return e.text
	}
	var lines, references []string
	for _, comment := range e.comments {
		if strings.HasPrefix(comment, "#:") {
			references = append(references, comment)
		} else {
			lines = append(lines, comment)
		}
	}
	for _, note := range e.notes {
		lines = append(lines, "#. "+note)
	}
	lines = append(lines, references...)
	if len(e.flags) > 0 {
		lines = append(lines, "#, "+strings.Join(e.flags, ", "))
	}
	prefix, previousPrefix := "", "#| "
	if e.obsolete {
		prefix, previousPrefix = "#~ ", "#~| "
	}
	if e.previous != "" {
		lines = append(lines, field(previousPrefix, "msgid", e.previous)...)
	}
	if e.context != "" {
		lines = append(lines, field(prefix, "msgctxt", e.context)...)
	}
	return slices.Concat(lines, field(prefix, "msgid", e.source), field(prefix, "msgstr", e.translation))
}

var escapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\t", `\t`, "\r", `\r`, "\a", `\a`, "\b", `\b`, "\f", `\f`, "\v", `\v`)

// field writes a text of several rows as gettext does, with a string for each.
func field(prefix, keyword, text string) []string {
	quoted := func(text string) string { return `"` + escapes.Replace(text) + `"` }
	if !strings.Contains(text, "\n") {
		return []string{prefix + keyword + " " + quoted(text)}
	}
	lines := []string{prefix + keyword + ` ""`}
	for row := range strings.Lines(text) {
		lines = append(lines, prefix+quoted(row))
	}
	return lines
}

// newHeader has the fields that msgfmt asks for. It has no date, so that the same lines give the same file.
const newHeader = `Project-Id-Version: 
PO-Revision-Date: 
Last-Translator: 
Language-Team: 
Language: %s
MIME-Version: 1.0
Content-Type: text/plain; charset=UTF-8
Content-Transfer-Encoding: 8bit
`

// declare has the catalog start with a header that says UTF-8. A new header names the language.
func (c *Catalog) declare(code string) {
	header := &entry{translation: fmt.Sprintf(newHeader, strings.ReplaceAll(code, "-", "_"))}
	if i := slices.IndexFunc(c.entries, (*entry).isHeader); i >= 0 {
		header = c.entries[i]
		c.entries = slices.Delete(c.entries, i, i+1)
	}
	c.entries = slices.Insert(c.entries, 0, header)
	const contentType = "Content-Type: text/plain; charset=UTF-8\n"
	if strings.Contains(strings.ToLower(header.translation), "charset=utf-8") {
		return
	}
	fields := slices.DeleteFunc(slices.Collect(strings.Lines(header.translation)), func(field string) bool {
		return strings.HasPrefix(strings.ToLower(field), "content-type:")
	})
	header.translation, header.text = contentType+strings.Join(fields, ""), nil
}
