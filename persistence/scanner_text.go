package persistence

import (
	"encoding/binary"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

const stringTooLong = "a string is over the limit of 1 MiB"

// plainRun returns how many leading bytes need no escape in a JSON string.
func plainRun(text []byte) int {
	const ones, highs = 0x0101010101010101, 0x8080808080808080
	n := 0
	for ; n+8 <= len(text); n += 8 {
		// Eight at a time: a high bit marks a byte that may be special.
		w := binary.LittleEndian.Uint64(text[n:])
		if (w|(w-ones*' ')|((w^ones*'"')-ones)|((w^ones*'\\')-ones))&highs != 0 {
			break
		}
	}
	for n < len(text) && isPlain(text[n]) {
		n++
	}
	return n
}

func isPlain(b byte) bool { return b >= ' ' && b < utf8.RuneSelf && b != '"' && b != '\\' }

// quoted reads the string at pos. The bytes last until the scanner moves on.
func (s *scanner) quoted() []byte {
	text := s.window[s.pos+1:]
	if n := plainRun(text); n < len(text) && text[n] == '"' && n <= MaxStringBytes {
		s.pos += n + 2
		return text[:n]
	}
	start := s.offset()
	s.pos++
	s.unescaped = s.unescaped[:0]
	for s.err == nil {
		text = s.ahead(len(`\uD83D\uDE00`))
		char, size := utf8.DecodeRune(text)
		switch n := plainRun(text); {
		case len(s.unescaped) > MaxStringBytes:
			s.overLimit(start, stringTooLong)
		case size == 0:
			s.failAt(start, "the file ends inside this string; it may be cut off")
		case char == '"':
			s.pos++
			return s.unescaped
		case char == '\\':
			s.unescape(text)
		case char == '\n' || char == '\r':
			s.failAt(start, "this string is not closed on its line")
		case char == 0 || char == utf8.RuneError && size == 1:
			s.failAt(s.offset(), badEncoding)
		case char < ' ':
			s.failAt(s.offset(), "a control character in a string must be escaped, as in \\t")
		default:
			size = max(size, n)
			s.unescaped = append(s.unescaped, text[:size]...)
			s.pos += size
		}
	}
	return nil
}

func (s *scanner) unescape(text []byte) {
	if len(text) >= 2 {
		if i := strings.IndexByte(`"\/bfnrt`, text[1]); i >= 0 {
			s.unescaped = append(s.unescaped, "\"\\/\b\f\n\r\t"[i])
			s.pos += 2
			return
		}
	}
	char, size := hexEscape(text), 6
	if char < 0 {
		s.failAt(s.offset(), `this is no JSON escape; write a backslash as \\`)
		return
	}
	if utf16.IsSurrogate(char) {
		char, size = utf16.DecodeRune(char, hexEscape(text[6:])), 12
		if char == utf8.RuneError {
			s.failAt(s.offset(), "this escape is half of a character")
			return
		}
	}
	s.unescaped = utf8.AppendRune(s.unescaped, char)
	s.pos += size
}

// hexEscape returns the value of a leading \uXXXX, or -1.
func hexEscape(text []byte) rune {
	if len(text) < 6 || text[0] != '\\' || text[1] != 'u' {
		return -1
	}
	unit, err := strconv.ParseUint(string(text[2:6]), 16, 16)
	if err != nil {
		return -1
	}
	return rune(unit)
}
