package check

import (
	"math"
	"strings"

	"github.com/rivo/uniseg"
)

// SubtitleTooFast is a subtitle that goes before it can be read. Spaces count as characters, and line breaks do not.
var SubtitleTooFast = &Type{
	Name: "SubtitleTooFast", Threshold: 20, Unit: CharactersPerSecond, preposition: "at", severe: 60,
	phrase: "%s's subtitle being too fast",
	read: func(l *line, threshold float64) (Finding, bool) {
		characters := uniseg.GraphemeClusterCount(strings.ReplaceAll(l.Text, "\n", ""))
		speed := float64(characters) / l.rate.Seconds(l.End-l.Start)
		frames := framesBetween(l.Start, l.End)
		return Finding{
			Ranges: [][2]int{frames}, Frame: frames[0], Amount: speed,
			what: l.speaker + "'s subtitle " + l.quoted() + " must be read",
		}, speed > threshold+rounding
	},
	remedies: func(f *fixing) []remedy {
		frames := f.Frames()
		seconds := f.poser.Scene().Program().Document().Rate.Seconds(float64(frames[1] + 1 - frames[0]))
		return []remedy{lengthenSubtitle(f, seconds*(f.Amount/max(f.threshold, 1)-1))}
	},
}

// framesBetween returns the first and the last whole frame from a start up to an end.
func framesBetween(start, end float64) [2]int {
	return [2]int{wholeFrames(start), max(wholeFrames(end)-1, wholeFrames(start))}
}

// wholeFrames rounds up.
func wholeFrames(frames float64) int {
	const hair = 1e-4
	return int(math.Ceil(frames - hair))
}
