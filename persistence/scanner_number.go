package persistence

import (
	"bytes"
	"fmt"
	"math"
	"strconv"
)

const (
	notFinite      = "this number is not finite"
	maxNumberBytes = 1100 // any double, written out in full
)

func startsNumber(b int) bool { return b == '-' || b >= '0' && b <= '9' }

// numeral reads the number at pos, and gives its text too.
func (s *scanner) numeral() (float64, []byte) {
	text := s.ahead(maxNumberBytes + 1)
	value, n := parseNumber(text[:min(len(text), maxNumberBytes+1)])
	switch {
	case n > maxNumberBytes:
		s.failAt(s.offset(), fmt.Sprintf("a number is over the limit of %d characters", maxNumberBytes))
	case n == 0 && namesNoFiniteNumber(text), math.IsInf(value, 0):
		s.failAt(s.offset(), notFinite)
	case n == 0:
		s.failAt(s.offset(), "this number is not well formed")
	default:
		s.pos += n
		return value, text[:n]
	}
	return 0, nil
}

// parseNumber returns the JSON number that text starts with, and its length; 0 if there is none.
func parseNumber(text []byte) (value float64, n int) {
	var mantissa uint64
	digits := func() int {
		start := n
		for ; n < len(text) && text[n]-'0' <= 9; n++ {
			mantissa = mantissa*10 + uint64(text[n]-'0')
		}
		return n - start
	}
	negative := len(text) > 0 && text[0] == '-'
	if negative {
		n++
	}
	whole, fraction := digits(), 0
	if whole == 0 || whole > 1 && text[n-whole] == '0' {
		return 0, 0
	}
	if n < len(text) && text[n] == '.' {
		n++
		fraction = digits()
		if fraction == 0 {
			return 0, 0
		}
	}
	if n < len(text) && text[n]|0x20 == 'e' {
		n++
		if n < len(text) && (text[n] == '+' || text[n] == '-') {
			n++
		}
		if digits() == 0 {
			return 0, 0
		}
	} else if whole+fraction <= 19 && mantissa < 1<<53 {
		// Both parts are exact doubles, so their quotient is rounded correctly.
		value = float64(mantissa) / math.Pow10(fraction)
		if negative {
			value = -value
		}
		return value, n
	}
	value, _ = strconv.ParseFloat(string(text[:n]), 64) // out of range gives an infinity
	return value, n
}

func namesNoFiniteNumber(text []byte) bool {
	word := bytes.ToLower(bytes.TrimLeft(text[:min(len(text), 4)], "+-"))
	return bytes.HasPrefix(word, []byte("nan")) || bytes.HasPrefix(word, []byte("inf"))
}
