package asset

import (
	"bytes"
	"fmt"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// plainJSON undoes what editors and exporters do to JSON: byte-order marks,
// UTF-16, padding with zeros, comments and trailing commas. Lines and columns stay put.
func plainJSON(data []byte) ([]byte, error) {
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return nil, fmt.Errorf("is not valid UTF-16: %w", err)
	}
	text := bytes.TrimRight(data, "\x00")
	comma := -1 // a comma that nothing has followed yet
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case ' ', '\t', '\r', '\n':
			continue
		case ',':
			comma = i
			continue
		case '/':
			n := commentLength(text[i:])
			if n == 0 {
				return text, nil // the parser names the error
			}
			blank(text[i : i+n])
			i += n - 1
			continue
		case '"':
			i = endOfString(text, i)
		case '}', ']':
			if comma >= 0 {
				text[comma] = ' '
			}
		}
		comma = -1
	}
	return text, nil
}

// commentLength returns the length of the comment that starts text, or 0.
func commentLength(text []byte) int {
	if bytes.HasPrefix(text, []byte("//")) {
		line, _, _ := bytes.Cut(text, []byte("\n"))
		return len(line)
	}
	if rest, ok := bytes.CutPrefix(text, []byte("/*")); ok {
		if inside, _, closed := bytes.Cut(rest, []byte("*/")); closed {
			return len(inside) + len("/**/")
		}
	}
	return 0
}

func blank(text []byte) {
	for i, b := range text {
		if b != '\n' {
			text[i] = ' '
		}
	}
}
