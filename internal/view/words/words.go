// Package words puts numbers, times, values and refusals into words for people.
package words

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/model/kinds"
)

// Short returns a number with at most that many significant digits, and no exponent unless it is extreme.
func Short(v float64, digits int) string {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(v, 'g', digits, 64), 64)
	switch size := math.Abs(rounded); {
	case size == 0:
		return "0"
	case size < 1e-5 || size >= 1e12:
		return strconv.FormatFloat(rounded, 'g', -1, 64)
	case size >= math.Pow10(digits):
		return strconv.FormatFloat(v, 'f', 0, 64)
	default:
		return strconv.FormatFloat(rounded, 'f', -1, 64)
	}
}

// Brief returns a value of a track in few characters.
func Brief(t *doc.Track, v doc.Value) string {
	var parts []string
	for _, number := range v.Channels() {
		if len(parts) < v.Type().ChannelCount() {
			parts = append(parts, Short(math.Round(number*1000)/1000, 6-v.Type().ChannelCount()))
		}
	}
	switch {
	case parts != nil:
		return strings.Join(parts, ", ")
	case v.Type() == doc.TypeBool && v.Bool():
		return "on"
	case v.Type() == doc.TypeBool:
		return "off"
	case kinds.Of(t).Has(kinds.NamesCamera):
		return kinds.BindingName(v.Text())
	default:
		return v.Text()
	}
}

// systemCall matches the name that Go puts before a path in an error, as in "mkdir /a: not a directory".
var systemCall = regexp.MustCompile(`(^|: )(?:mkdir|l?stat) (/|[A-Z]:\\)`)

// Sentence returns an error's text as a sentence.
func Sentence(text string) string {
	text = systemCall.ReplaceAllString(text, "$1$2")
	first, size := utf8.DecodeRuneInString(text)
	if size == 0 {
		return ""
	}
	// A file's name keeps its case.
	if word, _, _ := strings.Cut(text, " "); !strings.ContainsAny(word, `./\`) {
		first = unicode.ToUpper(first)
	}
	return string(first) + strings.TrimSuffix(text[size:], ".") + "."
}

// Collisions names the keys that an edit would overwrite by their tracks and frames, a line for each track.
func Collisions(d *doc.Document, collisions []edit.Collision) string {
	const mostTracks, mostFrames = 6, 12
	var text strings.Builder
	for lines := 0; len(collisions) > 0; lines++ {
		if lines == mostTracks {
			return text.String() + "There are more on other tracks.\n"
		}
		name, n := collisions[0].TrackID, 0
		var frames []string
		for ; n < len(collisions) && collisions[n].TrackID == collisions[0].TrackID; n++ {
			if n < mostFrames {
				frames = append(frames, strconv.Itoa(collisions[n].Frame))
			} else if n == mostFrames {
				frames = append(frames, "…")
			}
		}
		if t, ok := d.FindTrack(name); ok {
			name = Track(t)
		}
		fmt.Fprintf(&text, "%s would have two keys on frame %s.\n", name, strings.Join(frames, ", "))
		collisions = collisions[n:]
	}
	return text.String()
}

// Count returns a number of things, such as "1 key" or "12,000 keys".
func Count(n int, thing string) string {
	if n != 1 {
		thing += "s"
	}
	return Grouped(n) + " " + thing
}

// Grouped returns a count with commas between its thousands.
func Grouped(n int) string {
	digits := strconv.Itoa(n)
	for i := len(digits) - 3; i > 0; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}
