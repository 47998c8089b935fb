package paint

import (
	"strings"
	"unicode"

	"github.com/go-text/typesetting/segmenter"
)

// Wrap breaks s into at most that many lines, where Unicode's rules allow and where it holds line ends.
// A word wider than a line is cut, and what does not fit on the last line becomes an ellipsis.
func (c *Canvas) Wrap(s string, size, width float64, most int) (lines []string) {
	var breaker segmenter.Segmenter
	breaker.Init([]rune(head(strings.TrimSpace(s))))
	trimmed := func(s string) string { return strings.TrimRightFunc(s, unicode.IsSpace) }
	line := ""
	for pieces := breaker.LineIterator(); pieces.Next(); {
		piece := pieces.Line()
		if line != "" && c.TextWidth(trimmed(line+string(piece.Text)), size) > width {
			lines = append(lines, trimmed(line))
			line = ""
		}
		for line += string(piece.Text); len(lines) <= most && c.TextWidth(trimmed(line), size) > width; {
			cut := fitting(line, width/size)
			lines = append(lines, line[:cut])
			line = line[cut:]
		}
		if piece.IsMandatoryBreak {
			lines = append(lines, trimmed(line))
			line = ""
		}
	}
	if len(lines) > most {
		lines = append(lines[:most-1], c.Elide(lines[most-1]+ellipsis, size, width))
	}
	return lines
}

// fitting returns how many bytes of s fit a width, which is a fraction of the text size. That is one character at least.
func fitting(s string, width float64) int {
	cut := len(s)
	for i, b := range layoutOf(s).breaks {
		if i == 1 || i > 1 && b.width <= width {
			cut = b.offset
		}
	}
	return cut
}
