package persistence

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"unicode"
	"unicode/utf8"

	"cueline/internal/sys/parallel"
)

const (
	windowBytes = 256 << 10
	endOfText   = -1
	badEncoding = "these bytes are neither UTF-8 nor UTF-16 with a byte-order mark; save the file as UTF-8"
)

// problem is a refusal at an offset in the text.
type problem struct {
	offset int64
	cause  string
	limit  bool
}

func (f *problem) Error() string { return f.cause }

// scanner reads JSON tokens through a sliding window. The JSON libraries that
// take comments and trailing commas are too slow for a million keys.
//
// The first error sticks and ends the text, so callers check once, at the end.
type scanner struct {
	window []byte
	pos    int
	base   int64 // the offset of window[0]
	refill func(into []byte) (int, error)
	err    error
	depth  int
	// unescaped holds the last string that had escapes.
	unescaped []byte
}

func newScanner(ctx context.Context, src source) scanner {
	text, read := src.text(), 0
	return scanner{
		window: make([]byte, 0, min(src.size+64, windowBytes)),
		refill: func(into []byte) (int, error) {
			if err := ctx.Err(); err != nil {
				return 0, err
			}
			n, err := text.Read(into)
			read += n
			parallel.Report(ctx, min(float64(read)/float64(src.size+1), 1))
			return n, err
		},
	}
}

func (s *scanner) offset() int64 { return s.base + int64(s.pos) }

func (s *scanner) stop(err error) {
	if s.err == nil {
		s.err = err
	}
	s.pos, s.refill = len(s.window), nil
}

func (s *scanner) failAt(offset int64, cause string) { s.stop(&problem{offset: offset, cause: cause}) }

func (s *scanner) overLimit(offset int64, cause string) { s.stop(&problem{offset, cause, true}) }

// more drops the window up to pos and reads on. It reports whether text was added.
func (s *scanner) more() bool {
	if s.refill == nil {
		return false
	}
	s.base += int64(s.pos)
	s.window = slices.Grow(s.window[:copy(s.window, s.window[s.pos:])], 64)
	s.pos = 0
	n, err := s.refill(s.window[len(s.window):cap(s.window)])
	s.window = s.window[:len(s.window)+n]
	if errors.Is(err, io.EOF) {
		s.refill = nil
	} else if err != nil {
		s.stop(err)
		return false
	}
	return n > 0
}

// ahead returns the text from pos: at least n bytes of it, unless it ends sooner.
func (s *scanner) ahead(n int) []byte {
	for len(s.window)-s.pos < n {
		if !s.more() {
			break
		}
	}
	return s.window[s.pos:]
}

// peek passes whitespace and comments, and returns the next byte or endOfText.
func (s *scanner) peek() int {
	if s.pos < len(s.window) && s.window[s.pos]-'!' <= '~'-'!' && s.window[s.pos] != '/' {
		return int(s.window[s.pos])
	}
	return s.peekPastSpace()
}

func (s *scanner) peekPastSpace() int {
	for {
		window, pos := s.window, s.pos
		for pos < len(window) && isSpace(window[pos]) {
			pos++
		}
		s.pos = pos
		switch {
		case pos == len(window):
			if !s.more() {
				return endOfText
			}
		case window[pos]-'!' > '~'-'!' && s.skipRareSpace():
		case s.window[s.pos] != '/' || !s.skipComment() && s.err == nil:
			return int(s.window[s.pos])
		}
	}
}

func isSpace(b byte) bool { return b == ' ' || b == '\n' || b == '\r' || b == '\t' }

// skipRareSpace passes such whitespace as text copied from a web page has.
func (s *scanner) skipRareSpace() bool {
	char, size := utf8.DecodeRune(s.ahead(utf8.UTFMax))
	if size > 0 && !unicode.IsSpace(char) && char != '\uFEFF' {
		return false
	}
	s.pos += size
	return true
}

func (s *scanner) skipComment() bool {
	block := bytes.HasPrefix(s.ahead(2), []byte("/*"))
	if !block && !bytes.HasPrefix(s.ahead(2), []byte("//")) {
		return false
	}
	start := s.offset()
	for s.pos += 2; ; {
		text := s.ahead(utf8.UTFMax)
		char, size := utf8.DecodeRune(text)
		switch {
		case size == 0 && block:
			s.failAt(start, "this comment is never closed")
			return true
		case size == 0, !block && (char == '\n' || char == '\r'):
			return true
		case char == utf8.RuneError && size == 1:
			s.failAt(s.offset(), badEncoding)
			return true
		case block && bytes.HasPrefix(text, []byte("*/")):
			s.pos += 2
			return true
		}
		s.pos += size
	}
}

// take passes the next byte if it is b.
func (s *scanner) take(b byte) bool {
	if s.peek() != int(b) {
		return false
	}
	s.pos++
	return true
}

// word passes true, false or null if it comes next.
func (s *scanner) word(w string) bool {
	if s.peek() != int(w[0]) || !bytes.HasPrefix(s.ahead(len(w)), []byte(w)) {
		return false
	}
	s.pos += len(w)
	return true
}

// open passes the bracket of an object or a list.
func (s *scanner) open() {
	s.depth++
	if s.depth > MaxDepth {
		s.overLimit(s.offset(), "nesting is over the limit of 64 deep")
		return
	}
	s.pos++
}

// next reports whether another item comes before the closing bracket. It allows a trailing comma.
func (s *scanner) next(first bool, closing byte) bool {
	separated := first || s.take(',')
	if s.take(closing) {
		s.depth--
		return false
	}
	if !separated {
		s.unexpected(fmt.Sprintf("a comma or %c", closing))
	}
	return s.err == nil
}

// unexpected refuses whatever comes next.
func (s *scanner) unexpected(wanted string) {
	s.peek()
	text := s.ahead(len("-Infinity"))
	char, size := utf8.DecodeRune(text)
	cause := fmt.Sprintf("expected %s, but found %q", wanted, char)
	switch {
	case size == 0:
		cause = "the file ends where " + wanted + " should be; it may be cut off"
	case char == 0 || char == utf8.RuneError:
		cause = badEncoding
	case bytes.HasPrefix(text, []byte("<<<<<<<")):
		cause = "this is a git conflict marker; settle the conflict, or merge with `cueline merge`"
	case bytes.HasPrefix(text, []byte("```")):
		cause = "this is a Markdown fence; remove it, and the one at the end"
	case namesNoFiniteNumber(text):
		cause = notFinite
	}
	s.failAt(s.offset(), cause)
}
