package subtitles

import (
	"fmt"
	"io"
	"regexp"
	"strings"
)

var vttEscapes = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;")

// WriteVTT writes a WebVTT file, with each speaker as a voice.
func WriteVTT(w io.Writer, cues []Cue) error {
	var out strings.Builder
	out.WriteString("WEBVTT\n")
	for _, c := range cues {
		lines := make([]string, len(c.Lines))
		for i, line := range c.Lines {
			// An empty line would end the cue, and some players take one of spaces for empty.
			lines[i] = vttEscapes.Replace(line)
			if strings.TrimSpace(line) == "" {
				lines[i] = "<c>" + line + "</c>"
			}
		}
		text := strings.Join(lines, "\n")
		if c.Speaker != "" {
			text = "<v " + vttEscapes.Replace(c.Speaker) + ">" + text + "</v>"
		}
		fmt.Fprintf(&out, "\n%s\n%s\n", c.timing('.'), text)
	}
	_, err := io.WriteString(w, out.String())
	return err
}

// SubRip has no escapes, and most players would show "&lt;" as it is. So a word joiner,
// which has no width, goes after the first character of whatever a player could take for markup.
const wordJoiner = "\u2060"

var srtMarkup = regexp.MustCompile(`[<{\\]|&#?\w+;|->`)

func srtText(line string) string {
	if strings.TrimSpace(line) == "" {
		return wordJoiner + line + wordJoiner
	}
	return srtMarkup.ReplaceAllStringFunc(line, func(markup string) string { return markup[:1] + wordJoiner + markup[1:] })
}

// WriteSRT writes a SubRip file, with each speaker's name before their text.
func WriteSRT(w io.Writer, cues []Cue) error {
	var out strings.Builder
	out.WriteString("\ufeff") // the format names no encoding, and without this mark players guess
	for i, c := range cues {
		fmt.Fprintf(&out, "%d\n%s\n", i+1, c.timing(','))
		if c.Speaker != "" {
			out.WriteString(srtText(c.Speaker) + ": ")
		}
		for _, line := range c.Lines {
			out.WriteString(srtText(line) + "\n")
		}
		out.WriteString("\n")
	}
	_, err := io.WriteString(w, out.String())
	return err
}
