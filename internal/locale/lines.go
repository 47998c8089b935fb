package locale

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"cueline/doc"
	"cueline/doc/edit"
	"cueline/internal/model/kinds"
)

// Line is a line of dialogue, with what a translator needs to know of it.
type Line struct {
	edit.Line
	SequenceID, Speaker string
	Seconds             float64
	// Muted is true for one that nobody hears or reads, and that so needs no translation.
	Muted bool
}

// Lines returns a sequence's lines in order of time.
func Lines(d *doc.Document) (lines []Line) {
	own := map[string][]int{}
	for i, t := range d.Tracks {
		if kind := kinds.Of(t); kind == kinds.Subtitle || kind == kinds.Sound {
			own[t.BindingID] = append(own[t.BindingID], i)
		}
	}
	for _, t := range d.Tracks {
		if own[t.BindingID] == nil || kinds.Of(t) != kinds.Subtitle {
			continue
		}
		speaker := "Narrator"
		if b, found := d.FindBinding(t.BindingID); found && b.Kind != doc.BindingGlobal {
			speaker = kinds.Speaker(&b)
		}
		for i := range t.Keys.Len() {
			if l, found := edit.LineAt(d, t, i, own[t.BindingID]); found && plain(l.Text) != "" {
				lines = append(lines, Line{l, d.ID, speaker, d.Rate.Seconds(float64(l.End - l.Start)), t.Muted})
			}
		}
	}
	slices.SortStableFunc(lines, func(a, b Line) int { return cmp.Compare(a.Start, b.Start) })
	return lines
}

// allLines is Lines with what single characters say instead, each after the line that it overrides.
func allLines(d *doc.Document) (lines []Line) {
	for _, l := range Lines(d) {
		lines = append(lines, l)
		for _, o := range overridesOf(d, l.TextKey, l.Start) {
			other := l
			other.Text, other.Speaker = o.Value.Text(), l.Speaker+", when "+o.CharacterID+" is cast"
			if plain(other.Text) != "" {
				lines = append(lines, other)
			}
		}
	}
	return lines
}

func overridesOf(d *doc.Document, key doc.KeyRef, frame int) []doc.Override {
	if t, found := d.FindTrack(key.Track); found {
		if i, found := t.Keys.Search(frame); found && t.Keys.At(i).Extra != nil {
			return t.Keys.At(i).Extra.Overrides
		}
	}
	return nil
}

// Context returns the line's msgctxt.
func (l Line) Context() string { return printable(l.SequenceID + "/" + l.TextKey.Key) }

func (l Line) message() message { return message{l.Context(), plain(l.Text)} }

func (l Line) notes() []string {
	return []string{"Speaker: " + strings.Join(strings.Fields(printable(l.Speaker)), " "), fmt.Sprintf("Length: %.1f s", l.Seconds)}
}

// plain is a text without the space around it, which msgfmt would ask of its translation too.
func plain(text string) string { return strings.TrimSpace(printable(text)) }

// printable drops the control characters that gettext refuses.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return -1
		}
		return r
	}, text)
}
