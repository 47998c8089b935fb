package persistence

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"io"
	"slices"
	"unicode/utf16"
	"unicode/utf8"
)

// source is a file that can be read again. That lets the reader keep no line
// count and hold no more than a window of the text.
type source struct {
	data io.ReaderAt
	size int64
}

// text returns the file as UTF-8, with no byte-order mark. Offsets count its bytes.
func (s source) text() io.Reader {
	var head [3]byte
	n, _ := s.data.ReadAt(head[:], 0) // a failure comes again with the next read
	after := func(mark int64) io.Reader { return io.NewSectionReader(s.data, mark, s.size-mark) }
	switch mark := string(head[:n]); {
	case mark == "\xEF\xBB\xBF":
		return after(3)
	case n >= 2 && mark[:2] == "\xFF\xFE":
		return &utf16Reader{bufio.NewReader(after(2)), binary.LittleEndian}
	case n >= 2 && mark[:2] == "\xFE\xFF":
		return &utf16Reader{bufio.NewReader(after(2)), binary.BigEndian}
	}
	return after(0)
}

// utf16Reader turns what is not UTF-16 into a byte that is not UTF-8, so that
// the scanner refuses it in its place. The x/text decoder would replace it silently.
type utf16Reader struct {
	units *bufio.Reader
	order binary.ByteOrder
}

func (r *utf16Reader) Read(p []byte) (int, error) {
	const notUTF8 = 0xFF
	out := p[:0]
	for len(out)+utf8.UTFMax <= len(p) {
		next, err := r.units.Peek(4)
		if len(next) == 0 || err != nil && !errors.Is(err, io.EOF) {
			return len(out), err
		}
		char, used := rune(-1), min(len(next), 2)
		if used == 2 {
			char = rune(r.order.Uint16(next))
		}
		if utf16.IsSurrogate(char) && len(next) == 4 {
			if pair := utf16.DecodeRune(char, rune(r.order.Uint16(next[2:]))); pair != utf8.RuneError {
				char, used = pair, 4
			}
		}
		if utf8.ValidRune(char) {
			out = utf8.AppendRune(out, char)
		} else {
			out = append(out, notUTF8)
		}
		_, _ = r.units.Discard(used)
	}
	return len(out), nil
}

// eachBlock passes the text to visit until it returns false. A read that fails ends the text.
func (s source) eachBlock(visit func(block []byte) bool) {
	text, block := s.text(), make([]byte, windowBytes)
	for {
		n, err := text.Read(block)
		if !visit(block[:n]) || err != nil {
			return
		}
	}
}

type position struct{ line, column int }

// positions returns the line and column of each offset.
func (s source) positions(offsets []int64) []position {
	order := make([]int, len(offsets))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(offsets[a], offsets[b]) })
	found := make([]position, len(offsets))
	at, passed := position{1, 1}, int64(0)
	s.eachBlock(func(block []byte) bool {
		for len(order) > 0 && offsets[order[0]] <= passed+int64(len(block)) {
			n := offsets[order[0]] - passed
			at, block, passed = at.after(block[:n]), block[n:], passed+n
			found[order[0]], order = at, order[1:]
		}
		at, passed = at.after(block), passed+int64(len(block))
		return len(order) > 0
	})
	return found
}

func (p position) after(text []byte) position {
	if last := bytes.LastIndexByte(text, '\n'); last >= 0 {
		p, text = position{p.line + bytes.Count(text, []byte{'\n'}), 1}, text[last+1:]
	}
	for _, b := range text {
		if utf8.RuneStart(b) {
			p.column++
		}
	}
	return p
}

// holdsMore reports whether the quoted member name occurs more than limit times.
func (s source) holdsMore(quoted string, limit int) bool {
	// Quotes are too common to search from, so find the second half and check the first.
	head, tail := []byte(quoted[:len(quoted)/2]), []byte(quoted[len(quoted)/2:])
	var seam []byte
	s.eachBlock(func(block []byte) bool {
		seam = append(seam, block[:min(len(block), len(quoted)-1)]...)
		limit -= bytes.Count(seam, []byte(quoted))
		seam = append(seam[:0], block[max(len(block)-len(quoted)+1, 0):]...)
		for at := bytes.Index(block, tail); at >= 0; at = bytes.Index(block, tail) {
			if bytes.HasSuffix(block[:at], head) {
				limit--
			}
			block = block[at+len(tail):]
		}
		return limit >= 0
	})
	return limit < 0
}
