package persistence

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"io"
	"slices"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// source is a file that can be read again. That lets the reader keep no line
// count and hold no more than a window of the text.
type source struct {
	data io.ReaderAt
	size int64
}

// text returns the file as UTF-8, with no byte-order mark. Offsets count its bytes.
func (s source) text() io.Reader {
	file := bufio.NewReaderSize(io.NewSectionReader(s.data, 0, s.size), int(min(s.size+1, windowBytes)))
	return decoding{file, unicode.BOMOverride(transform.Nop)}
}

// decoding is a transform.Reader that works a window at a time. The library's
// copies all text twice more, 4 KiB at a time, which slows a large file.
type decoding struct {
	file    *bufio.Reader
	decoder transform.Transformer
}

// Read needs room for a few characters.
func (d decoding) Read(into []byte) (int, error) {
	raw, err := d.file.Peek(min(len(into), d.file.Size()))
	// Its only errors are that one buffer or the other is too short to go on.
	n, used, _ := d.decoder.Transform(into, raw, errors.Is(err, io.EOF))
	_, _ = d.file.Discard(used)
	if used < len(raw) && errors.Is(err, io.EOF) {
		err = nil
	}
	return n, err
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
