package speech

import (
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// unit is a stretch of speech with one shape.
type unit struct {
	shape   Shape
	seconds float64
}

// The lengths of sounds at an ordinary pace, in seconds.
const vowelSeconds, consonantSeconds, commaSeconds, stopSeconds = 0.14, 0.07, 0.2, 0.3

// FromText returns a plausible motion for text that has no recording. It goes by the letters, and not by how they are pronounced.
// It is spoken at an ordinary pace, or faster if that would take longer than limit, in seconds.
func FromText(text string, limit float64) Motion {
	units, total := unitsOf(text), 0.0
	for _, u := range units {
		total += u.seconds
	}
	// Beyond twice the pace the shapes would blur into one, so the rest goes unsaid.
	scale := min(max(limit/total, 0.5), 1)
	var motion Motion
	end := 0.0
	for _, u := range units {
		end += u.seconds * scale
		for motion.Seconds() < min(end, limit) {
			motion = append(motion, u.shape)
		}
	}
	return motion
}

// unspoken matches markup, and directions such as [sighs].
var unspoken = regexp.MustCompile(`<[^<>]*>|\[[^\[\]]*\]|\([^()]*\)`)

// spellings turns common English spellings into single letters, and drops a silent e.
var (
	spellings = strings.NewReplacer("ee", "i", "ea", "i", "oo", "u", "ou", "u", "ph", "f", "sh", "s", "ch", "s", "th", "t")
	silentE   = regexp.MustCompile(`([aeiou][b-df-hj-np-tv-z])e\b`)
)

// letters lists the Latin, Cyrillic, Greek and kana letters of each viseme.
var letters = [VisemeCount]string{
	A:  "aаяαあかさたなはまやらわアカサタナハマヤラワ",
	E:  "eеэεえけせてねへめれエケセテネヘメレ",
	I:  "iyиыіηιυいきしちにひみりイキシチニヒミリ",
	O:  "oоοωおこそとのほもよろをオコソトノホモヨロヲ",
	U:  "uwуюうくすつぬふむゆるウクスツヌフムユル",
	PP: "pbmпбмπμ",
	FF: "fvфвφβ",
	SS: "szxjсзцчшщжσςζ",
}

func unitsOf(text string) (units []unit) {
	text = unspoken.ReplaceAllString(strings.ToLower(norm.NFKC.String(text)), " ")
	text = spellings.Replace(silentE.ReplaceAllString(text, "$1"))
	add := func(v Viseme, weight, seconds float64) {
		u := unit{seconds: seconds}
		u.shape[v] = weight
		if len(units) == 0 || units[len(units)-1] != u { // a doubled letter is one sound
			units = append(units, u)
		}
	}
	for _, r := range text {
		base := []rune(norm.NFD.String(string(r)))[0] // without its accent
		v, known := visemeOf(base)
		switch {
		case known && v <= U:
			add(v, 1, vowelSeconds)
		case known:
			add(v, 1, consonantSeconds)
		case unicode.In(base, unicode.Latin, unicode.Cyrillic, unicode.Greek):
			add(E, 0, consonantSeconds)
		case unicode.IsLetter(r) || unicode.IsDigit(r):
			// In other scripts each character counts as a syllable, with a vowel that is always the same for it.
			add(E, 0, consonantSeconds)
			add(Viseme(r)%(U+1), 1, vowelSeconds)
		case len(units) == 0:
		case strings.ContainsRune(",;:—、،", r):
			add(A, 0, commaSeconds)
		case strings.ContainsRune(".!?。؟", r):
			add(A, 0, stopSeconds)
		}
	}
	for len(units) > 0 && units[len(units)-1].shape == (Shape{}) {
		units = units[:len(units)-1]
	}
	return units
}

func visemeOf(letter rune) (v Viseme, known bool) {
	for v := range VisemeCount {
		if strings.ContainsRune(letters[v], letter) {
			return v, true
		}
	}
	return 0, false
}
